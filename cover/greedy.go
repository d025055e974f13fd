package cover

import "slices"

// greedy holds what is still to be covered while rows are added one at a time.
type greedy struct {
	*tupleIndex
	covered []bool  // by tuple
	open    []int32 // by set, how many of its tuples are not covered
	shown   []int32 // by set, the tuple in the row at hand
	random  random
}

// complete adds to rows until they cover everything. It gives up and returns
// nil rather than reach limit rows.
func complete(x *tupleIndex, rows [][]int, limit int) [][]int {
	g := greedy{tupleIndex: x, covered: make([]bool, x.count()), open: make([]int32, x.sets())}
	for set := range g.open {
		g.open[set] = x.first[set+1] - x.first[set]
	}
	for _, row := range rows {
		g.shown = x.shownBy(row, g.shown)
		g.markShown()
	}
	for len(rows) < limit {
		most := slices.Max(g.open)
		if most == 0 {
			return rows
		}
		rows = append(rows, g.nextRow(slices.Index(g.open, most)))
		g.markShown()
	}
	return nil
}

func (g *greedy) markShown() {
	for set, tuple := range g.shown {
		if !g.covered[tuple] {
			g.covered[tuple] = true
			g.open[set]--
		}
	}
}

// nextRow plants an open tuple of set in a random row, which ensures progress,
// and improves the other columns one at a time.
func (g *greedy) nextRow(set int) []int {
	row := g.random.rows(g.shape, 1)[0]
	tuple := g.first[set] + int32(slices.Index(g.covered[g.first[set]:], false))
	var planted uint64
	for _, c := range g.cells(set, tuple, nil) {
		row[c.column] = c.value
		planted |= 1 << c.column
	}
	g.shown = g.shownBy(row, g.shown)
	for range greedySweeps {
		for c := range row {
			if planted>>c&1 == 0 {
				best := g.bestValue(c, row[c])
				g.shift(g.shown, c, best-row[c])
				row[c] = best
			}
		}
	}
	return row
}

// bestValue favours the sets with most left to cover, since the slowest set
// decides the number of rows.
func (g *greedy) bestValue(column, current int) int {
	var gains [maxValues]int64
	gain := gains[:g.sizes[column]]
	for _, p := range g.places[column] {
		open := int64(g.open[p.set])
		if open == 0 {
			continue
		}
		tuple := g.shown[p.set] - int32(current)*p.stride
		for value := range gain {
			gain[value] += open * int64(oneIf(!g.covered[tuple]))
			tuple += p.stride
		}
	}
	best := current
	for value := range gain {
		if gain[value] > gain[best] {
			best = value
		}
	}
	return best
}
