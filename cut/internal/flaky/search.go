// Package flaky finds origins with a test that sometimes errs. It is package
// posterior's model for verdicts of pass and fail: bad nodes fail at one rate and
// good nodes at a lower one, and both rates are integrated out over a grid.
package flaky

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Noise is a cut.Noise that has been checked, with its default filled in.
type Noise struct {
	Confidence          float64
	MissRate, FalseRate *float64
}

// Search is one search. Its methods are those of cut.FlakySearch, by vertex number.
type Search struct {
	*posterior.Search[rates]
	noise Noise
	model *model
	facts []problem.Fact
}

// New starts a search. Earlier results count as evidence, not as certain.
func New(p *problem.Problem, noise Noise) *Search {
	return start(p, noise, assume(noise, p.Fix), assume(Noise{}, p.Fix))
}

// Restarted returns the same search with no fact told. The two share caches, and must
// not run at once.
func (s *Search) Restarted() *Search { return start(s.Problem, s.noise, s.model.given, s.model.learnt) }

func start(p *problem.Problem, noise Noise, given, learnt *assumptions) *Search {
	m := &model{given: given, learnt: learnt, seen: &verdicts{at: make([]tally, p.Len())}}
	m.Lean = given.lean()
	earlier := make([]node, len(p.Known))
	for i, fact := range p.Known {
		earlier[i] = p.NodeOf(fact.Vertex)
		m.seen.add(earlier[i], fact.Label)
	}
	return &Search{Search: posterior.NewSearch(p, m, noise.Confidence, earlier), noise: noise, model: m, facts: slices.Clone(p.Known)}
}

// Noise returns what the search was told of the test.
func (s *Search) Noise() Noise { return s.noise }

// Tell adds a fact.
func (s *Search) Tell(fact problem.Fact) {
	if fact.Skipped() {
		s.AddSkip(fact.Vertex)
		return
	}
	s.facts = append(s.facts, fact)
	s.model.seen.add(s.NodeOf(fact.Vertex), fact.Label)
	s.AddRun(fact.Vertex)
}
