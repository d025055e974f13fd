package cover

import (
	"cmp"
	"iter"
	"slices"
)

// A shape is a request in canonical form: sizes are at least 2 and descend, and
// strength is at most their number.
type shape struct {
	sizes    []int
	strength int
}

// canonical returns the shape of a request, and for each of its columns the
// position that column had in sizes.
func canonical(sizes []int, strength int) (s shape, origin []int) {
	for c, size := range sizes {
		if size > 1 {
			origin = append(origin, c)
		}
	}
	slices.SortStableFunc(origin, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	for _, c := range origin {
		s.sizes = append(s.sizes, sizes[c])
	}
	s.strength = max(0, min(strength, len(origin)))
	return s, origin
}

func uniform(columns, values, strength int) shape {
	return shape{slices.Repeat([]int{values}, columns), min(strength, columns)}
}

func (s shape) columns() int { return len(s.sizes) }
func (s shape) largest() int { return s.sizes[0] }

// combinations counts the value combinations of the largest set of columns.
func (s shape) combinations() int {
	n := 1
	for _, size := range s.sizes[:s.strength] {
		n = times(n, size)
	}
	return n
}

// tuples counts the combinations to cover as if every set of columns were the
// largest. That is the measure of work, because every row visits every set.
func (s shape) tuples() int {
	return times(s.combinations(), binomial(s.columns(), s.strength))
}

// fit cuts rows down to the shape, dropping spare columns and folding spare
// values onto real ones. Neither loses coverage.
func (s shape) fit(rows [][]int) [][]int {
	return tabulate(len(rows), s.columns(), func(r, c int) int { return rows[r][c] % s.sizes[c] })
}

// columnSets yields every ascending choice of strength columns, in colexicographic
// order. It reuses the slice.
func (s shape) columnSets() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		set := make([]int, s.strength)
		var choose func(left, below int) bool
		choose = func(left, below int) bool {
			if left == 0 {
				return yield(set)
			}
			for c := left - 1; c < below; c++ {
				set[left-1] = c
				if !choose(left-1, c) {
					return false
				}
			}
			return true
		}
		choose(s.strength, s.columns())
	}
}

func tabulate(rows, columns int, cell func(r, c int) int) [][]int {
	table := make([][]int, rows)
	for r := range table {
		table[r] = make([]int, columns)
		for c := range table[r] {
			table[r][c] = cell(r, c)
		}
	}
	return table
}
