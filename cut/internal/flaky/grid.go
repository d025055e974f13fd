package flaky

import (
	"math"
	"slices"
)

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
	if len(g.curves) > maxCached {
		clear(g.curves)
	}
	c = curve{make([]float64, len(g.rates)), seen.logLikelihood(seen.rate())}
	for i := range c.shares {
		c.shares[i] = math.Exp(max(leastLogShare, float64(seen.fails)*g.logFail[i]+float64(seen.passes)*g.logPass[i]-c.highest))
	}
	g.curves[seen] = c
	return c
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
