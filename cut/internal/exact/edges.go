package exact

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
)

// shortestPath is the algorithm of section 5: a binary search on a shortest
// path from good to bad. What is left of that path after a test is again such
// a path, so there is no need to remember it.
type shortestPath struct {
	*deduce.Knowledge
	now *state
}

func (shortestPath) take(node) {}

func (s shortestPath) next(allowed func(node) bool) node {
	length, via := make([]int32, s.Len()), make([]node, s.Len())
	end := none
	for _, v := range s.now.Global(s.now.Marked(s.now.relevant)) {
		length[v], via[v] = 1, none
		if !s.HasParent(v, problem.Good) {
			for _, parent := range s.Parents(v) {
				if length[parent] > 0 && (via[v] == none || length[parent] < length[via[v]]) {
					length[v], via[v] = length[parent]+1, parent
				}
			}
		}
		children := s.Children(v)
		last := len(children) == 0 || slices.ContainsFunc(children, func(child node) bool { return !s.CanTest(child) })
		if last && (end == none || length[v] < length[end]) {
			end = v
		}
	}
	if end == none {
		return none
	}
	middle := end
	for range length[end] / 2 {
		middle = via[middle]
	}
	if !allowed(middle) {
		return none
	}
	return middle
}
