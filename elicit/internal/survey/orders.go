package survey

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// votes counts the answers to a question, by relation.
type votes [pref.Tied + 1]int

// bestOrders returns, for each combination of some parents, what the answers
// support of the order that fits them best, and how many answers go against those.
func bestOrders(values int, tally map[pref.Swap]votes, parents set) (orders map[pref.Context]pref.Ranking, wrong int) {
	orders = map[pref.Context]pref.Ranking{}
	for key, cell := range cellVotes(tally, parents) {
		tierOf, known := bestTiers(values, cell), pref.NewRanking(values)
		for _, p := range slices.SortedFunc(maps.Keys(cell), func(p, q pref.Pair) int { return cmp.Or(p.B-q.B, p.A-q.A) }) {
			how := [...]pref.Relation{pref.Better, pref.Tied, pref.Worse}[1+cmp.Compare(tierOf[p.A], tierOf[p.B])]
			if wrong += cell[p].against(how); cell[p][how] > 0 {
				known.Add(p, how)
			}
		}
		orders[key] = known
	}
	return orders, wrong
}

// cellVotes sums the votes under each combination of some parents.
func cellVotes(tally map[pref.Swap]votes, parents set) map[pref.Context]map[pref.Pair]votes {
	cells := map[pref.Context]map[pref.Pair]votes{}
	for s, counts := range tally {
		key := s.Context.On(parents)
		if cells[key] == nil {
			cells[key] = map[pref.Pair]votes{}
		}
		sum := cells[key][s.Pair]
		for how, count := range counts {
			sum[how] += count
		}
		cells[key][s.Pair] = sum
	}
	return cells
}

func (v votes) against(how pref.Relation) int {
	return v[pref.Better] + v[pref.Worse] + v[pref.Tied] - v[how]
}

// bestTiers returns each value's place, 0 being best, in a weak order that goes
// against the fewest votes. It builds the best order of every subset of the
// values or, if there are many, sorts them by their margins.
func bestTiers(values int, cell map[pref.Pair]votes) []int {
	tierOf := make([]int, values)
	if values > exactValues {
		for p, counts := range cell {
			margin := cmp.Compare(counts[pref.Better], counts[pref.Worse])
			tierOf[p.A], tierOf[p.B] = tierOf[p.A]-margin, tierOf[p.B]+margin
		}
		return tierOf
	}
	costs, lastTier := make([]int, 1<<values), make([]set, 1<<values)
	for placed := set(1); placed < 1<<values; placed++ {
		for tier := placed; tier != 0; tier = (tier - 1) & placed {
			cost := costs[placed&^tier]
			for p, counts := range cell {
				switch {
				case !placed.Has(p.A) || !placed.Has(p.B):
				case tier.Has(p.A) && tier.Has(p.B):
					cost += counts.against(pref.Tied)
				case tier.Has(p.B):
					cost += counts.against(pref.Better)
				case tier.Has(p.A):
					cost += counts.against(pref.Worse)
				}
			}
			if tier == placed || cost <= costs[placed] {
				costs[placed], lastTier[placed] = cost, tier
			}
		}
	}
	for placed := set(1)<<values - 1; placed != 0; placed &^= lastTier[placed] {
		for value := range lastTier[placed].All() {
			tierOf[value] = placed.Size()
		}
	}
	return tierOf
}
