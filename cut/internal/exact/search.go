// Package exact finds origins with a reliable test, within a worst case that it
// promises beforehand. Sections are those of Gärtner and Garriga, "The Cost of
// Learning Directed Cuts", ECML 2007.
//
// Binary searches on disjoint chains can always finish a search, at a cost that is
// easy to count: the chain sum. A strategy may ask anything while the promise leaves
// more than that; afterwards, only tests that lower the sum whatever their verdict.
package exact

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

const none = poset.None

// Search is one search. Its methods are those of cut.Search, by vertex number.
type Search struct {
	*deduce.Knowledge
	strategy Strategy
	// cover is of what can be tested at the start.
	cover poset.Cover
	promise
	opening promise

	tests, skips int
	cached       *state // nil after each new fact
}

// New starts a search from what a problem's settings state, and takes that over.
func New(stated *deduce.Knowledge, strategy Strategy) *Search {
	s := &Search{Knowledge: stated, strategy: strategy}
	s.cover = s.partition()
	s.renew()
	s.announced = s.limit
	s.opening = s.promise
	return s
}

// Restarted returns the same search with no fact told.
func (s *Search) Restarted() *Search {
	return &Search{Knowledge: deduce.New(s.Problem), strategy: s.strategy, cover: s.cover, promise: s.opening, opening: s.opening}
}

// Tell adds a fact.
func (s *Search) Tell(fact problem.Fact) {
	at := s.NodeOf(fact.Vertex)
	news := s.Labels[at] == problem.Undecided
	if s.Add(fact); fact.Skipped() && s.Presumes(fact.Vertex) {
		s.Knowledge, news = s.Revised(), true
		s.partition() // what the end had decided is on no chain
	}
	s.tests++
	s.cached = nil
	switch {
	case !news:
	case fact.Skipped():
		s.skips++
		s.renew()
	case s.tree == nil:
	case s.tree.test != at:
		s.leaveTree()
	case fact.Label == problem.Good:
		s.tree = s.tree.passed
	default:
		s.tree = s.tree.failed
	}
	if s.tests == s.Carried {
		s.renew()
		s.announced = s.limit
	}
}

// Needs reports whether a vertex's verdict is still unknown and wanted.
func (s *Search) Needs(vertex int) bool {
	if s.Skipped[vertex] {
		return false
	}
	now := s.state()
	v := now.Local(s.NodeOf(vertex))
	return v != none && now.relevant[v] || slices.Contains(now.unverified, vertex)
}

// Progress counts a loop as one vertex.
func (s *Search) Progress() inquiry.Progress {
	now := s.state()
	progress := inquiry.Progress{Status: inquiry.Stopped, Answered: s.tests, Decided: s.Decided, Total: s.Len()}
	switch checks := now.checks(); {
	case s.Conflict != nil:
		progress.Status = inquiry.Contradiction
	case s.obstacle() != "":
	case now.done():
		progress.Status = inquiry.Complete
	case s.tree != nil:
		progress.Remaining = checks + s.tree.depth
		if s.Guided {
			progress.Remaining = checks + min(now.relevantCount, max(s.tree.depth, s.limit-s.tests-checks))
		}
	default:
		progress.Remaining = checks + min(now.relevantCount, max(now.chainSum, s.limit-s.tests-checks))
	}
	return progress
}

// Ask proposes up to n vertices that are informative together with the open ones.
func (s *Search) Ask(n int, open []int) []int {
	now := s.state()
	if s.Conflict != nil || now.done() {
		return nil
	}
	vertices := problem.NotOpen(now.unverified, n, open)
	if len(vertices) < n && now.relevantCount > 0 {
		vertices = append(vertices, s.VerticesToTest(s.choose(now, n-len(vertices), s.NodesOf(open)), s.Skipped)...)
	}
	return vertices
}

// choose returns up to n nodes to test beside the open ones.
func (s *Search) choose(now *state, n int, open []node) []node {
	if s.tree != nil {
		if v := s.guidedTest(now); !slices.Contains(open, v) {
			return []node{v}
		}
		return nil
	}
	budget := s.newBudget(now)
	chooser := s.chooser(now, budget)
	take := func(v node) {
		budget.take(v)
		chooser.take(v)
	}
	idle := true
	for _, v := range open {
		idle = idle && budget.place[v] == 0
		take(v)
	}
	var chosen []node
	for len(chosen) < n {
		v := chooser.next(budget.allows)
		if v == none && (idle || s.strategy != Auto) {
			v = budget.midpoint()
		}
		if v == none {
			break
		}
		take(v)
		chosen, idle = append(chosen, v), false
	}
	return chosen
}
