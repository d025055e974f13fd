package elicit

import (
	"iter"
	"slices"
)

// pair is two values of one attribute, with a < b.
type pair struct{ a, b int }

func pairOf(a, b int) pair { return pair{min(a, b), max(a, b)} }

func (p pair) values() set { return set(0).With(p.a).With(p.b) }

// relation says how a pair's first value compares with its second.
type relation uint8

const (
	unknown relation = iota
	better
	worse
	tied // better and worse at once: each value is at least as good as the other
)

// ranking is what is known of a weak order, closed transitively. It holds for
// each value those that it is at least as good as.
type ranking []set

func newRanking(values int) ranking {
	r := make(ranking, values)
	for value := range r {
		r[value] = r[value].With(value)
	}
	return r
}

func (r ranking) relation(p pair) relation {
	return relation(r[p.a]>>p.b&1)*better | relation(r[p.b]>>p.a&1)*worse
}

func (r ranking) beats(a, b int) bool { return r[a].Has(b) && !r[b].Has(a) }

// add records a comparison, unless the ranking already says otherwise.
func (r ranking) add(p pair, how relation) (agrees bool) {
	if known := r.relation(p); known != unknown || how == unknown {
		return known == how || how == unknown
	}
	if how != worse {
		r.raise(p.a, p.b)
	}
	if how != better {
		r.raise(p.b, p.a)
	}
	return true
}

// raise makes a at least as good as b.
func (r ranking) raise(a, b int) {
	for value := range r {
		if r[value].Has(a) {
			r[value] |= r[b]
		}
	}
}

// merge adds all that other knows, as far as it agrees.
func (r ranking) merge(other ranking) (agrees bool) {
	agrees = true
	for p := range r.pairs() {
		agrees = r.add(p, other.relation(p)) && agrees
	}
	return agrees
}

// dispute returns a pair that the two rankings compare differently.
func (r ranking) dispute(other ranking) (pair, bool) {
	for p := range r.pairs() {
		if ours, theirs := r.relation(p), other.relation(p); ours != theirs && ours != unknown && theirs != unknown {
			return p, true
		}
	}
	return pair{}, false
}

func (r ranking) pairs() iter.Seq[pair] {
	return func(yield func(pair) bool) {
		for b := range r {
			for a := range b {
				if !yield(pair{a, b}) {
					return
				}
			}
		}
	}
}

func (r ranking) unknownPairs() (pairs []pair) {
	for p := range r.pairs() {
		if r.relation(p) == unknown {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// insertion runs a binary insertion sort until it needs a comparison that is
// not known. It returns that pair and the most comparisons that the sort can
// still need, which is 0 if the ranking is complete.
func (r ranking) insertion() (next pair, most int) {
	var sorted []int // one value of each tier, best first
values:
	for value := range r {
		low, high := 0, len(sorted)
		for low < high {
			middle := (low + high) / 2
			switch next = pairOf(value, sorted[middle]); {
			case r.relation(next) == unknown:
				return next, halvings(high-low+1) + sortCost(len(r)) - sortCost(value+1)
			case r.relation(next) == tied:
				continue values
			case r.beats(value, sorted[middle]):
				high = middle
			default:
				low = middle + 1
			}
		}
		sorted = slices.Insert(sorted, low, value)
	}
	return pair{}, 0
}

// cost is the most questions that complete the ranking. An answer about the
// pair that insertion wants lowers it, and no answer raises it.
func (r ranking) cost() int {
	_, most := r.insertion()
	return min(most, len(r.unknownPairs()))
}

// sortCost is the worst case of binary insertion: 1, 3, 5, 8 for 2 to 5 values.
func sortCost(values int) (cost int) {
	for sorted := range values {
		cost += halvings(sorted + 1)
	}
	return cost
}

// bestFirst lists the values so that none follows a worse one.
func (r ranking) bestFirst() []int {
	values := make([]int, len(r))
	for value := range values {
		values[value] = value
	}
	slices.SortStableFunc(values, func(a, b int) int { return r[b].Size() - r[a].Size() })
	return values
}

// links returns the neighbouring pairs of a complete ranking. Another context
// has the same ranking if it agrees on these.
func (r ranking) links() (links []pair) {
	values := r.bestFirst()
	for i := 1; i < len(values); i++ {
		links = append(links, pairOf(values[i-1], values[i]))
	}
	return links
}

// chains spells the ranking out as lists of tiers, best first, whose union says
// all that it does. A complete ranking is one chain.
func (r ranking) chains() (chains [][]set) {
	var tiers []set
	for _, value := range r.bestFirst() {
		if at := slices.IndexFunc(tiers, func(tier set) bool { return r[tier.First()] == r[value] }); at >= 0 {
			tiers[at] = tiers[at].With(value)
		} else {
			tiers = append(tiers, set(0).With(value))
		}
	}
	beats := func(high, low set) bool { return r.beats(high.First(), low.First()) }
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
