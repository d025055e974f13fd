package posterior

import (
	"math"
	"slices"
)

// bestAddition returns the origins with the best one added, or as they are if
// none helps, and the odds of the result.
func (sc *scorer[P]) bestAddition(origins []int) ([]int, float64) {
	weighed := sc.additionsTo(origins)
	best, highest := origins, weighed.none.LogOdds
	for c, fit := range weighed.fits {
		if odds := fit.LogOdds + math.Log(sc.classes[c].weight); weighed.explains[c] && odds > highest {
			best = append(slices.DeleteFunc(slices.Clone(origins), func(origin int) bool { return sc.covers(c, origin) }), c)
			highest = odds
		}
	}
	for _, origin := range origins {
		highest += math.Log(sc.classes[origin].weight)
	}
	return best, highest
}

// climb improves origins by adding, moving and dropping one at a time.
func (sc *scorer[P]) climb(origins []int) ([]int, float64) {
	for highest := math.Inf(-1); ; {
		var odds float64
		origins, odds = sc.bestAddition(origins)
		for turns := len(origins); turns > 0 && len(origins) > 0; turns-- {
			origins, odds = sc.bestAddition(origins[1:])
		}
		if odds <= highest+rounding {
			return origins, odds
		}
		highest = odds
	}
}

// bestExplanation returns the classes of the likeliest origins. One fault above
// two nodes that look bad can hide that two faults fit better, so the search
// also starts from those nodes themselves.
func (sc *scorer[P]) bestExplanation() []int {
	best, highest := sc.climb(nil)
	var suspect []int
	for _, t := range sc.tested {
		c := int(sc.classOf[t.node])
		if sc.LooksBad(t.node) && c >= 0 && !slices.Contains(suspect, c) {
			suspect = append(suspect, c)
		}
	}
	// The most downstream is the first to be reconsidered, and dropped.
	slices.SortStableFunc(suspect, func(a, b int) int { return len(sc.classes[a].reaches) - len(sc.classes[b].reaches) })
	var start []int
	for _, c := range slices.Backward(suspect) {
		if !slices.ContainsFunc(start, func(origin int) bool { return sc.covers(origin, c) }) {
			start = append(start, c)
		}
	}
	if len(start) > 1 {
		if other, odds := sc.climb(start); odds > highest {
			best = other
		}
	}
	return best
}
