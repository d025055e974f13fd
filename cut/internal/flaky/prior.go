package flaky

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/sampling"
)

// priorShape is how good a test is expected to be.
type priorShape struct {
	// cleanChance is the chance that it is clean: it never fails without the fault.
	cleanChance float64
	// falseTilt is how strongly false failures are otherwise expected to be rare.
	falseTilt float64
	// cleanTilt and noisyTilt are how strongly a fault is expected to show in most
	// runs, of a clean test and of another.
	cleanTilt, noisyTilt float64
}

// testKind is a kind of test, with its densities over a rateGrid.
type testKind struct {
	weight                  float64
	withoutFault, withFault func(rate float64) float64
}

// kinds returns the clean test and the noisy one. The last factor of each density
// offsets the crowding of the grid near 0 or 1, and the small terms leave no rate out.
func (s priorShape) kinds() []testKind {
	whenClean := func(rate float64) float64 {
		return (math.Pow(rate, s.cleanTilt) + rareWhenClean) * math.Sqrt(1+nearOne-rate)
	}
	whenNoisy := func(rate float64) float64 {
		return (math.Pow(rate, s.noisyTilt) + rareWhenNoisy) * math.Sqrt(1+nearOne-rate)
	}
	seldom := func(rate float64) float64 { return math.Pow(1+nearZero-rate, s.falseTilt) * math.Sqrt(nearZero+rate) }
	never := func(rate float64) float64 {
		if rate > 0 {
			return 0
		}
		return 1
	}
	return []testKind{{s.cleanChance, never, whenClean}, {1 - s.cleanChance, seldom, whenNoisy}}
}

// ratePrior is a prior over both rates, as a sum of parts.
type ratePrior struct {
	*rateGrid
	parts []ratePart
	fits  map[[2]tally]fit
}

// ratePart weighs each pair of rates by the product of two weights, or by
// nothing unless the bad rate is the higher.
type ratePart struct {
	weight    float64
	bad, good []float64 // by rate; each adds up to 1
	ordered   float64   // the sum over the pairs
	doubts    bool      // it takes the given rates to be wrong
}

// weights spreads weights that add up to 1 by a density over the failure rate as
// the user knows it.
func (a *assumptions) weights(grid *rateGrid, density func(rate float64) float64) []float64 {
	weights := make([]float64, len(grid.rates))
	for i, rate := range grid.rates {
		if a.fix {
			rate = 1 - rate
		}
		weights[i] = density(rate)
	}
	total := sampling.Sum(weights)
	for i := range weights {
		weights[i] /= total
	}
	return weights
}

func (a *assumptions) prior(grid *rateGrid, shape priorShape) *ratePrior {
	p := &ratePrior{rateGrid: grid, fits: map[[2]tally]fit{}}
	for _, kind := range shape.kinds() {
		learnt := ratePart{weight: kind.weight, bad: a.weights(grid, kind.withFault), good: a.weights(grid, kind.withoutFault)}
		if a.fix {
			learnt.bad, learnt.good = learnt.good, learnt.bad
		}
		if a.hasRate() {
			bad, good := grid.only(a.bad, learnt.bad), grid.only(a.good, learnt.good)
			p.parts = append(p.parts, ratePart{weight: kind.weight * (1 - givenWrongly), bad: bad, good: good})
			learnt.weight, learnt.doubts = kind.weight*givenWrongly, true
		}
		p.parts = append(p.parts, learnt)
	}
	for i, part := range p.parts {
		lower := 0.0
		for j := range grid.rates {
			p.parts[i].ordered += lower * part.bad[j]
			lower += part.good[j]
		}
	}
	// A given rate may leave a kind of test no pair at all.
	p.parts = slices.DeleteFunc(p.parts, func(part ratePart) bool { return part.ordered == 0 })
	return p
}

// fit integrates out the rates, for the verdicts on bad nodes and on good ones.
func (p *ratePrior) fit(inBad, inGood tally) fit {
	key := [2]tally{inBad, inGood}
	result, known := p.fits[key]
	if !known {
		if len(p.fits) > maxCached {
			clear(p.fits)
		}
		result = p.integrate(inBad, inGood)
		p.fits[key] = result
	}
	return result
}

func (p *ratePrior) integrate(inBad, inGood tally) fit {
	bad, good := p.curve(inBad), p.curve(inGood)
	var total, doubt float64
	var mean rates
	for _, part := range p.parts {
		before := total
		var lower, lowerRate float64 // sums over the good rates below this one
		for i, rate := range p.rates {
			weight := part.weight / part.ordered * part.bad[i] * bad.shares[i]
			total, mean.bad, mean.good = total+weight*lower, mean.bad+weight*lower*rate, mean.good+weight*lowerRate
			weight = part.good[i] * good.shares[i]
			lower, lowerRate = lower+weight, lowerRate+weight*rate
		}
		if part.doubts {
			doubt += total - before
		}
	}
	return fit{LogOdds: bad.highest + good.highest + math.Log(total), Params: rates{mean.bad / total, mean.good / total, doubt > total/2}}
}

// fitUniform is fit for verdicts on nodes that are all good or all bad.
func (p *ratePrior) fitUniform(seen tally) fit {
	all := p.curve(seen)
	var total, doubt, mean float64
	for _, part := range p.parts {
		before := total
		for i, rate := range p.rates {
			weight := part.weight * (part.bad[i] + part.good[i]) / 2 * all.shares[i]
			total, mean = total+weight, mean+weight*rate
		}
		if part.doubts {
			doubt += total - before
		}
	}
	return fit{LogOdds: all.highest + math.Log(total), Params: rates{mean / total, mean / total, doubt > total/2}}
}
