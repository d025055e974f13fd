package posterior

import (
	"math"
	"slices"
)

// bestAddition returns the origins with the best one added, or as they are if
// none helps, and the odds of the result.
func (m *model[P]) bestAddition(origins []int) ([]int, float64) {
	weighed := m.additionsTo(origins)
	best, highest := origins, weighed.none.LogOdds
	for c, fit := range weighed.fits {
		if odds := fit.LogOdds + math.Log(m.classes[c].weight); weighed.explains[c] && odds > highest {
			best = append(slices.DeleteFunc(slices.Clone(origins), func(origin int) bool { return m.covers(c, origin) }), c)
			highest = odds
		}
	}
	for _, origin := range origins {
		highest += math.Log(m.classes[origin].weight)
	}
	return best, highest
}

// climb improves origins by adding, moving and dropping one at a time.
func (m *model[P]) climb(origins []int) ([]int, float64) {
	for highest := math.Inf(-1); ; {
		var odds float64
		origins, odds = m.bestAddition(origins)
		for turns := len(origins); turns > 0 && len(origins) > 0; turns-- {
			origins, odds = m.bestAddition(origins[1:])
		}
		if odds <= highest+1e-9 {
			return origins, odds
		}
		highest = odds
	}
}

// bestExplanation returns the classes of the likeliest origins. One fault above
// two nodes that look bad can hide that two faults fit better, so the search
// also starts from those nodes themselves.
func (m *model[P]) bestExplanation() []int {
	best, highest := m.climb(nil)
	var suspect []int
	for _, t := range m.tested {
		c := int(m.classOf[t.node])
		if m.LooksBad(t.node) && c >= 0 && !slices.Contains(suspect, c) {
			suspect = append(suspect, c)
		}
	}
	// The most downstream is the first to be reconsidered, and dropped.
	slices.SortStableFunc(suspect, func(a, b int) int { return len(m.classes[a].reaches) - len(m.classes[b].reaches) })
	var start []int
	for _, c := range slices.Backward(suspect) {
		if !slices.ContainsFunc(start, func(origin int) bool { return m.covers(origin, c) }) {
			start = append(start, c)
		}
	}
	if len(start) > 1 {
		if other, odds := m.climb(start); odds > highest {
			best = other
		}
	}
	return best
}
