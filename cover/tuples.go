package cover

import "slices"

// A tupleIndex numbers the tuples of a shape. A tuple is a set of strength
// columns with a value for each; the tuples of one set are consecutive.
type tupleIndex struct {
	shape
	first   []int32        // by set, its first tuple; then the number of tuples
	members []uint8        // the columns of each set in turn
	places  [][]placeInSet // by column, the sets that hold it
}

// A placeInSet says by how much a set's tuple grows with one column's value.
type placeInSet struct{ set, stride int32 }

// A cell is a value in a column.
type cell struct{ column, value int }

func newTupleIndex(s shape) *tupleIndex {
	x := &tupleIndex{shape: s, first: []int32{0}, places: make([][]placeInSet, s.columns())}
	for columns := range s.columnSets() {
		set, stride := int32(x.sets()), int32(1)
		for _, c := range columns {
			x.members = append(x.members, uint8(c))
			x.places[c] = append(x.places[c], placeInSet{set, stride})
			stride *= int32(s.sizes[c])
		}
		x.first = append(x.first, x.first[set]+stride)
	}
	return x
}

func (x *tupleIndex) sets() int  { return len(x.first) - 1 }
func (x *tupleIndex) count() int { return int(x.first[x.sets()]) }

// setOf returns the set of columns that a tuple belongs to.
func (x *tupleIndex) setOf(tuple int32) int {
	next, _ := slices.BinarySearch(x.first, tuple+1)
	return next - 1
}

// cells writes out a tuple of the given set, reusing buffer.
func (x *tupleIndex) cells(set int, tuple int32, buffer []cell) []cell {
	buffer = buffer[:0]
	code := uint32(tuple - x.first[set])
	for _, c := range x.members[set*x.strength:][:x.strength] {
		size := uint32(x.sizes[c])
		buffer = append(buffer, cell{int(c), int(code % size)})
		code /= size
	}
	return buffer
}

// shownBy returns, by set, the tuple that row shows, reusing buffer.
func (x *tupleIndex) shownBy(row []int, buffer []int32) []int32 {
	shown := append(buffer[:0], x.first[:x.sets()]...)
	for c, value := range row {
		x.shift(shown, c, value)
	}
	return shown
}

// shift updates a row's tuples for a change of delta in one column.
func (x *tupleIndex) shift(shown []int32, column, delta int) {
	if delta == 0 {
		return
	}
	for _, p := range x.places[column] {
		shown[p.set] += int32(delta) * p.stride
	}
}
