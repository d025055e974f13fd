// Package measured finds where a noisy number steps up or down. It is package posterior's
// model for measurements.
//
// A node's level is the sum of the changes at and above it. A change is a step at one node, or a
// ramp over many. Round the level there is Gaussian noise, with outliers, a drift from run to run,
// and small changes at every node. Sizes and the noise's variance are integrated out exactly, and
// the rest over a few kinds of noise and the likely sets of outliers.
package measured

import (
	"cmp"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Settings are a cut.Measure that has been checked, with its defaults filled in.
type Settings struct {
	Smallest Smallest
	// Worse is 1 to look for a rise, -1 for a fall, and 0 for whichever the ends show.
	Worse float64
}

// Smallest is the least change that matters: a share of the baseline, or an amount.
type Smallest struct{ Share, Amount float64 }

// Search is one search. Its methods are those of cut.MeasuredSearch, by vertex number.
type Search struct {
	*posterior.Search[float64]
	model      *model
	confidence float64
	// credit holds, by vertex, whether its latest run gave a number.
	credit   map[int]bool
	failures int
}

// New starts a search.
func New(p *problem.Problem, settings Settings, confidence float64) *Search {
	m := &model{Settings: settings, problem: p}
	s := &Search{Search: posterior.NewSearch(p, m, confidence, nil), model: m, confidence: confidence, credit: map[int]bool{}}
	s.EndsOnlyBound = true
	return s
}

// Restarted returns the same search with no fact told.
func (s *Search) Restarted() *Search { return New(s.Problem, s.model.Settings, s.confidence) }

// Example returns a level, and a step from it that the search is looking for: twice the smallest.
func (s *Search) Example() (level, step float64) {
	smallest := s.model.Smallest
	level = max(1, 100*smallest.Amount)
	return level, cmp.Or(s.model.Worse, 1) * 2 * max(smallest.Amount, smallest.Share*level)
}

// Tell adds a measurement.
func (s *Search) Tell(vertex int, value float64) {
	s.model.runs, s.credit[vertex] = append(s.model.runs, run{s.NodeOf(vertex), value}), true
	s.AddRun(vertex)
}

// Skip adds a run that gave no number. A vertex that has given one before gets another chance.
func (s *Search) Skip(vertex int) {
	if s.credit[vertex] {
		s.credit[vertex] = false
		s.failures++
		s.AddFailure()
		return
	}
	s.AddSkip(vertex)
}
