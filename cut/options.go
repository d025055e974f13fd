package cut

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/dag"
)

// Weight says what is known of a vertex beforehand. A zero field means 1, as
// for a vertex without a Weight.
type Weight struct {
	Vertex string `json:"vertex"`
	// Prior is how likely the vertex is to be an origin, relative to others.
	Prior float64 `json:"prior,omitempty"`
	// Cost is what a test of it costs, in any unit.
	Cost float64 `json:"cost,omitempty"`
}

// Strategy names a way of choosing the next test.
type Strategy string

// The strategies. All are exact, and all keep the worst case that they promise.
const (
	// Auto asks what is most informative.
	Auto Strategy = "auto"
	// Chains runs a binary search on each chain in turn (section 3.2).
	Chains Strategy = "chains"
	// Edges finds one cut edge after another, on shortest paths (section 5).
	Edges Strategy = "edges"
)

// maxJobs is the most tests that a search plans to run at once.
const maxJobs = 1024

// Options are a search's settings. The zero value finds every origin with the
// Auto strategy.
type Options struct {
	// Good and Bad name the ends: vertices whose state is known.
	Good []string
	Bad  []string
	// Verify has the ends tested before the search relies on them.
	Verify bool
	// LazyGood, with Verify, lets a pass elsewhere stand for the test of a good end. That
	// is then run only if the first few tests all fail, or if the result rests on the end.
	// LazyBad does the same for the bad ends. Only [Search] heeds them.
	LazyGood, LazyBad bool
	// Presumed holds further ends, which are tested first even without Verify.
	// One that cannot be tested is left undecided.
	Presumed []Observation
	// Fix looks for where a fault ends instead: what flows downstream is then
	// being good, and an origin is a good vertex with no good one upstream.
	Fix bool
	// Known holds earlier results. They are not repeated and not counted.
	Known []Observation
	// Untestable names vertices that carry a fault but are never asked about.
	Untestable []string
	// Weights makes Auto lower the expected cost rather than the count.
	Weights []Weight
	// Priors, if not nil, holds by vertex number a positive guess at how likely each is to be
	// an origin. It multiplies those of Weights, but only changes the order of Auto's tests,
	// and raises the worst case by at most three, however wrong it is.
	Priors []float64
	// Origins, if positive, ends the search once that many are found.
	Origins  int
	Strategy Strategy
	// Jobs is how many tests run at once. More than one raises the worst case.
	Jobs int
	Seed uint64
	// Carried is how many of the first facts were gathered under other
	// settings. The worst case is promised anew once they have been told.
	Carried int
}

// check is of the options that do not depend on the graph.
func (o Options) check() error {
	switch {
	case !o.auto() && o.Strategy != Chains && o.Strategy != Edges:
		return fmt.Errorf("unknown strategy %q; use auto, chains or edges", o.Strategy)
	case o.Origins < 0:
		return fmt.Errorf("cannot look for %d origins", o.Origins)
	case o.Jobs < 0 || o.Jobs > maxJobs:
		return fmt.Errorf("jobs must be from 1 to %d, not %d", maxJobs, o.Jobs)
	}
	return nil
}

func (o Options) auto() bool { return o.Strategy == "" || o.Strategy == Auto }

// plain reports whether the options ask for every origin of a fault, with no
// strategy or weights.
func (o Options) plain() bool { return o.Origins == 0 && !o.Fix && o.auto() && len(o.Weights) == 0 }

// newProblem checks the options, and looks up their names.
func newProblem(graph *dag.Graph, o Options) (*problem.Problem, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if graph == nil || graph.Len() == 0 {
		return nil, errors.New("the graph has no vertices")
	}
	s := problem.Settings{Verify: o.Verify, Fix: o.Fix, Origins: o.Origins, Jobs: max(1, o.Jobs), Seed: o.Seed, Carried: o.Carried}
	for i, end := range slices.Concat(o.Presumed, observed(o.Good, Good), observed(o.Bad, Bad)) {
		fact, err := factOf(graph, &s, end.Vertex, end.Verdict)
		if err != nil {
			return nil, err
		}
		if fact.Given = true; !slices.Contains(s.Ends, fact) {
			s.Ends = append(s.Ends, fact)
		}
		if i < len(o.Presumed) {
			s.Presumed = append(s.Presumed, fact.Vertex)
		}
	}
	for _, earlier := range slices.Concat(o.Known, observed(o.Untestable, Skip)) {
		fact, err := factOf(graph, &s, earlier.Vertex, earlier.Verdict)
		if err != nil {
			return nil, err
		}
		if fact.Given = true; fact.Skipped() {
			s.Untestable = append(s.Untestable, fact.Vertex)
		} else {
			s.Known = append(s.Known, fact)
		}
	}
	var err error
	if s.VertexPrior, s.VertexCost, err = byVertex(graph, o.Weights); err != nil {
		return nil, err
	}
	for label, lazy := range []bool{problem.Good: o.LazyGood, problem.Bad: o.LazyBad} {
		if lazy {
			s.Lazy = append(s.Lazy, s.Turn(problem.Label(label)))
		}
	}
	s.Guided = o.Priors != nil
	p := problem.New(graph, s)
	if s.Guided {
		err = guide(p, o.Priors)
	}
	return p, err
}

// guide checks priors, and has a problem follow them.
func guide(p *problem.Problem, priors []float64) error {
	switch {
	case !p.Guided:
		return errors.New("the search was started without priors, so its worst case has no room for any")
	case len(priors) != p.Graph.Len():
		return fmt.Errorf("there are %d priors for %d vertices", len(priors), p.Graph.Len())
	}
	if at := slices.IndexFunc(priors, func(prior float64) bool { return !(prior >= 1e-100 && prior <= 1e100) }); at >= 0 {
		return fmt.Errorf("vertex %q: %v is not a prior; use a positive number", p.Graph.Name(at), priors[at])
	}
	p.Guide(priors)
	return nil
}

func observed(names []string, verdict Verdict) []Observation {
	observations := make([]Observation, len(names))
	for i, name := range names {
		observations[i] = Observation{Vertex: name, Verdict: verdict}
	}
	return observations
}

// byVertex returns every vertex's prior and cost, or nil if there are no weights.
func byVertex(graph *dag.Graph, weights []Weight) (prior, cost []float64, err error) {
	if len(weights) == 0 {
		return nil, nil, nil
	}
	prior = slices.Repeat([]float64{1}, graph.Len())
	cost = slices.Clone(prior)
	for _, weight := range weights {
		vertex, err := graph.Find(weight.Vertex)
		if err != nil {
			return nil, nil, err
		}
		for _, value := range []float64{weight.Prior, weight.Cost} {
			if !(value >= 0 && value <= 1e100) {
				return nil, nil, fmt.Errorf("vertex %q: %v is not a weight; use a positive number", weight.Vertex, value)
			}
		}
		prior[vertex], cost[vertex] = cmp.Or(weight.Prior, prior[vertex]), cmp.Or(weight.Cost, cost[vertex])
	}
	return prior, cost, nil
}
