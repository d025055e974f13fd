package cut

import (
	"errors"

	"github.com/sonde/sonde/cut/internal/window"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// WindowSearch finds where a fault enters and where it ends. Above and below a
// bad vertex it is a binary search. Any other vertex could be a window by itself,
// so it needs a test of its own. It is an [inquiry.Learner].
type WindowSearch struct{ s *window.Search }

// NewWindowSearch starts a search. It finds the whole window, by its own strategy.
func NewWindowSearch(graph *dag.Graph, options Options) (*WindowSearch, error) {
	p, err := newProblem(graph, options)
	if err != nil {
		return nil, err
	}
	if !options.plain() {
		return nil, errors.New("a search for a window finds all of it, by its own strategy and without weights")
	}
	s := window.New(p)
	if s.Conflict() != nil {
		return nil, conflictOf(p, s.Conflict())
	}
	return &WindowSearch{s}, nil
}

// Ask proposes the middles of the longest stretches that are not being tested.
func (s *WindowSearch) Ask(n int, open []Question) []Question {
	return ask(s.s.Problem, s.s.Ask, n, open)
}

// Tell adds a verdict.
func (s *WindowSearch) Tell(question Question, verdict Verdict) error {
	return tell(s.s.Problem, s.s.Tell, question, verdict)
}

// Needs reports whether a test's verdict is still unknown.
func (s *WindowSearch) Needs(question Question) bool { return needs(s.s.Problem, s.s.Needs, question) }

// Progress counts a loop as one vertex.
func (s *WindowSearch) Progress() inquiry.Progress { return s.s.Progress() }

// Reset forgets every verdict that was told.
func (s *WindowSearch) Reset() { s.s.Reset() }

// Plan returns the search's cost as it stood before the first fact.
func (s *WindowSearch) Plan() Plan { return Plan(s.s.Plan()) }

// Origins returns the places where the fault is known to enter.
func (s *WindowSearch) Origins() []Origin { return originsOf(s.s.Problem, s.s.Found()) }

// Result returns what is known now.
func (s *WindowSearch) Result() Result {
	result := resultOf(s.s.Problem, s.s.Report())
	if result.Conflict != nil {
		return result
	}
	proven, suspects := s.s.Mends()
	result.MendedBy = s.s.Names(proven...)
	for _, among := range suspects {
		result.MendedAmong = append(result.MendedAmong, s.s.Names(among...))
	}
	return result
}
