package cut

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/sonde/sonde/cut/internal/measured"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// Reading is what one run of a vertex measures. In JSON it is a number, or "skip".
type Reading struct {
	Value float64
	// Skipped says that the run gave no number.
	Skipped bool
}

// MarshalJSON implements json.Marshaler.
func (r Reading) MarshalJSON() ([]byte, error) {
	if r.Skipped {
		return json.Marshal(Skip)
	}
	return json.Marshal(r.Value)
}

// UnmarshalJSON implements json.Unmarshaler.
func (r *Reading) UnmarshalJSON(data []byte) error {
	var value *float64
	switch {
	case string(data) == `"skip"`:
		*r = Reading{Skipped: true}
	case json.Unmarshal(data, &value) == nil && value != nil:
		*r = Reading{Value: *value}
	default:
		return fmt.Errorf(`%.40s is neither a number nor "skip"`, data)
	}
	return nil
}

// Direction is the way in which a number changes.
type Direction string

// The directions.
const (
	Higher Direction = "higher"
	Lower  Direction = "lower"
)

// Measure says what change in a number is sought. The zero value takes either direction, 2% and 0.95.
type Measure struct {
	// Confidence is how sure a search must be to stop.
	Confidence float64
	// SmallestShare is the least change that matters, as a share of the level before it or, if some
	// number is not positive, of the good end's. SmallestAmount gives it in the number's own unit instead.
	SmallestShare, SmallestAmount float64
	// Worse is the direction of a fault. If it is empty, the ends show it.
	Worse Direction
}

const defaultSmallestShare = 0.02

// mostSinks bounds a search that must run every sink, since choosing a run takes time that grows with the cube of the vertices run.
const mostSinks = 300

// largestReading keeps sums of readings finite.
const largestReading = 1e100

func (m Measure) settings(fix bool) (s measured.Settings, err error) {
	s.Smallest = measured.Smallest{Share: m.SmallestShare, Amount: m.SmallestAmount}
	switch {
	case m.SmallestShare != 0 && m.SmallestAmount != 0:
		return s, errors.New("give the smallest change as a share or as an amount, not both")
	case !(m.SmallestShare+m.SmallestAmount >= 0 && m.SmallestShare+m.SmallestAmount <= largestReading):
		return s, errors.New("the smallest change must be a positive number")
	case m.SmallestShare+m.SmallestAmount == 0:
		s.Smallest.Share = defaultSmallestShare
	}
	switch {
	case m.Worse == "":
	case m.Worse != Higher && m.Worse != Lower:
		return s, fmt.Errorf("%q is not a direction; use higher or lower", string(m.Worse))
	case (m.Worse == Higher) != fix:
		s.Worse = 1
	default:
		s.Worse = -1
	}
	return s, nil
}

// MeasuredSearch finds the vertices at which a noisy number steps up or down, such as
// the commit that made a program slower. It learns the levels and the noise as it goes, may run
// a vertex many times, and stops when it is sure enough. It is an [inquiry.Learner].
//
// Steps add up, so here an origin may lie below another. Tell it the runs in the order in which
// they were made: it allows for a machine whose speed drifts.
type MeasuredSearch struct{ s *measured.Search }

// NewMeasuredSearch starts a search. Levels are compared with that of the worst good end, or
// else of the graph's best source. The strategy must be Auto, and Options.Known may hold only skips.
func NewMeasuredSearch(graph *dag.Graph, options Options, measure Measure) (*MeasuredSearch, error) {
	noise, err := Noise{Confidence: measure.Confidence}.withDefaults()
	if err != nil {
		return nil, err
	}
	settings, err := measure.settings(options.Fix)
	if err != nil {
		return nil, err
	}
	p, err := newNoisyProblem(graph, options)
	if err != nil {
		return nil, err
	}
	sources := p.Select(func(v int32) bool { return len(p.Parents(v)) == 0 })
	sinks := p.Select(func(v int32) bool { return len(p.Children(v)) == 0 })
	switch {
	case len(sinks) > mostSinks && (p.Origins != 1 || len(p.NodesWith(problem.Bad, p.Ends)) == 0):
		return nil, fmt.Errorf("each of the graph's %d last vertices would have to be measured, and the limit is %d; "+
			"give one that shows the change as --bad, with --origins 1", len(sinks), mostSinks)
	case len(p.Known) > 0:
		return nil, errors.New("a verdict of good or bad says nothing of a measured number")
	case len(sources) > 1 && settings.Worse == 0 && len(p.NodesWith(problem.Good, p.Ends)) == 0:
		return nil, errors.New("the graph has several sources, so a rise below one looks like a fall below another; give --worse or --good")
	}
	return &MeasuredSearch{measured.New(p, settings, noise.Confidence)}, nil
}

// Ask proposes the runs that tell most. One vertex may appear several times.
func (m *MeasuredSearch) Ask(n int, open []Question) []Question {
	return ask(m.s.Problem, m.s.Ask, n, open)
}

// SetCosts is as for [FlakySearch].
func (m *MeasuredSearch) SetCosts(costs inquiry.Costs[Question]) {
	m.s.SetCosts(costsOf(m.s.Graph, costs))
}

// Tell adds a reading. A skip ends the runs of a vertex, unless the one before gave a number.
func (m *MeasuredSearch) Tell(question Question, reading Reading) error {
	vertex, err := m.s.Graph.Find(question.Vertex)
	switch {
	case err != nil:
		return err
	case reading.Skipped:
		m.s.Skip(vertex)
	case !(math.Abs(reading.Value) <= largestReading):
		return fmt.Errorf("%v is not a measurement; use a number within ±%g", reading.Value, largestReading)
	default:
		m.s.Tell(vertex, reading.Value)
	}
	return nil
}

// Needs reports true of any vertex that can be run: every reading helps.
func (m *MeasuredSearch) Needs(question Question) bool {
	return needs(m.s.Problem, m.s.Needs, question)
}

// Progress counts as decided the vertices that are all but ruled out as the origin being pursued.
func (m *MeasuredSearch) Progress() inquiry.Progress { return m.s.Progress() }

// Reset forgets every reading that was told.
func (m *MeasuredSearch) Reset() { m.s = m.s.Restarted() }

// Plan is as for [FlakySearch].
func (m *MeasuredSearch) Plan() Plan { return noisyPlan(m.s.Problem) }

// Origins returns the origins that have reached the confidence asked for.
func (m *MeasuredSearch) Origins() []Origin { return m.sized(m.s.Found()) }

// Result returns what is believed now. Its lists of vertices follow from the
// origins that it reports, and are as sure as those.
func (m *MeasuredSearch) Result() Result {
	result := resultOf(m.s.Problem, m.s.Report())
	result.Origins, result.Levels = m.Origins(), m.levels()
	return result
}

// Simulate runs the search from its start against one step at a random place, and returns the
// mean cost. Noise is a run's standard deviation, as a share of the step; 0 is an exact number.
func (m *MeasuredSearch) Simulate(noise float64, runs int) Typical {
	p, typical := m.s.Problem, Typical{Origins: 1, Runs: runs}
	random := rand.New(rand.NewPCG(p.Seed, 1))
	level, step := m.s.Example()
	for range runs {
		s, isBad := m.s.Restarted(), p.Plant(1, random)
		for round := s.Ask(p.Jobs, nil); len(round) > 0; round = s.Ask(p.Jobs, nil) {
			typical.Rounds++
			for _, vertex := range round {
				value := level + noise*step*random.NormFloat64()
				if isBad[p.NodeOf(vertex)] {
					value += step
				}
				s.Tell(vertex, value)
				typical.Tests, typical.Cost = typical.Tests+1, typical.Cost+p.Cost[p.NodeOf(vertex)]
			}
		}
	}
	return typical.averaged()
}
