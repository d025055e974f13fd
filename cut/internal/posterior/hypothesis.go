package posterior

import (
	"math"
	"slices"
)

// scorer weighs hypotheses under one likelihood.
type scorer[P any] struct {
	*Evidence
	Likelihood[P]
	alone *additions[P] // additionsTo no origin, once it has been needed
}

// hypothesis is what some origins make of the tested nodes.
type hypothesis struct {
	origins     int
	bad         []node
	unexplained int // bad ends with no origin above
}

// hypothesisOf returns the hypothesis of an origin in each of some classes, and marks
// the tested nodes that they reach.
func (e *Evidence) hypothesisOf(origins []int) (h hypothesis, reached []bool) {
	reached = make([]bool, len(e.tested))
	for _, origin := range origins {
		for _, i := range e.classes[origin].reaches {
			reached[i] = true
		}
	}
	h = hypothesis{origins: len(origins), bad: make([]node, 0, len(e.tested))}
	for i, t := range e.tested {
		if reached[i] {
			h.bad = append(h.bad, t.node)
		} else if t.badEnd {
			h.unexplained++
		}
	}
	return h, reached
}

// extend adds an origin in class c to what hypothesisOf returned. It takes the place of
// any origin below it, and saved is the logarithm of what that gains in prior. The
// result shares its memory with h, and lasts until the next call.
func (e *Evidence) extend(h hypothesis, reached []bool, origins []int, c int) (with hypothesis, saved float64) {
	h.origins++
	for _, i := range e.classes[c].reaches {
		if !reached[i] {
			if h.bad = append(h.bad, e.tested[i].node); e.tested[i].badEnd {
				h.unexplained--
			}
		}
	}
	for _, origin := range origins {
		if origin != c && e.covers(c, origin) {
			h.origins--
			saved -= math.Log(e.classes[origin].weight)
		}
	}
	return h, saved
}

// weigh leaves out the origins' shares of the prior. Every number of origins is
// as likely as any other, so that the confidence holds whatever the number is.
func (sc *scorer[P]) weigh(h hypothesis) Fit[P] {
	if h.origins == 0 {
		fit := sc.FitUniform()
		fit.LogOdds += math.Log(uniformOddsToAsk)
		return fit
	}
	orders, _ := math.Lgamma(float64(h.origins + 1))
	fit := sc.Fit(h.bad)
	fit.LogOdds += orders + float64(h.unexplained)*sc.unexplained
	return fit
}

// additions weighs, beside some origins, one more in each class, and none.
type additions[P any] struct {
	none Fit[P]
	fits []Fit[P] // by class
	// explains marks the classes that account for something that the others do not.
	explains []bool
}

func (sc *scorer[P]) additionsTo(origins []int) additions[P] {
	if len(origins) == 0 && sc.alone != nil {
		return *sc.alone
	}
	base, reached := sc.hypothesisOf(origins)
	result := additions[P]{sc.weigh(base), make([]Fit[P], len(sc.classes)), make([]bool, len(sc.classes))}
	for c := range sc.classes {
		with, saved := sc.extend(base, reached, origins, c)
		result.fits[c] = sc.weigh(with)
		result.fits[c].LogOdds += saved
		result.explains[c] = with.unexplained < base.unexplained || saved > 0 || slices.ContainsFunc(with.bad[len(base.bad):], sc.LooksBad)
	}
	if len(origins) == 0 {
		sc.alone = &result
	}
	return result
}
