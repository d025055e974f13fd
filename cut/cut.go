// Package cut finds where a fault enters a graph, in few tests.
//
// A fault flows along the edges, so everything downstream of a bad vertex is
// bad and everything upstream of a good one is good: the good vertices form a
// directed cut (Gärtner and Garriga, "The Cost of Learning Directed Cuts",
// ECML 2007). An origin is a bad vertex with no bad vertex upstream. A loop
// counts as one vertex.
//
// [New] starts a search and [Search.Plan] says what it will cost. [NewFlakySearch] is
// for a test that errs, [NewMeasuredSearch] for one that gives a noisy number,
// [NewWindowSearch] for a fault that is later mended, and [NewContextsSearch] for one
// that depends on something unseen. [Fit] and [NewPredictor] take verdicts that others
// chose. The learners do no I/O; package inquiry runs them.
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
