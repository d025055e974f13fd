// Package flaky finds origins with a test that sometimes errs. It is package
// posterior's likelihood for verdicts of pass and fail: bad nodes fail at one rate and
// good nodes at a lower one, and both rates are integrated out over a grid.
package flaky

import (
	"math/rand/v2"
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
	*problem.Problem
	noise Noise
	// given takes the rates as given, and learnt does not.
	given, learnt *rateModel

	facts   []problem.Fact
	tests   int
	skipped []bool
	seen    *verdicts
	// These are made when needed: belief anew after any fact, and evidence after a skip.
	belief   *belief
	evidence *posterior.Evidence
}

// belief is the posterior's, with what is particular to rates.
type belief struct {
	*posterior.Belief[rates]
	// uniform is set if the test seems to fail alike wherever it can be run.
	uniform *uniform
	// contradicted says that the rates which were given have been set aside.
	contradicted bool
}

// New starts a search. Earlier results count as evidence, not as certain.
func New(p *problem.Problem, noise Noise) *Search {
	s := Search{Problem: p, noise: noise, given: newRateModel(noise, p.Fix), learnt: newRateModel(Noise{}, p.Fix)}
	return s.Restarted()
}

// Restarted returns the same search with no fact told. The two share caches, and must
// not run at once.
func (s *Search) Restarted() *Search {
	fresh := &Search{
		Problem: s.Problem, noise: s.noise, given: s.given, learnt: s.learnt,
		facts: slices.Clone(s.Known), skipped: s.SkippedAtStart(), seen: &verdicts{at: make([]tally, s.Len())},
	}
	for _, fact := range s.Known {
		fresh.seen.add(s.NodeOf(fact.Vertex), fact.Label)
	}
	return fresh
}

// Noise returns what the search was told of the test.
func (s *Search) Noise() Noise { return s.noise }

// Tell adds a fact.
func (s *Search) Tell(fact problem.Fact) {
	s.facts, s.tests, s.belief = append(s.facts, fact), s.tests+1, nil
	if fact.Skipped() {
		s.skipped[fact.Vertex], s.evidence = true, nil
		return
	}
	s.seen.add(s.NodeOf(fact.Vertex), fact.Label)
	if s.evidence != nil {
		s.evidence.Add(s.NodeOf(fact.Vertex))
	}
}

// Needs reports true of any vertex that can be tested: every verdict helps.
func (s *Search) Needs(vertex int) bool { return !s.skipped[vertex] }

// Ask proposes up to n vertices beside the open ones. One may appear several times.
func (s *Search) Ask(n int, open []int) []int {
	random := rand.New(rand.NewPCG(s.Seed, uint64(s.tests)))
	return s.VerticesToTest(s.believe().Next(n, s.NodesOf(open), bernoulli{s.given.lean()}, s.Prices(s.facts), random), s.skipped)
}

func (s *Search) believe() *belief {
	if s.belief != nil {
		return s.belief
	}
	if s.evidence == nil {
		s.gather()
	}
	if s.belief = s.weigh(s.given); s.belief.Params.doubted {
		s.belief = s.weigh(s.learnt)
		s.belief.contradicted = true
	}
	return s.belief
}

func (s *Search) gather() {
	runnable := make([]bool, s.Len())
	for v := range node(s.Len()) {
		runnable[v] = s.VertexToTest(v, s.skipped) >= 0
	}
	s.evidence = posterior.NewEvidence(posterior.Space{
		Order: s.Order, Prior: s.Prior, Runnable: runnable, Origins: s.Origins, Confidence: s.noise.Confidence,
		GoodEnds: s.NodesWith(problem.Good, s.Ends), BadEnds: s.NodesWith(problem.Bad, s.Ends),
	})
	for _, fact := range s.facts {
		if !fact.Skipped() {
			s.evidence.Add(s.NodeOf(fact.Vertex))
		}
	}
}

func (s *Search) weigh(model *rateModel) *belief {
	b := &belief{Belief: posterior.Weigh(s.evidence, likelihood{s.seen, model.optimistic}, likelihood{s.seen, model.conservative})}
	if b.Uniform == nil {
		return b
	}
	b.uniform = s.newUniform(model, b.Uniform.Rivals)
	if !b.Uniform.Leading {
		b.Params.doubted = false // the rates are not contradicted while some origin may fit them
		return b
	}
	b.Conclude(s.judge(b.uniform))
	if model.good != nil && b.uniform.isBad && s.evidence.HasGoodEnd && b.Confidence > 0.5 {
		b.Params.doubted = true // a good end fails as if it were bad
	}
	return b
}
