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
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Settings are a cut.Measure that has been checked, with its defaults filled in.
type Settings struct {
	// Confidence is left to the evidence.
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
	return &Search{Search: posterior.NewSearch(p, m, confidence, nil), model: m, confidence: confidence, credit: map[int]bool{}}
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

// model is the [posterior.Model] of a measurement. Its parameter is the size of a step, in standard deviations.
type model struct {
	posterior.Binary
	Settings
	problem *problem.Problem
	runs    []run
	// judged belongs to the last belief, and is nil before any run. obstacle says why that belief is blocked.
	judged   *judgement
	obstacle string
}

// Believe implements [posterior.Model].
func (m *model) Believe(e *posterior.Evidence) *posterior.Belief[float64] {
	baseline := baselineOf(e)
	o := posterior.Opinion[float64]{Checks: m.unmeasuredEnds(e, baseline)}
	if m.judged, m.obstacle = nil, ""; len(m.runs) == 0 || baseline == poset.None {
		o.Mass, o.Params = make([]float64, e.Len()), assumedSize
		for v := range o.Mass {
			_, o.Mass[v] = e.ClassOf(node(v))
		}
		if o.Blocked = baseline == poset.None; o.Blocked {
			m.obstacle = "no vertex could be measured"
		}
		return posterior.Hold(e, o)
	}
	j := judge(analyse(e, m.Settings, m.runs, baseline))
	c := newContest(j, m.problem.Likely)
	o.Confidence, o.Mass, o.Params, o.Worth, o.Alternatives = j.confidence, c.mass(), c.size, c.worth, c.alternatives()
	if len(o.Checks) == 0 && j.confidence >= e.Confidence {
		o.Checks = j.checks()
		o.Done = len(o.Checks) == 0
	}
	m.judged, m.obstacle = j, j.obstacle(o.Done, len(m.runs))
	o.Blocked, o.Clears = m.obstacle != "", j.exhaustive && (len(j.suspects) > 0 || j.shape() == Unchanged)
	for _, f := range j.suspects {
		f.suspect.Sure = f.suspect.Confidence >= e.Confidence && j.isShown(f) && !(o.Done && o.Blocked)
		o.Suspects = append(o.Suspects, f.suspect)
	}
	return posterior.Hold(e, o)
}

// unmeasuredEnds returns the baseline and the bad ends, as far as they have yet to be run.
func (m *model) unmeasuredEnds(e *posterior.Evidence, baseline node) []node {
	ends := append([]node{baseline}, e.BadEnds...)
	if len(e.Last) == 1 && e.Last[0] != baseline && !slices.Contains(ends, e.Last[0]) {
		ends = append(ends, e.Last[0])
	}
	return slices.DeleteFunc(ends, func(v node) bool {
		return v == poset.None || !e.Testable(v) || slices.ContainsFunc(m.runs, func(r run) bool { return r.node == v })
	})
}

// baselineOf returns the node that others are compared with: a good end, or else the first that can be run.
func baselineOf(e *posterior.Evidence) node {
	for _, v := range slices.Concat(e.GoodEnds, e.First) {
		if e.Testable(v) {
			return v
		}
	}
	return poset.None
}

// obstacle says why the search cannot meet its goal, or is "".
func (j *judgement) obstacle(done bool, runs int) string {
	switch {
	case !done && runs >= MostRuns:
		return "the noise is too great for a change of this size"
	case !done:
	case len(j.suspects) == 1 && j.ClearsNothing(j.suspects[0].suspect.Nodes):
		return "nothing between the ends could be measured"
	case len(j.suspects) > 0:
	case slices.ContainsFunc(slices.Concat(j.GoodEnds, j.BadEnds), func(v node) bool { return !j.Runnable[v] }) && len(j.Above)+len(j.Below) > 0:
		return "an end could not be measured, and the change may be beside it"
	}
	return ""
}
