package posterior

import (
	"slices"

	"github.com/sonde/sonde/internal/poset"
)

// Space is where a search looks for origins.
type Space struct {
	*poset.Order
	// Prior is how likely each node is to be an origin, relative to others.
	Prior []float64
	// Runnable marks the nodes that can be tested.
	Runnable []bool
	// No origin is at or above one of GoodEnds. One is very likely at or above each of BadEnds.
	GoodEnds, BadEnds []node
	// Origins is how many are wanted, or 0 for all.
	Origins int
	// Confidence is how sure a search must be to stop.
	Confidence float64
}

// Scope marks the nodes at which origins are looked for.
func (s Space) Scope() []bool {
	scope, cleared := s.Upstream(s.BadEnds...), s.Upstream(s.GoodEnds...)
	everywhere := s.Origins != 1 || len(s.BadEnds) == 0
	for v := range scope {
		scope[v] = (scope[v] || everywhere) && !cleared[v]
	}
	return scope
}

// worthTesting marks what can be tested in scope, and the good ends.
func (s Space) worthTesting() []bool {
	marks := s.Scope()
	for _, end := range s.GoodEnds {
		marks[end] = true
	}
	for v := range marks {
		marks[v] = marks[v] && s.Runnable[v]
	}
	return marks
}

// Borders are the limits of what can be tested.
type Borders struct {
	// First and Last hold the testable nodes with no other upstream, and downstream.
	First, Last []node
	// Above and Below hold the possible origins that reach all testable nodes, and none.
	Above, Below []node
	// HasGoodEnd says that a good end can be tested.
	HasGoodEnd bool
}

func (e *Evidence) findBorders() Borders {
	var found Borders
	testable := e.Marked(e.testable)
	reached, reaching := e.Downstream(testable...), e.Upstream(testable...)
	for _, v := range testable {
		if !slices.ContainsFunc(e.Parents(v), func(parent node) bool { return reached[parent] }) {
			found.First = append(found.First, v)
		}
		if !slices.ContainsFunc(e.Children(v), func(child node) bool { return reaching[child] }) {
			found.Last = append(found.Last, v)
		}
	}
	found.HasGoodEnd = slices.ContainsFunc(e.GoodEnds, func(end node) bool { return e.testable[end] })
	found.Below = e.Select(func(v node) bool { return e.classOf[v] >= 0 && !reaching[v] })
	found.Above = e.Select(func(v node) bool { return e.classOf[v] >= 0 && reaching[v] })
	for _, v := range found.First {
		if len(found.Above) > 0 {
			upstream := e.Upstream(v)
			found.Above = slices.DeleteFunc(found.Above, func(u node) bool { return !upstream[u] })
		}
	}
	return found
}

// dividesNothing reports whether some origins make all that can be tested bad, or none of it.
func (e *Evidence) dividesNothing(origins []node) bool {
	isBad := e.Downstream(origins...)
	return !slices.ContainsFunc(e.Last, func(v node) bool { return isBad[v] }) ||
		!slices.ContainsFunc(e.First, func(v node) bool { return !isBad[v] })
}

// indistinguishable returns the possible origins, v among them, that reach the same
// testable nodes as v does.
func (e *Evidence) indistinguishable(v node) []node {
	if !slices.Contains(e.Runnable, false) {
		return []node{v}
	}
	seen, below := slices.Clone(e.testable), e.Downstream(v)
	for _, end := range e.BadEnds {
		seen[end] = true
	}
	reachesMore := e.Upstream(e.Select(func(u node) bool { return seen[u] && !below[u] })...)
	alike := e.Select(func(u node) bool { return e.classOf[u] == e.classOf[v] && !reachesMore[u] })
	implied := make([]bool, e.Len()) // below a testable node that all of them reach
	for _, u := range e.Marked(below) {
		implied[u] = slices.ContainsFunc(e.Parents(u), func(parent node) bool { return implied[parent] })
		if seen[u] && !implied[u] && len(alike) > 1 {
			above := e.Upstream(u)
			alike, implied[u] = slices.DeleteFunc(alike, func(w node) bool { return !above[w] }), true
		}
	}
	return alike
}
