// Package gitsearch is the learner of a search of commits. To a search for a cut it adds
// what the repository can tell: how suspect each commit is, where a good one may be
// if none is known, and which commits lie behind a culprit that only moves a submodule.
//
// As a learner it does no I/O. [Search.Advance] reads the repository between answers,
// and keeps what it has read in a [schema.Readings].
package gitsearch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/schema"
)

// Learner is a search of one graph.
type Learner = interface {
	inquiry.Learner[cut.Question, cut.Verdict]
	Plan() cut.Plan
	Origins() []cut.Origin
	Result() cut.Result
}

// Fact is a test with its verdict.
type Fact = inquiry.Fact[cut.Question, cut.Verdict]

// Setup is all that a search starts from.
type Setup struct {
	Repo  gitrepo.Repo
	Graph *dag.Graph
	// Steps, if any, says that no good commit is known. Graph then holds just these.
	Steps   []schema.Step
	Options cut.Options
	// NewLearner returns the learner of a graph.
	NewLearner func(*dag.Graph, cut.Options) (Learner, error)
	// Readings is what earlier runs have read. Advance changes it, and then calls Save.
	Readings *schema.Readings
	Save     func() error
	// Weigh has commits weighed, with the text that Test returns as a hint.
	Weigh bool
	Test  func() string
	// Outside, if not empty, says why the search cannot go on inside a submodule.
	Outside string
	Notify  func(line string)
}

// Search is a Learner.
type Search struct {
	setup Setup
	told  []cut.Observation
	// outer is of the repository's own commits, and inner of the Readings' submodule, if it has one.
	outer, inner *stage
	// entered is that submodule, for the goroutines that check commits out.
	entered atomic.Pointer[schema.Submodule]
	// inGap says that outer is of the Readings' gap, and not of the steps alone.
	inGap bool
	// examined is the last culprit that was checked for submodules.
	examined string
	// trouble is why the gap cannot be read.
	trouble error
}

// New returns a search that has been told nothing.
func New(setup Setup) (s *Search, err error) {
	s = &Search{setup: setup}
	if s.outer, err = s.firstStage(); err != nil {
		return nil, err
	}
	if setup.Readings.Gap != nil {
		if _, err := s.gapStage(); err != nil {
			return nil, fmt.Errorf("damaged gap: %w", err)
		}
	}
	if setup.Readings.Submodule != nil {
		if s.inner, err = s.submoduleStage(); err != nil {
			return nil, fmt.Errorf("damaged submodule: %w", err)
		}
	}
	return s, nil
}

func (s *Search) firstStage() (*stage, error) {
	if s.setup.Steps != nil {
		return s.newStage(s.setup.Graph, s.setup.Options, nil)
	}
	return s.newStage(s.setup.Graph, s.setup.Options, &s.setup.Readings.Priors)
}

// Graph returns the commits of the repository itself that are being searched by now.
func (s *Search) Graph() *dag.Graph { return s.outer.graph }

// current returns the stage that asks the questions, unless the search is Stepping.
func (s *Search) current() *stage {
	if s.isInside() {
		return s.inner
	}
	return s.outer
}

// Ask implements inquiry.Learner.
func (s *Search) Ask(n int, open []cut.Question) []cut.Question {
	if s.Stepping() {
		wanted := slices.DeleteFunc(s.nextSteps(), func(question cut.Question) bool { return slices.Contains(open, question) })
		return wanted[:min(max(0, n), len(wanted))]
	}
	return s.current().Ask(n, slices.DeleteFunc(slices.Clone(open), func(q cut.Question) bool { return !s.current().has(q.Vertex) }))
}

// SetCosts implements inquiry.CostAware.
func (s *Search) SetCosts(costs inquiry.Costs[cut.Question]) {
	if learner, ok := s.current().Learner.(inquiry.CostAware[cut.Question]); ok {
		learner.SetCosts(costs)
	}
}

// Needs implements inquiry.Learner.
func (s *Search) Needs(question cut.Question) bool {
	if s.Stepping() {
		return slices.Contains(s.nextSteps(), question)
	}
	return s.current().has(question.Vertex) && s.current().Needs(question)
}

// Tell implements inquiry.Learner.
func (s *Search) Tell(question cut.Question, verdict cut.Verdict) (err error) {
	switch readings := s.setup.Readings; {
	case s.outer.has(question.Vertex):
		err = s.outer.Tell(question, verdict)
	case s.inner != nil && s.inner.has(question.Vertex):
		err = s.inner.Tell(question, verdict)
	case readings.Gap == nil && readings.Submodule == nil:
		err = fmt.Errorf("%q is not among the commits being searched", question.Vertex)
	case verdict != cut.Good && verdict != cut.Bad && verdict != cut.Skip:
		err = fmt.Errorf("%q is no verdict", verdict)
	default: // it is of a gap or a submodule that the search has left since, after an undo, and may come back to
	}
	if err != nil {
		return err
	}
	s.told = append(s.told, cut.Observation{Vertex: question.Vertex, Verdict: verdict})
	return s.enterKnownGap()
}

// Reset implements inquiry.Learner.
func (s *Search) Reset() {
	s.told, s.trouble = nil, nil
	if s.inGap {
		s.outer, _ = s.firstStage() // New has built the same
		s.inGap = false
	}
	if s.outer.Reset(); s.inner != nil {
		s.inner.Reset()
	}
}

// Progress implements inquiry.Learner.
func (s *Search) Progress() inquiry.Progress {
	progress := s.current().Progress()
	progress.Answered = len(s.told)
	switch {
	case s.isInside():
		progress.Status = s.statusInside()
	case s.Stepping():
		progress.Status, progress.Remaining = inquiry.Stopped, inquiry.Unbounded
	}
	return progress
}

// Plan is of the stage that the search starts in.
func (s *Search) Plan() cut.Plan { return s.outer.Plan() }

// Origins returns those among the commits of the repository itself.
func (s *Search) Origins() []cut.Origin {
	if s.Stepping() {
		return nil
	}
	return s.outer.Origins()
}

// Result is about the commits of the repository itself, but counts every test.
func (s *Search) Result() cut.Result {
	result := s.outer.Result()
	if s.Stepping() {
		result = s.whileStepping(result)
	}
	result.Tests, result.Skipped = len(s.told), 0
	for _, seen := range s.told {
		if seen.Verdict == cut.Skip {
			result.Skipped++
		}
	}
	if s.isInside() {
		result.Status = s.statusInside()
		if inner := s.inner.Result().WorstCase; inner != nil && result.WorstCase != nil {
			result.WorstCase = new(*result.WorstCase + *inner)
		}
	}
	return result
}

// Advance reads from the repository whatever the answers so far call for. Call it before the
// first question, and after each fact that is told or, with nil, taken back.
func (s *Search) Advance(ctx context.Context, told *Fact) error {
	changed := s.hear(told)
	var err error
	for _, step := range []func(context.Context) (bool, error){s.readGap, s.readSubmodule, s.weigh} {
		if err == nil {
			var did bool
			did, err = step(ctx)
			changed = changed || did
		}
	}
	if changed {
		err = errors.Join(err, s.setup.Save())
	}
	return err
}

func (s *Search) say(format string, args ...any) { s.setup.Notify(fmt.Sprintf(format, args...)) }
