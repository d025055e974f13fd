// Package cover builds small covering arrays: tables in which any few columns
// show every combination of their values.
//
// Call [Array] for the table and [LowerBound] to judge its size. An array comes
// from an optimal construction where one is known, and otherwise from the best
// of several constructions, shrunk by local search. The search counts steps and
// uses only integers, so a request has the same answer on every machine. A later
// version of this package may find a different array.
package cover

import (
	"fmt"
	"sync"
)

// Array returns rows over columns with the given numbers of values, such that
// any strength columns show every combination. Row 0 is all zeros. Strength
// above the column count is clamped; strength 0 or no columns gives one row.
//
// It refuses a negative strength, a size outside 1 to 64, more than 64 columns,
// and a request that is too large: one in which the strength largest columns
// have more than 100,000 combinations, or in which that number times the number
// of ways to choose strength columns is above 10 million. Columns with one value
// do not count towards those two limits.
//
// Results are remembered for the life of the process, whatever the order of
// sizes. Array is safe for concurrent use, and the caller owns what it returns.
func Array(sizes []int, strength int) ([][]int, error) {
	if err := checkArguments(sizes, strength); err != nil {
		return nil, err
	}
	s, origin := canonical(sizes, strength)
	if err := checkSize(s); err != nil {
		return nil, err
	}
	found, err := remembered(s)
	if err != nil {
		return nil, err
	}
	rows := make([][]int, len(found))
	for r, row := range found {
		rows[r] = make([]int, len(sizes))
		for c, value := range row {
			// Rotating a column's values keeps coverage and makes row 0 zero.
			rows[r][origin[c]] = (value - found[0][c] + s.sizes[c]) % s.sizes[c]
		}
	}
	return rows, nil
}

// memo maps a printed shape to the function that builds its array once.
var memo sync.Map

// remembered returns the verified array for s. Callers share it and must not
// change it.
func remembered(s shape) ([][]int, error) {
	once, _ := memo.LoadOrStore(fmt.Sprint(s), sync.OnceValues(func() ([][]int, error) {
		rows := build(s, effort(s))
		if !covers(s, rows) {
			return nil, fmt.Errorf("cover: bug: the array built for sizes %v at strength %d misses a combination", s.sizes, s.strength)
		}
		return rows, nil
	}))
	return once.(func() ([][]int, error))()
}
