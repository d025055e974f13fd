package flaky

import "math"

// No number of runs shows that two rates are equal. What runs can show is that
// they differ by less than some gap, by the ratio of two likelihoods: the highest
// with such a gap, and the highest with none.

// gapSought returns the least rise in the failure rate that a search must rule out
// before it takes some verdicts to be uniform. Without a good end, that conclusion
// names an origin at the top.
func (a *assumptions) gapSought(seen tally, atTop bool) float64 {
	rate := seen.rate()
	gap := leastGapAtEdge + (leastGapAtHalf-leastGapAtEdge)*4*rate*(1-rate)
	if atTop {
		gap *= gapFactorAtTop
	}
	switch {
	case a.bad != nil && a.good != nil:
		return *a.bad - *a.good
	case a.bad != nil:
		return max(min(gap, *a.bad), *a.bad-rate)
	case a.good != nil:
		return min(gap, 1-*a.good)
	}
	return gap
}

// bestUniform returns the logarithm of the highest likelihood of one rate everywhere.
func (a *assumptions) bestUniform(seen tally) float64 {
	if a.bad != nil && a.good != nil {
		return max(seen.logLikelihood(*a.bad), seen.logLikelihood(*a.good))
	}
	return seen.logLikelihood(seen.rate())
}

// bestRise returns the best fit in which the bad rate exceeds the good by gap or more.
func (a *assumptions) bestRise(inBad, inGood tally, gap float64) fit {
	r := rates{bad: inBad.rate(), good: inGood.rate()}
	switch {
	case a.bad != nil && a.good != nil:
		r = rates{bad: *a.bad, good: *a.good}
	case a.bad != nil:
		r = rates{bad: *a.bad, good: min(r.good, *a.bad-gap)}
	case a.good != nil:
		r = rates{bad: max(r.bad, *a.good+gap), good: *a.good}
	case r.bad-r.good < gap:
		slope := func(t tally, rate float64) float64 {
			return float64(t.fails)/possibleRate(rate) - float64(t.passes)/(1-possibleRate(rate))
		}
		low, high := 0.0, 1-gap
		for range gapHalvings { // the likelihood is concave
			if middle := (low + high) / 2; slope(inGood, middle)+slope(inBad, middle+gap) > 0 {
				low = middle
			} else {
				high = middle
			}
		}
		r.good = (low + high) / 2
		r.bad = r.good + gap
	}
	return fit{LogOdds: inBad.logLikelihood(r.bad) + inGood.logLikelihood(r.good), Params: r}
}

// uniformIsBad reports whether nodes that all fail alike are bad, and the odds that
// this is wrong. With nothing to compare them with, that is a matter of how often
// they fail, and of whether the user has said that some of them are bad.
func (a *assumptions) uniformIsBad(seen tally, saidBad bool) (isBad bool, odds float64) {
	good, bad := a.good, a.bad
	if a.fix { // the thresholds are about failures as the user knows them
		seen, saidBad, good, bad = tally{seen.passes, seen.fails}, false, complement(a.bad), complement(a.good)
	}
	low, gap := strayRate, faultRate-strayRate
	if saidBad || seen.fails == 0 {
		low, gap = 0, leastGapAtEdge
	}
	if good != nil {
		low = *good
	}
	high := low + gap
	if bad != nil {
		if high = *bad; good == nil {
			low = min(low, high*strayShare)
		}
	}
	lead := seen.logLikelihood(high) - seen.logLikelihood(low)
	return (lead > 0) != a.fix, math.Exp(-math.Abs(lead))
}
