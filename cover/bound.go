package cover

import "math"

// LowerBound returns a number of rows that no such array can go below: none
// over columns of these sizes in which any strength columns show every
// combination.
//
// It is exact at strength 0 and 1, with at most strength+1 columns, where an
// orthogonal array exists, and for binary columns at strength 2, at strength 3
// on up to 11 columns, and on strength+2 columns. Elsewhere it may be far below
// the optimum. It has none of the limits of [Array]: sizes below 2 are ignored,
// a negative strength counts as 0, and the result stops at math.MaxInt.
func LowerBound(sizes []int, strength int) int {
	s, _ := canonical(sizes, strength)
	return s.lowerBound()
}

func (s shape) lowerBound() int {
	k, t, rows := s.columns(), s.strength, s.combinations()
	if t < 2 || k <= t+1 || rows == math.MaxInt {
		return rows
	}
	if t == 2 {
		// With v*v rows the columns of size v would be an orthogonal array,
		// which has at most v+1 columns.
		if v := s.largest(); v < k-1 && s.sizes[v+1] == v {
			rows++
		}
		// Merging values turns any array into a binary one.
		return max(rows, binaryPairRows(k))
	}
	if all := power(2, t+2); all < math.MaxInt {
		rows = max(rows, all/3) // see everyThirdWeight
	}
	// The rows that share a value in one column cover the rest at one strength less.
	return max(rows, times(s.largest(), shape{s.sizes[1:], t - 1}.lowerBound()))
}
