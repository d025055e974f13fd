// Package posterior finds origins from noisy runs, of whatever kind. It keeps a
// posterior over where the origins are, and chooses the next test. It never sees
// what came out of a run: a [Likelihood] holds that, and says how well it fits
// "these nodes are bad".
//
// A new kind of evidence implements [Model], and gives it to [NewSearch]. It then adds
// each outcome to its own records, and tells the search only where the run was made.
// Package flaky does so for verdicts, and package measured for numbers.
//
// A model may state its own [Opinion], or leave that to [Weigh].
// There, an explanation is a set of origins. The best one is found by local search; each of
// its origins then gets an exact posterior over where else it could be, or whether it
// is needed at all, with the others held in place. With one origin that is the whole
// posterior.
package posterior

import (
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

const none = poset.None

// Search is all of a noisy search that does not depend on what a run yields.
type Search[P any] struct {
	*problem.Problem
	// EndsOnlyBound says that a bad end is no evidence itself. One that cannot be run then parts no suspects.
	EndsOnlyBound bool

	model      Model[P]
	confidence float64
	costs      Costs

	// ran and skips hold a node for each run, and for each test that was skipped.
	ran, skips []node
	answered   int
	skipped    []bool // by vertex
	// These are made when needed: belief anew after any answer, and evidence after a skip.
	belief   *Belief[P]
	evidence *Evidence
}

// NewSearch starts a search that stops at some confidence. Earlier holds a node for
// each run that the model knows of already; these are not counted as tests.
func NewSearch[P any](p *problem.Problem, model Model[P], confidence float64, earlier []node) *Search[P] {
	return &Search[P]{Problem: p, model: model, confidence: confidence, ran: slices.Clone(earlier), skipped: p.SkippedAtStart()}
}

// AddRun notes that the model has been given one more outcome of a vertex.
func (s *Search[P]) AddRun(vertex int) {
	s.ran, s.answered, s.belief = append(s.ran, s.NodeOf(vertex)), s.answered+1, nil
	if s.evidence != nil {
		s.evidence.add(s.NodeOf(vertex))
	}
}

// AddFailure notes a run that gave nothing, of a vertex that is still worth running.
func (s *Search[P]) AddFailure() { s.answered++ }

// AddSkip notes that a vertex could not be run.
func (s *Search[P]) AddSkip(vertex int) {
	s.skips, s.answered, s.belief = append(s.skips, s.NodeOf(vertex)), s.answered+1, nil
	s.skipped[vertex], s.evidence = true, nil
}

// Needs reports true of any vertex that can be run: every outcome helps.
func (s *Search[P]) Needs(vertex int) bool { return !s.skipped[vertex] }

// Ask proposes up to n vertices beside the open ones. One may appear several times.
func (s *Search[P]) Ask(n int, open []int) []int {
	if b := s.Belief(); b.Blocked || b.Done && !s.lingers() {
		return nil
	}
	random := rand.New(rand.NewPCG(s.Seed, uint64(s.answered)))
	return s.VerticesToTest(s.Belief().next(n, s.NodesOf(open), s.model, s.tariff(), random), s.skipped)
}

// Belief returns what the runs so far show.
func (s *Search[P]) Belief() *Belief[P] {
	if s.evidence == nil {
		s.evidence = newEvidence(s.space())
		for _, v := range s.ran {
			s.evidence.add(v)
		}
	}
	if s.belief == nil {
		s.belief = s.model.Believe(s.evidence)
	}
	return s.belief
}

func (s *Search[P]) space() Space {
	runnable := make([]bool, s.Len())
	for v := range node(s.Len()) {
		runnable[v] = s.VertexToTest(v, s.skipped) >= 0
	}
	space := Space{
		Order: s.Order, Prior: s.Prior, Runnable: runnable, Origins: s.Origins, Confidence: s.confidence,
		GoodEnds: s.NodesWith(problem.Good, s.Ends), BadEnds: s.NodesWith(problem.Bad, s.Ends),
	}
	if s.EndsOnlyBound {
		scope := space.Scope()
		space.BadEnds = slices.DeleteFunc(space.BadEnds, func(end node) bool {
			return !runnable[end] && slices.ContainsFunc(s.Children(end), func(child node) bool { return scope[child] })
		})
	}
	return space
}

// Reconsider has the belief formed anew, after a change to what only guides the choice.
func (s *Search[P]) Reconsider() { s.belief = nil }
