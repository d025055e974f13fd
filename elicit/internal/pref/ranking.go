package pref

import (
	"iter"
	"slices"
)

// Pair is two values of one attribute, with a < b.
type Pair struct{ A, B int }

// PairOf takes the two values in either order.
func PairOf(a, b int) Pair { return Pair{min(a, b), max(a, b)} }

// Values returns the pair as a set.
func (p Pair) Values() set { return set(0).With(p.A).With(p.B) }

// Relation says how a pair's first value compares with its second.
type Relation uint8

// The relations.
const (
	Unknown Relation = iota
	Better
	Worse
	Tied // better and worse at once: each value is at least as good as the other
)

// Ranking is what is known of a weak order, closed transitively. It holds for
// each value those that it is at least as good as.
type Ranking []set

// NewRanking returns one that compares no two values.
func NewRanking(values int) Ranking {
	r := make(Ranking, values)
	for value := range r {
		r[value] = r[value].With(value)
	}
	return r
}

// Relation returns what is known of a pair.
func (r Ranking) Relation(p Pair) Relation {
	return Relation(r[p.A]>>p.B&1)*Better | Relation(r[p.B]>>p.A&1)*Worse
}

// Beats reports whether a is known to be strictly better than b.
func (r Ranking) Beats(a, b int) bool { return r[a].Has(b) && !r[b].Has(a) }

// Add records a comparison, unless the ranking already says otherwise.
func (r Ranking) Add(p Pair, how Relation) (agrees bool) {
	if known := r.Relation(p); known != Unknown || how == Unknown {
		return known == how || how == Unknown
	}
	if how != Worse {
		r.Raise(p.A, p.B)
	}
	if how != Better {
		r.Raise(p.B, p.A)
	}
	return true
}

// Raise makes a at least as good as b.
func (r Ranking) Raise(a, b int) {
	for value := range r {
		if r[value].Has(a) {
			r[value] |= r[b]
		}
	}
}

// Merge adds all that other knows, as far as it agrees.
func (r Ranking) Merge(other Ranking) (agrees bool) {
	agrees = true
	for p := range r.Pairs() {
		agrees = r.Add(p, other.Relation(p)) && agrees
	}
	return agrees
}

// Dispute returns a pair that the two rankings compare differently.
func (r Ranking) Dispute(other Ranking) (Pair, bool) {
	for p := range r.Pairs() {
		if ours, theirs := r.Relation(p), other.Relation(p); ours != theirs && ours != Unknown && theirs != Unknown {
			return p, true
		}
	}
	return Pair{}, false
}

// Pairs yields every pair of values.
func (r Ranking) Pairs() iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		for b := range r {
			for a := range b {
				if !yield(Pair{a, b}) {
					return
				}
			}
		}
	}
}

// UnknownPairs returns those that the ranking does not compare.
func (r Ranking) UnknownPairs() (pairs []Pair) {
	for p := range r.Pairs() {
		if r.Relation(p) == Unknown {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// Insertion runs a binary insertion sort until it needs a comparison that is
// not known. It returns that pair and the most comparisons that the sort can
// still need, which is 0 if the ranking is complete.
func (r Ranking) Insertion() (next Pair, most int) {
	var sorted []int // one value of each tier, best first
values:
	for value := range r {
		low, high := 0, len(sorted)
		for low < high {
			middle := (low + high) / 2
			switch next = PairOf(value, sorted[middle]); {
			case r.Relation(next) == Unknown:
				return next, Halvings(high-low+1) + SortCost(len(r)) - SortCost(value+1)
			case r.Relation(next) == Tied:
				continue values
			case r.Beats(value, sorted[middle]):
				high = middle
			default:
				low = middle + 1
			}
		}
		sorted = slices.Insert(sorted, low, value)
	}
	return Pair{}, 0
}

// Cost is the most questions that complete the ranking. An answer about the
// pair that insertion wants lowers it, and no answer raises it.
func (r Ranking) Cost() int {
	_, most := r.Insertion()
	return min(most, len(r.UnknownPairs()))
}

// SortCost is the worst case of binary insertion: 1, 3, 5, 8 for 2 to 5 values.
func SortCost(values int) (cost int) {
	for sorted := range values {
		cost += Halvings(sorted + 1)
	}
	return cost
}

// BestFirst lists the values so that none follows a worse one.
func (r Ranking) BestFirst() []int {
	values := make([]int, len(r))
	for value := range values {
		values[value] = value
	}
	slices.SortStableFunc(values, func(a, b int) int { return r[b].Size() - r[a].Size() })
	return values
}

// AdjacentPairs returns the neighbouring pairs of a complete ranking. Another context
// has the same ranking if it agrees on these.
func (r Ranking) AdjacentPairs() (adjacent []Pair) {
	values := r.BestFirst()
	for i := 1; i < len(values); i++ {
		adjacent = append(adjacent, PairOf(values[i-1], values[i]))
	}
	return adjacent
}

// Chains spells the ranking out as lists of tiers, best first, whose union says
// all that it does. A complete ranking is one chain.
func (r Ranking) Chains() (chains [][]set) {
	var tiers []set
	for _, value := range r.BestFirst() {
		if at := slices.IndexFunc(tiers, func(tier set) bool { return r[tier.First()] == r[value] }); at >= 0 {
			tiers[at] = tiers[at].With(value)
		} else {
			tiers = append(tiers, set(0).With(value))
		}
	}
	beats := func(high, low set) bool { return r.Beats(high.First(), low.First()) }
	var stated set
	for _, high := range tiers {
		for _, low := range tiers {
			between := func(middle set) bool { return beats(high, middle) && beats(middle, low) }
			if !beats(high, low) || slices.ContainsFunc(tiers, between) {
				continue
			}
			stated |= high | low
			if at := slices.IndexFunc(chains, func(chain []set) bool { return chain[len(chain)-1] == high }); at >= 0 {
				chains[at] = append(chains[at], low)
			} else {
				chains = append(chains, []set{high, low})
			}
		}
		if stated&high == 0 && (high.Size() > 1 || len(r) == 1) {
			chains = append(chains, []set{high})
		}
	}
	return chains
}
