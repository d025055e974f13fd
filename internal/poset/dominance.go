package poset

import (
	"container/heap"
	"iter"
	"slices"
)

// Dominance yields just enough edges that one point reaches another exactly if
// it is nowhere greater. Equal points form a loop.
//
// A point's parents are the maximal points below it. A k-d tree finds them by
// branch and bound (Papadias, Tao, Fu and Seeger's skyline search), so the work
// follows the number of edges and not of pairs.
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
		var queue boxQueue
		for _, i := range distinct {
			for _, parent := range root.maximalBelow(points, i, &queue) {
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

func (b *box) maximalBelow(points [][]int32, target int, queue *boxQueue) (maximal []int) {
	limit := points[target]
	push := func(b *box) {
		reach := 0
		for axis, most := range limit {
			if b.low[axis] > most {
				return
			}
			reach += int(min(b.high[axis], most))
		}
		heap.Push(queue, queuedBox{b, reach})
	}
	for push(b); len(*queue) > 0; {
		next := heap.Pop(queue).(*box)
		covered := slices.ContainsFunc(maximal, func(found int) bool {
			for axis, value := range points[found] {
				if min(next.high[axis], limit[axis]) > value {
					return false
				}
			}
			return true
		})
		if covered || next.point == target {
			continue
		}
		if next.point >= 0 {
			maximal = append(maximal, next.point)
		}
		for _, half := range next.halves {
			push(half)
		}
	}
	return maximal
}

// boxQueue gives first the box that may hold the greatest sum of coordinates, so
// a point comes before all that it dominates.
type boxQueue []queuedBox

type queuedBox struct {
	box   *box
	reach int
}

func (q boxQueue) Len() int           { return len(q) }
func (q boxQueue) Less(i, j int) bool { return q[i].reach > q[j].reach }
func (q boxQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *boxQueue) Push(item any)     { *q = append(*q, item.(queuedBox)) }

func (q *boxQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last.box
}
