// Package cut finds where a fault enters a graph, in few tests.
//
// A fault flows along the edges, so everything downstream of a bad vertex is
// bad and everything upstream of a good one is good: the good vertices form a
// directed cut (Gärtner and Garriga, "The Cost of Learning Directed Cuts",
// ECML 2007). An origin is a bad vertex with no bad vertex upstream. A loop
// counts as one vertex.
//
// [New] starts a search and [Search.Plan] says what it will cost. The learners
// do no I/O; package inquiry runs them.
package cut

import (
	"fmt"
	"slices"
	"strings"
)

// Verdict is what a test says of a vertex.
type Verdict string

// The verdicts.
const (
	Good Verdict = "good"
	Bad  Verdict = "bad"
	Skip Verdict = "skip" // the vertex cannot be tested
)

func (v Verdict) check() error {
	if v != Good && v != Bad && v != Skip {
		return fmt.Errorf("%q is not a verdict; use good, bad or skip", string(v))
	}
	return nil
}

// Question asks for a test of one vertex.
type Question struct {
	Vertex string `json:"vertex"`
}

// String returns the vertex's name.
func (q Question) String() string { return q.Vertex }

// Observation is a vertex with its verdict.
type Observation struct {
	Vertex  string  `json:"vertex"`
	Verdict Verdict `json:"verdict"`
	// Given marks, in a result, what the options stated and no test showed.
	Given bool `json:"given,omitempty"`
}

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

// withDefaults checks the options that do not depend on the graph.
func (o Options) withDefaults() (Options, error) {
	if o.Strategy == "" {
		o.Strategy = Auto
	}
	switch {
	case !slices.Contains([]Strategy{Auto, Chains, Edges}, o.Strategy):
		return o, fmt.Errorf("unknown strategy %q; use auto, chains or edges", o.Strategy)
	case o.Origins < 0:
		return o, fmt.Errorf("cannot look for %d origins", o.Origins)
	case o.Jobs < 0 || o.Jobs > maxJobs:
		return o, fmt.Errorf("jobs must be from 1 to %d, not %d", maxJobs, o.Jobs)
	}
	o.Jobs = max(1, o.Jobs)
	return o, nil
}

// Conflict is two observations that no cut fits: a bad vertex upstream of a
// good one (the reverse, with Options.Fix), or one vertex with both verdicts.
type Conflict struct {
	Bad  Observation `json:"bad"`
	Good Observation `json:"good"`
	// Again is set for a window: a bad vertex downstream of the good one.
	Again *Observation `json:"again,omitempty"`
	// Path leads downstream from the one to the other.
	Path []string `json:"path"`
}

// Error describes the conflict, shortening a long path.
func (c *Conflict) Error() string {
	state := func(o Observation) string {
		if o.Given {
			return "is given as " + string(o.Verdict)
		}
		return "tested " + string(o.Verdict)
	}
	if len(c.Path) == 1 {
		return fmt.Sprintf("%q %s, and also %s", c.Bad.Vertex, state(c.Bad), state(c.Good))
	}
	above, below, path := c.Bad, c.Good, c.Path
	if len(path) > 0 && path[0] == below.Vertex {
		above, below = below, above
	}
	if len(path) > 9 {
		path = slices.Concat(path[:4], []string{fmt.Sprintf("(%d more)", len(path)-8)}, path[len(path)-4:])
	}
	text := fmt.Sprintf("%q %s, but %q is downstream of it and %s (%s)",
		above.Vertex, state(above), below.Vertex, state(below), strings.Join(path, " -> "))
	if c.Again != nil {
		text += fmt.Sprintf(", and %q further down %s", c.Again.Vertex, state(*c.Again))
	}
	return text
}
