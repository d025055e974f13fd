package cpt

import "slices"

// Ranking holds, for each value of an attribute, the values preferred to it.
type Ranking []set

// Add unites an order of tiers, best first, with the ranking, and keeps it transitive.
func (better Ranking) Add(tiers []set) {
	for i := 1; i < len(tiers); i++ {
		above, tier := tiers[i-1], tiers[i]
		for value := range tiers[i-1].All() {
			above |= better[value]
		}
		for value := range better {
			if better[value].With(value)&tier != 0 {
				better[value] |= above
			}
		}
	}
}

// Circular returns the values that are preferred to themselves.
func (better Ranking) Circular() (values set) {
	for value, above := range better {
		if above.Has(value) {
			values = values.With(value)
		}
	}
	return values
}

// BestFirst lists the values so that none follows a worse one.
func (better Ranking) BestFirst() []int {
	values := make([]int, len(better))
	for value := range values {
		values[value] = value
	}
	slices.SortStableFunc(values, func(a, b int) int { return better[a].Size() - better[b].Size() })
	return values
}

// Depths returns, by value, the length of the longest chain of values above it.
func (better Ranking) Depths() []uint8 {
	depths := make([]uint8, len(better))
	for _, value := range better.BestFirst() {
		for above := range better[value].All() {
			depths[value] = max(depths[value], depths[above]+1)
		}
	}
	return depths
}
