package cover

import (
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/internal/testkit"
)

func same(columns, values int) []int { return slices.Repeat([]int{values}, columns) }

// checkCoverage counts the different projections of rows onto each set of
// columns, using none of the package's code.
func checkCoverage(t rapid.TB, rows [][]int, sizes []int, strength int) {
	t.Helper()
	for _, row := range rows {
		if len(row) != len(sizes) {
			t.Fatalf("sizes %v: row %v has the wrong length", sizes, row)
		}
		for c, value := range row {
			if value < 0 || value >= sizes[c] {
				t.Fatalf("sizes %v: row %v is out of range", sizes, row)
			}
		}
	}
	var visit func(set []int, from, combinations int)
	visit = func(set []int, from, combinations int) {
		if len(set) < min(strength, len(sizes)) {
			for c := from; c < len(sizes); c++ {
				visit(append(set, c), c+1, combinations*sizes[c])
			}
			return
		}
		seen := map[string]bool{}
		for _, row := range rows {
			var key []byte
			for _, c := range set {
				key = append(key, byte(row[c]))
			}
			seen[string(key)] = true
		}
		if len(seen) != combinations {
			t.Fatalf("sizes %v, strength %d: columns %v show %d of %d combinations", sizes, strength, set, len(seen), combinations)
		}
	}
	visit(nil, 0, 1)
}

// checkedArray calls Array and checks all that it promises.
func checkedArray(t rapid.TB, sizes []int, strength int) [][]int {
	t.Helper()
	rows, err := Array(sizes, strength)
	if err != nil {
		t.Fatal(err)
	}
	checkCoverage(t, rows, sizes, strength)
	if !slices.Equal(rows[0], make([]int, len(sizes))) {
		t.Errorf("sizes %v, strength %d: row 0 is %v", sizes, strength, rows[0])
	}
	if floor := LowerBound(sizes, strength); len(rows) < floor {
		t.Errorf("sizes %v, strength %d: %d rows are below the lower bound %d", sizes, strength, len(rows), floor)
	}
	return rows
}

func TestRandomShapes(t *testing.T) {
	testkit.Slow(t)
	testkit.Check(t, 80, func(t *rapid.T) {
		columns, largest := rapid.IntRange(0, 9).Draw(t, "columns"), rapid.IntRange(2, 6).Draw(t, "largest")
		sizes := rapid.SliceOfN(rapid.IntRange(1, largest), columns, columns).Draw(t, "sizes")
		checkedArray(t, sizes, rapid.IntRange(0, 4).Draw(t, "strength"))
	})
}

func TestOptimalShapes(t *testing.T) {
	for _, c := range []struct {
		sizes          []int
		strength, rows int
	}{
		{nil, 2, 1},
		{[]int{3, 4}, 0, 1},
		{[]int{1, 1, 1}, 2, 1},
		{[]int{2, 7, 1, 3}, 1, 7},
		{[]int{2, 1, 3}, 9, 6},
		{[]int{6, 3, 10, 4}, 3, 240},
		{[]int{3, 5, 2, 5, 4}, 2, 25},
		{same(4, 2), 2, 5},
		{same(19, 2), 2, 8},
		{same(35, 2), 2, 8},
		{same(36, 2), 2, 9},
		{same(64, 2), 2, 10},
		{same(5, 2), 3, 10},
		{same(6, 2), 3, 12},
		{same(9, 2), 3, 12},
		{same(11, 2), 3, 12},
		{same(6, 2), 4, 21},
		{same(4, 3), 2, 9},
		{same(9, 8), 2, 64},
		{same(10, 9), 2, 81},
		{same(6, 4), 3, 64},
		{same(6, 5), 4, 625},
	} {
		rows, floor := len(checkedArray(t, c.sizes, c.strength)), LowerBound(c.sizes, c.strength)
		if rows != c.rows || floor != c.rows {
			t.Errorf("sizes %v, strength %d: %d rows, lower bound %d; want both %d", c.sizes, c.strength, rows, floor, c.rows)
		}
	}
}

// Each of these is the best known size, and each needs a different method.
func TestBestKnownSizes(t *testing.T) {
	testkit.Slow(t)
	for _, c := range []struct{ columns, values, strength, rows int }{
		{9, 3, 2, 13},
		{7, 5, 2, 29},
		{24, 4, 2, 28},
		{12, 2, 3, 15},
		{19, 2, 3, 18},
		{12, 3, 3, 45},
		{8, 4, 3, 88},
		{12, 2, 4, 24},
	} {
		if rows := checkedArray(t, same(c.columns, c.values), c.strength); len(rows) > c.rows {
			t.Errorf("%+v: got %d rows", c, len(rows))
		}
	}
}

// Saved work relies on getting the same array again, on any machine. Change the
// digest only along with a deliberate change to the method.
func TestArraysAreStable(t *testing.T) {
	digest := fnv.New64a()
	for _, sizes := range [][]int{same(9, 3), same(7, 5), {2, 4, 3, 3, 1, 4, 2, 3, 4, 4}} {
		fmt.Fprint(digest, checkedArray(t, sizes, 2))
	}
	if got, want := digest.Sum64(), uint64(0xa631b7abbff03fa9); got != want {
		t.Errorf("digest %#x, want %#x", got, want)
	}
}

func TestHistoryAndCallersDoNotMatter(t *testing.T) {
	sizes := []int{3, 2, 4, 3, 3, 3, 2, 3}
	memo.Clear()
	want := checkedArray(t, sizes, 2)
	memo.Clear()
	checkedArray(t, slices.Sorted(slices.Values(sizes)), 2)
	var callers sync.WaitGroup
	for i := range 8 {
		callers.Go(func() {
			if i == 4 {
				memo.Clear()
			}
			rows, err := Array(sizes, 2)
			if err != nil || !reflect.DeepEqual(rows, want) {
				t.Errorf("got %v, %v; want %v", rows, err, want)
			}
			for _, row := range rows {
				clear(row)
			}
		})
	}
	callers.Wait()
	if !reflect.DeepEqual(checkedArray(t, sizes, 2), want) {
		t.Error("a caller's changes reached the next caller")
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		sizes    []int
		strength int
		want     string
	}{
		{[]int{2, 2}, -1, "negative"},
		{[]int{2, 0}, 1, "column 1 has 0 values"},
		{[]int{65}, 1, "column 0 has 65 values"},
		{same(65, 2), 1, "65 columns"},
		{same(3, 64), 3, "limit of 100000:"},
		{same(64, 64), 64, "limit of 100000:"},
		{same(64, 2), 4, "limit of 10000000:"},
		{same(64, 2), 16, "limit of 10000000:"},
	} {
		if _, err := Array(c.sizes, c.strength); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("sizes %v, strength %d: error %v, want %q", c.sizes, c.strength, err, c.want)
		}
	}
}

func TestMostColumnsAndValues(t *testing.T) {
	if rows, err := Array(same(64, 64), 2); err != nil || len(rows) != 64*64 {
		t.Errorf("%d rows, error %v", len(rows), err)
	}
}

func TestLowerBound(t *testing.T) {
	for _, c := range []struct {
		sizes          []int
		strength, want int
	}{
		{same(5, 3), 2, 10},
		{same(126, 2), 2, 10},
		{same(100, 64), 50, math.MaxInt},
		{[]int{0, -1, 3}, 2, 3},
		{[]int{3}, -1, 1},
	} {
		if got := LowerBound(c.sizes, c.strength); got != c.want {
			t.Errorf("sizes %v, strength %d: got %d, want %d", c.sizes, c.strength, got, c.want)
		}
	}
}

func BenchmarkArray(b *testing.B) {
	for _, c := range [][3]int{
		{2, 2, 19}, {2, 3, 9}, {2, 3, 19}, {2, 4, 12}, {2, 5, 12}, {2, 5, 29},
		{3, 2, 11}, {3, 2, 19}, {3, 2, 29}, {3, 3, 12}, {3, 3, 29}, {3, 4, 29}, {3, 5, 29},
	} {
		b.Run(fmt.Sprintf("strength=%d/values=%d/columns=%d", c[0], c[1], c[2]), func(b *testing.B) {
			for b.Loop() {
				memo.Clear()
				rows, err := Array(same(c[2], c[1]), c[0])
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(rows)), "rows")
			}
		})
	}
}
