package cover

import "math"

// build returns the smallest array for s that it can find in about steps.
func build(s shape, steps int) [][]int {
	if rows := optimal(s); rows != nil {
		return rows
	}
	floor := s.lowerBound()
	known := constructed(s, steps/4)
	if len(known) == floor {
		return known
	}
	x := newTupleIndex(s)
	if s.strength >= 3 {
		known = smaller(known, completedCyclotomy(x, toBeat(known)))
	}
	var rows [][]int
	if !greedyIsFutile(s, known) {
		// A construction is often too rigid to shrink, so the greedy array gets its
		// chance even from some way behind.
		rows = shrink(x, complete(x, nil, times(toBeat(known), 3)/2), steps/8)
	}
	rows = smaller(rows, shrink(x, known, steps/8))
	if len(rows) > floor {
		rows = smaller(rows, symmetric(s, len(rows), steps/2))
	}
	return shrink(x, rows, steps/4)
}

// greedyIsFutile reports whether s is so large that the greedy array would take
// seconds, and known so good that it would lose.
func greedyIsFutile(s shape, known [][]int) bool {
	sameSizes := s.sizes[s.columns()-1] == s.largest()
	return sameSizes && s.tuples() > greedyTuples && toBeat(known) <= 2*s.combinations()
}

// constructed returns the smallest array that algebra gives for columns as large
// as those of s, or nil. Steps are for the ingredients that need a search.
func constructed(s shape, steps int) (best [][]int) {
	k, v, t := s.columns(), s.largest(), s.strength
	if v == 2 && t == 3 && k <= paleyColumns {
		return s.fit(paley())
	}
	// Rounding every column up to the largest is wasteful when most are small.
	affordable := func(q int) bool { return power(q, t) <= mostPadding*s.combinations() }
	f := fieldFrom(v)
	if !affordable(f.order) {
		return nil
	}
	if wide := fieldFrom(max(v, k-1)); affordable(wide.order) {
		best = bush(wide, k, t)
	}
	best = smaller(best, bush(f, k, t))
	if toBeat(best) > power(f.order, t) {
		switch t {
		case 2:
			best = smaller(best, pairProduct(f, k))
		case 3:
			best = smaller(best, stackedPlanes(f, k))
			half := (k + 1) / 2
			best = smaller(best, roux(build(uniform(half, v, 3), steps), build(uniform(half, v, 2), steps/4), v))
		}
	}
	return s.fit(best)
}

// toBeat returns the number of rows. An empty array stands for none found, which
// anything beats.
func toBeat(rows [][]int) int {
	if len(rows) == 0 {
		return math.MaxInt
	}
	return len(rows)
}

// smaller returns the array with fewer rows, a on a tie.
func smaller(a, b [][]int) [][]int {
	if toBeat(b) < toBeat(a) {
		return b
	}
	return a
}
