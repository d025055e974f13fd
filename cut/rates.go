package cut

import (
	"fmt"
	"math"
	"slices"
)

// This file and rates_level.go hold what is particular to verdicts of pass and
// fail: how likely some are, given which of them were on bad nodes.

// Noise describes a flaky test.
type Noise struct {
	// Confidence is how sure a search must be to stop; 0 means 0.95.
	Confidence float64 `json:"confidence,omitempty"`
	// MissRate is how often a bad vertex passes, and FalseRate how often a good
	// one fails. A rate that is nil is learnt, and both are if the verdicts
	// contradict one that is given.
	MissRate  *float64 `json:"miss_rate,omitempty"`
	FalseRate *float64 `json:"false_rate,omitempty"`
}

func (n Noise) withDefaults() (Noise, error) {
	if n.Confidence == 0 {
		n.Confidence = 0.95
	}
	if !(n.Confidence >= 0.5 && n.Confidence <= 0.99999) {
		return n, fmt.Errorf("the confidence must be from 0.5 to 0.99999, not %v", n.Confidence)
	}
	total := 0.0
	for _, rate := range []*float64{n.MissRate, n.FalseRate} {
		if rate != nil {
			if total += *rate; !(*rate >= 0 && *rate < 1) {
				return n, fmt.Errorf("an error rate must be at least 0 and below 1, not %v", *rate)
			}
		}
	}
	if total > 0.99 {
		return n, fmt.Errorf("with error rates that add up to %v, a test tells nothing", total)
	}
	return n, nil
}

// tally counts the verdicts on some nodes.
type tally struct{ fails, passes int }

func tallyOf(verdict Verdict) tally {
	if verdict == Bad {
		return tally{fails: 1}
	}
	return tally{passes: 1}
}

func (t tally) plus(u tally) tally  { return tally{t.fails + u.fails, t.passes + u.passes} }
func (t tally) minus(u tally) tally { return tally{t.fails - u.fails, t.passes - u.passes} }
func (t tally) runs() int           { return t.fails + t.passes }

// looksBad reports whether some of the verdicts speak for a fault.
func (t tally) looksBad() bool { return t.fails > 0 }

// rate returns the share of failures, or a half if there was no run.
func (t tally) rate() float64 {
	if t.runs() == 0 {
		return 0.5
	}
	return float64(t.fails) / float64(t.runs())
}

// possibleRate keeps a rate from 0 and 1, so that one slip cannot leave nothing to believe.
func possibleRate(rate float64) float64 { return min(1-slip, max(slip, rate)) }

func (t tally) logLikelihood(rate float64) float64 {
	rate = possibleRate(rate)
	return float64(t.fails)*math.Log(rate) + float64(t.passes)*math.Log1p(-rate)
}

// rates are how often a bad node fails, and a good one.
type rates struct{ bad, good float64 }

// verdictFit is how well something explains the verdicts, and the rates that it implies.
type verdictFit struct {
	logOdds float64
	rates
	// doubted says that the rates which the user gave are more likely wrong than right.
	doubted bool
}

// errorRates returns rates as the user knows them. With Options.Fix, the
// verdicts in a fit are turned round.
func (p *problem) errorRates(r rates) (missRate, falseRate float64) {
	if p.options.Fix {
		return r.good, 1 - r.bad
	}
	return 1 - r.bad, r.good
}

// rateModel is what is assumed of a test.
type rateModel struct {
	// bad and good are the failure rates that were given, or nil.
	bad, good *float64
	fix       bool
	// A search asks as if the test were fairly good, as most are, and so finds its
	// suspect soonest. It judges that suspect with no such hope.
	hopeful, wary *ratePrior
}

func newRateModel(noise Noise, fix bool) *rateModel {
	m := &rateModel{good: noise.FalseRate, fix: fix}
	if noise.MissRate != nil {
		m.bad = new(1 - *noise.MissRate)
	}
	if fix {
		m.bad, m.good = nil, noise.MissRate
		if noise.FalseRate != nil {
			m.bad = new(1 - *noise.FalseRate)
		}
	}
	grid := newRateGrid(m.bad, m.good)
	m.hopeful, m.wary = m.prior(grid, hopeful), m.prior(grid, wary)
	return m
}

func (m *rateModel) given() bool { return m.bad != nil || m.good != nil }

// lean returns how much to favour tests that are likely to fail.
func (m *rateModel) lean() float64 {
	switch {
	case m.fix && m.bad == nil:
		return leanToPasses
	case !m.fix && m.good == nil:
		return -leanToPasses
	}
	return 0
}

// rateGrid holds the failure rates that are considered, in rising order.
type rateGrid struct {
	rates, logFail, logPass []float64
	curves                  map[tally]curve
}

// curve is a tally's likelihood at each rate of a grid, as a share of the highest.
type curve struct {
	shares  []float64
	highest float64 // its logarithm
}

// newRateGrid spaces rates so that any two neighbours are equally hard to tell
// apart. Equal weights on them are Jeffreys' prior.
func newRateGrid(given ...*float64) *rateGrid {
	g := &rateGrid{curves: map[tally]curve{}}
	for step := range rateSteps + 1 {
		g.rates = append(g.rates, (1-math.Cos(math.Pi*float64(step)/rateSteps))/2)
	}
	for _, rate := range given {
		if rate != nil && !slices.Contains(g.rates, *rate) {
			g.rates = append(g.rates, *rate)
		}
	}
	slices.Sort(g.rates)
	for _, rate := range g.rates {
		g.logFail, g.logPass = append(g.logFail, math.Log(possibleRate(rate))), append(g.logPass, math.Log1p(-possibleRate(rate)))
	}
	return g
}

func (g *rateGrid) curve(seen tally) curve {
	c, known := g.curves[seen]
	if known {
		return c
	}
	if len(g.curves) > 1<<13 {
		clear(g.curves)
	}
	c = curve{make([]float64, len(g.rates)), seen.logLikelihood(seen.rate())}
	for i := range c.shares {
		// The floor keeps a product of two shares and two weights above zero.
		c.shares[i] = math.Exp(max(-300, float64(seen.fails)*g.logFail[i]+float64(seen.passes)*g.logPass[i]-c.highest))
	}
	g.curves[seen] = c
	return c
}

// ratePrior is a prior over both rates, as a sum of parts.
type ratePrior struct {
	*rateGrid
	parts []ratePart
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
func (m *rateModel) weights(grid *rateGrid, density func(rate float64) float64) []float64 {
	weights := make([]float64, len(grid.rates))
	for i, rate := range grid.rates {
		if m.fix {
			rate = 1 - rate
		}
		weights[i] = density(rate)
	}
	total := sum(weights)
	for i := range weights {
		weights[i] /= total
	}
	return weights
}

func (m *rateModel) prior(grid *rateGrid, expected hope) *ratePrior {
	p := &ratePrior{rateGrid: grid}
	for _, kind := range expected.kinds() {
		learnt := ratePart{weight: kind.weight, bad: m.weights(grid, kind.withFault), good: m.weights(grid, kind.withoutFault)}
		if m.fix {
			learnt.bad, learnt.good = learnt.good, learnt.bad
		}
		if m.given() {
			told := ratePart{weight: kind.weight * (1 - givenWrongly), bad: grid.only(m.bad, learnt.bad), good: grid.only(m.good, learnt.good)}
			learnt.weight, learnt.doubts = kind.weight*givenWrongly, true
			p.parts = append(p.parts, told)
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

// only returns weights that are all on one rate or, if that is nil, some others.
func (g *rateGrid) only(rate *float64, otherwise []float64) []float64 {
	if rate == nil {
		return otherwise
	}
	weights := make([]float64, len(g.rates))
	weights[slices.Index(g.rates, *rate)] = 1
	return weights
}

// fit integrates out the rates, for the verdicts on bad nodes and on good ones.
func (p *ratePrior) fit(inBad, inGood tally) verdictFit {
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
	return verdictFit{bad.highest + good.highest + math.Log(total), rates{mean.bad / total, mean.good / total}, doubt > total/2}
}

// fitLevel is fit for verdicts on nodes that are all good or all bad.
func (p *ratePrior) fitLevel(seen tally) verdictFit {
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
	return verdictFit{all.highest + math.Log(total), rates{mean / total, mean / total}, doubt > total/2}
}
