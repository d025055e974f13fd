package poset

import (
	"iter"
	"slices"
)

// Dominance yields just enough edges that one point reaches another exactly if
// it is nowhere greater. Equal points form a loop.
//
// A point's parents are the maximal points below it. A k-d tree finds them by
// branch and bound, so the work follows the number of edges and not of pairs.
func Dominance(points [][]int32) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		sorted := make([]int, len(points))
		for i := range sorted {
			sorted[i] = i
		}
		slices.SortStableFunc(sorted, func(a, b int) int { return slices.Compare(points[a], points[b]) })
		var distinct []int
		for _, i := range sorted {
			if last := len(distinct) - 1; last < 0 || !slices.Equal(points[distinct[last]], points[i]) {
				distinct = append(distinct, i)
			} else if !yield(distinct[last], i) || !yield(i, distinct[last]) {
				return
			}
		}
		if len(distinct) == 0 {
			return
		}
		root := newBox(points, slices.Clone(distinct))
		below := skyline{points: points}
		for _, i := range distinct {
			below.target, below.found = i, below.found[:0]
			below.search(root, 0)
			for _, parent := range below.found {
				if !yield(parent, i) {
					return
				}
			}
		}
	}
}

// box is a node of the k-d tree. A leaf holds one point.
type box struct {
	low, high []int32
	point     int
	halves    []*box
}

func newBox(points [][]int32, members []int) *box {
	first := points[members[0]]
	if len(members) == 1 {
		return &box{low: first, high: first, point: members[0]}
	}
	b := &box{low: slices.Clone(first), high: slices.Clone(first), point: -1}
	widest := 0
	for axis := range first {
		for _, i := range members {
			b.low[axis], b.high[axis] = min(b.low[axis], points[i][axis]), max(b.high[axis], points[i][axis])
		}
		if b.high[axis]-b.low[axis] > b.high[widest]-b.low[widest] {
			widest = axis
		}
	}
	// Halving the range, not the count, keeps equal values on one side.
	slices.SortFunc(members, func(i, j int) int { return int(points[i][widest] - points[j][widest]) })
	middle := slices.IndexFunc(members, func(i int) bool { return points[i][widest] > (b.low[widest]+b.high[widest])/2 })
	b.halves = []*box{newBox(points, members[:middle]), newBox(points, members[middle:])}
	return b
}

// skyline finds the maximal points below one.
type skyline struct {
	points [][]int32
	target int
	found  []int
	// rivals is a stack with a frame for each box being searched: those of the
	// points found that may lie above a point of that box.
	rivals []int
}

// search looks through a box, whose possible rivals are on the stack from an index
// on. The upper half goes first, so a point is met after all that lie above it.
func (s *skyline) search(b *box, from int) {
	limit, frame := s.points[s.target], len(s.rivals)
	if b.point == s.target || !nowhereGreater(b.low, limit) {
		return
	}
	defer func() { s.rivals = s.rivals[:frame] }()
	for _, rival := range slices.Backward(s.rivals[from:frame]) {
		if point := s.points[rival]; nowhereGreater(b.low, point) {
			if b.coveredBy(point, limit) {
				return
			}
			s.rivals = append(s.rivals, rival)
		}
	}
	if b.point >= 0 {
		s.found = append(s.found, b.point)
		return
	}
	before := len(s.found)
	s.search(b.halves[1], frame)
	s.rivals = append(s.rivals, s.found[before:]...)
	s.search(b.halves[0], frame)
}

// coveredBy reports whether all of the box that is within a limit lies below a point.
func (b *box) coveredBy(point, limit []int32) bool {
	for axis, value := range point {
		if min(b.high[axis], limit[axis]) > value {
			return false
		}
	}
	return true
}

func nowhereGreater(a, b []int32) bool {
	for axis, value := range a {
		if value > b[axis] {
			return false
		}
	}
	return true
}
