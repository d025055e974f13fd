package cover

import (
	"math"
	"slices"
)

// A search is a tabu search that changes cells of a fixed number of rows until
// they show a tuple from every orbit.
type search struct {
	*tupleIndex
	orbits  orbits
	rows    [][]int
	shown   [][]int32 // by row and set, the tuple there
	changed [][]int   // by row and column, the move that last changed the cell
	counts  []int32   // by orbit, how often it is shown
	missing []int32   // the orbits that no row shows
	slot    []int32   // by missing orbit, its position in missing
	moves   int
	steps   int // work done, in tuples visited
	random  random
	buffer  []cell
}

// newSearch starts from a copy of rows. What the given rows show counts as
// covered throughout.
func newSearch(x *tupleIndex, o orbits, rows, given [][]int) *search {
	s := &search{tupleIndex: x, orbits: o, rows: x.fit(rows), slot: make([]int32, o.count())}
	s.counts = make([]int32, o.count())
	s.changed = tabulate(len(rows), x.columns(), func(_, _ int) int { return -tabuMoves })
	for r, row := range slices.Concat(rows, given) {
		shown := x.shownBy(row, nil)
		for _, tuple := range shown {
			s.counts[o.of[tuple]]++
		}
		if r < len(rows) {
			s.shown = append(s.shown, shown)
		}
		s.steps += x.sets()
	}
	for orbit, count := range s.counts {
		if count == 0 {
			s.slot[orbit] = int32(len(s.missing))
			s.missing = append(s.missing, int32(orbit))
		}
	}
	return s
}

// shrink removes rows from a covering array for as long as the search can mend
// the loss within steps, and returns the smallest array it saw.
func shrink(x *tupleIndex, rows [][]int, steps int) [][]int {
	floor := x.lowerBound()
	if len(rows) <= floor || len(rows) > steps/x.sets()/stepsPerEntry {
		return rows
	}
	s := newSearch(x, singletons(x), rows, nil)
	for len(rows) > floor {
		s.dropRow()
		if s.run(steps) > 0 {
			break
		}
		rows = x.fit(s.rows)
	}
	return rows
}

// run moves until nothing is missing or the step count reaches until. It returns
// the fewest orbits that were missing at any time.
func (s *search) run(until int) int {
	fewest := len(s.missing)
	for fewest > 0 && s.steps < until {
		s.move()
		fewest = min(fewest, len(s.missing))
	}
	return fewest
}

// move tries to cover one missing orbit by the cheapest change to a single cell.
func (s *search) move() {
	s.moves++
	orbit := s.missing[s.random.below(len(s.missing))]
	tuples := s.orbits.tuples(orbit)
	bestRow, bestCell, bestCost, ties := -1, cell{}, math.MaxInt, 0
	for _, tuple := range tuples {
		s.buffer = s.cells(s.setOf(tuple), tuple, s.buffer)
		s.steps += 2*len(s.rows) + 16
		for r, row := range s.rows {
			c, ok := soleDifference(row, s.buffer)
			if !ok || s.moves-s.changed[r][c.column] <= tabuMoves {
				continue
			}
			cost := s.cost(r, c)
			if cost < bestCost {
				bestCost, ties = cost, 0
			}
			if cost == bestCost {
				if ties++; s.random.below(ties) == 0 {
					bestRow, bestCell = r, c
				}
			}
		}
	}
	if bestRow >= 0 {
		s.set(bestRow, bestCell)
	} else if s.random.below(forceOneIn) == 0 {
		r, tuple := s.random.below(len(s.rows)), tuples[s.random.below(len(tuples))]
		for _, c := range s.cells(s.setOf(tuple), tuple, s.buffer) {
			s.set(r, c)
		}
	}
}

// soleDifference returns the one cell that row lacks, if it lacks exactly one.
func soleDifference(row []int, cells []cell) (lacking cell, ok bool) {
	for _, c := range cells {
		if row[c.column] != c.value {
			if ok {
				return cell{}, false
			}
			lacking, ok = c, true
		}
	}
	return lacking, ok
}

// cost returns how many more orbits would be missing with c in row r.
func (s *search) cost(r int, c cell) (cost int) {
	shown, places, counts, of := s.shown[r], s.places[c.column], s.counts, s.orbits.of
	delta := int32(c.value - s.rows[r][c.column])
	if len(counts) == len(of) {
		// Each tuple is its own orbit, so the sets cannot affect each other.
		s.steps += len(places)
		for _, p := range places {
			tuple := shown[p.set]
			cost += oneIf(counts[tuple] == 1) - oneIf(counts[tuple+delta*p.stride] == 0)
		}
		return cost
	}
	s.steps += 2 * len(places)
	for _, p := range places {
		old, next := of[shown[p.set]], of[shown[p.set]+delta*p.stride]
		counts[old]--
		cost += oneIf(counts[old] == 0) - oneIf(counts[next] == 0)
		counts[next]++
	}
	for _, p := range places {
		counts[of[shown[p.set]]]++
		counts[of[shown[p.set]+delta*p.stride]]--
	}
	return cost
}

// oneIf compiles without a branch, which the hot loops could not predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (s *search) set(r int, c cell) {
	shown, delta := s.shown[r], int32(c.value-s.rows[r][c.column])
	for _, p := range s.places[c.column] {
		s.hide(shown[p.set])
		shown[p.set] += delta * p.stride
		s.show(shown[p.set])
	}
	s.rows[r][c.column] = c.value
	s.changed[r][c.column] = s.moves
	s.steps += 3 * len(s.places[c.column])
}

func (s *search) hide(tuple int32) {
	orbit := s.orbits.of[tuple]
	if s.counts[orbit]--; s.counts[orbit] == 0 {
		s.slot[orbit] = int32(len(s.missing))
		s.missing = append(s.missing, orbit)
	}
}

func (s *search) show(tuple int32) {
	orbit := s.orbits.of[tuple]
	if s.counts[orbit]++; s.counts[orbit] == 1 {
		last := s.missing[len(s.missing)-1]
		s.missing[s.slot[orbit]], s.slot[last] = last, s.slot[orbit]
		s.missing = s.missing[:len(s.missing)-1]
	}
}

// dropRow removes the row that alone shows the fewest orbits.
func (s *search) dropRow() {
	alone := make([]int, len(s.rows))
	for r, shown := range s.shown {
		for _, tuple := range shown {
			if s.counts[s.orbits.of[tuple]] == 1 {
				alone[r]++
			}
		}
	}
	s.steps += len(s.rows) * (s.sets() + s.columns())
	r := slices.Index(alone, slices.Min(alone))
	for _, tuple := range s.shown[r] {
		s.hide(tuple)
	}
	s.rows = slices.Delete(s.rows, r, r+1)
	s.shown = slices.Delete(s.shown, r, r+1)
	s.changed = slices.Delete(s.changed, r, r+1)
}
