// Package cover builds small covering arrays.
package cover

import (
	"fmt"
	"slices"
)

// Array returns rows over columns with the given numbers of values, such that
// any strength columns show every combination. Row 0 is all zeros. Strength
// above the column count is clamped; strength 0 or no columns gives one row.
func Array(sizes []int, strength int) ([][]int, error) {
	if strength < 0 || slices.ContainsFunc(sizes, func(v int) bool { return v < 1 }) {
		return nil, fmt.Errorf("cover: sizes must be positive and strength not negative")
	}
	rows := [][]int{make([]int, len(sizes))}
	var place func(want []int, from, left int)
	place = func(want []int, from, left int) {
		if left > 0 {
			for c := from; c < len(sizes); c++ {
				for v := range sizes[c] {
					want[c] = v
					place(want, c+1, left-1)
				}
				want[c] = -1
			}
			return
		}
	next:
		for _, row := range rows {
			for c, v := range want {
				if v >= 0 && row[c] >= 0 && row[c] != v {
					continue next
				}
			}
			for c, v := range want {
				row[c] = max(row[c], v)
			}
			return
		}
		rows = append(rows, slices.Clone(want))
	}
	place(slices.Repeat([]int{-1}, len(sizes)), 0, min(strength, len(sizes)))
	for _, row := range rows {
		for c := range row {
			row[c] = max(row[c], 0)
		}
	}
	return rows, nil
}

// LowerBound returns a number of rows that no such array can go below.
func LowerBound(sizes []int, strength int) int {
	sorted := slices.Sorted(slices.Values(sizes))
	rows := 1
	for _, v := range sorted[len(sorted)-max(0, min(strength, len(sorted))):] {
		rows *= v
	}
	return rows
}
