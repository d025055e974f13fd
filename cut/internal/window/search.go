// Package window finds where a fault enters and where it ends: a convex set, as in
// section 3.3 of Gärtner and Garriga, "The Cost of Learning Directed Cuts", ECML 2007.
//
// Above and below a bad node it is a binary search on each chain. Any other node
// could be a window by itself, so it needs a test of its own.
package window

import (
	"math/bits"
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Search is one search. Its methods are those of cut.WindowSearch, by vertex number.
type Search struct {
	*problem.Problem
	chains  [][]node
	plan    problem.Plan
	facts   []problem.Fact
	skipped []bool
	tests   int
	// announced is the worst case that was promised.
	announced int
	cached    *state // nil after each new fact
}

// New starts a search.
func New(p *problem.Problem) *Search {
	all := slices.Repeat([]bool{true}, p.Len())
	cover := p.MinimumCover(all)
	s := &Search{Problem: p, chains: p.CheapChains(all, cover), facts: p.Stated(), skipped: p.SkippedAtStart()}
	start, plan := s.state(), p.NewPlan()
	plan.Width, plan.WorstCase = len(cover.Chains), new(start.remaining)
	plan.ChainSum, plan.Checks = start.remaining-len(start.unverified), len(start.unverified)
	for _, part := range start.segments {
		if plan.ToTest += len(part.nodes); !part.anchored {
			plan.LowerBound += len(part.nodes)
		}
	}
	plan.LowerBound = max(plan.LowerBound, bits.Len(uint(plan.ToTest)))
	s.plan, s.announced = plan, start.remaining
	return s
}

// Reset forgets every fact that was told.
func (s *Search) Reset() {
	s.facts, s.skipped, s.tests, s.announced, s.cached = s.Stated(), s.SkippedAtStart(), 0, *s.plan.WorstCase, nil
}

// Plan returns the search's cost as it stood before the first fact.
func (s *Search) Plan() problem.Plan { return s.plan }

// Conflict returns the facts that no window fits, or nil.
func (s *Search) Conflict() *problem.Conflict { return s.state().Conflict }

// Ask proposes the middles of the longest segments that are not being tested.
func (s *Search) Ask(n int, open []int) []int {
	now := s.state()
	if now.Conflict != nil {
		return nil
	}
	vertices, busy := problem.NotOpen(now.unverified, n, open), s.NodesOf(open)
	for _, part := range now.segments {
		if len(vertices) < n && !slices.ContainsFunc(busy, func(v node) bool { return slices.Contains(part.nodes, v) }) {
			vertices = append(vertices, s.VertexToTest(part.nodes[len(part.nodes)/2], s.skipped))
		}
	}
	return vertices
}

// Tell adds a fact.
func (s *Search) Tell(fact problem.Fact) {
	s.facts, s.tests, s.cached = append(s.facts, fact), s.tests+1, nil
	s.skipped[fact.Vertex] = s.skipped[fact.Vertex] || fact.Skipped()
	if s.tests == s.Carried {
		s.announced = s.tests + s.state().remaining
	}
}

// Needs reports whether a vertex's verdict is still unknown.
func (s *Search) Needs(vertex int) bool {
	now := s.state()
	return !s.skipped[vertex] && (now.Labels[s.NodeOf(vertex)] == problem.Undecided || slices.Contains(now.unverified, vertex))
}

// Progress counts a loop as one vertex.
func (s *Search) Progress() inquiry.Progress {
	now := s.state()
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: s.tests, Decided: now.Decided(), Total: s.Len()}
	if now.Conflict != nil {
		progress.Status = inquiry.Contradiction
	} else if now.remaining > 0 || s.obstacle() != "" {
		progress.Status, progress.Remaining = inquiry.Stopped, now.remaining
	}
	return progress
}
