package schema

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
)

// Graph is the graph of a search for a cut, under "graph" in its problem.
type Graph struct {
	Vertices []string `json:"vertices"`
	// Edges holds pairs of places in Vertices, from upstream to downstream.
	Edges [][2]int32 `json:"edges"`
}

// GraphOf returns the record of a graph.
func GraphOf(graph *dag.Graph) Graph {
	record := Graph{Vertices: make([]string, graph.Len()), Edges: make([][2]int32, 0, graph.EdgeCount())}
	for v := range record.Vertices {
		record.Vertices[v] = graph.Name(v)
	}
	for from, to := range graph.Edges() {
		record.Edges = append(record.Edges, [2]int32{int32(from), int32(to)})
	}
	return record
}

// Build returns the graph that a record describes.
func (g Graph) Build() (*dag.Graph, error) {
	var builder dag.Builder
	for v, name := range g.Vertices {
		if builder.Vertex(name) != v && builder.Err() == nil {
			return nil, fmt.Errorf("vertex %q is listed twice", name)
		}
	}
	for _, edge := range g.Edges {
		builder.Link(int(edge[0]), int(edge[1]))
	}
	return builder.Graph()
}

// Equal reports whether two records have the same vertices and edges, in the same order.
func (g Graph) Equal(other Graph) bool {
	return slices.Equal(g.Vertices, other.Vertices) && slices.Equal(g.Edges, other.Edges)
}

// CutSettings is the part of a line of settings that a search for a cut adds.
type CutSettings struct {
	Cut Cut `json:"cut,omitzero"`
}

// Cut holds the settings of a search for a cut. What flags name in files is kept
// here itself, so that a journal needs no other file.
type Cut struct {
	Good       []string `json:"good,omitempty"`
	Bad        []string `json:"bad,omitempty"`
	Untestable []string `json:"untestable,omitempty"`
	Known      []Known  `json:"known,omitempty"`
	Weights    []Weight `json:"weights,omitempty"`
	// Origins is how many to find, or 0 for all.
	Origins  int  `json:"origins,omitempty"`
	NoVerify bool `json:"no_verify,omitempty"`
	// Verify says that the ends are tested: a command answers, and may check them.
	Verify bool  `json:"verify,omitempty"`
	Flaky  bool  `json:"flaky,omitempty"`
	Noise  Noise `json:"noise,omitzero"`
	// Priors says that the search guesses how suspect each vertex is.
	Priors bool `json:"priors,omitempty"`
	// Arity is the most vertices in a question, with hidden contexts.
	Arity int `json:"arity,omitempty"`
	// Shape is "cut", "window" or empty.
	Shape string `json:"shape,omitempty"`
	// EachTest goes with KindEachTest. Results holds the patterns of the files that a run writes.
	EachTest bool     `json:"each_test,omitempty"`
	Results  []string `json:"results,omitempty"`
	// Measure goes with KindMeasure, whose confidence is in Noise.
	Measure Measure `json:"measure,omitzero"`
}

// Measure is what a search on numbers measures, and what change it looks for.
type Measure struct {
	// What is "time", "memory" or "output", and Pick the pattern for the last. Neither changes in a search.
	What string `json:"what"`
	Pick string `json:"pick,omitempty"`
	// Unit is that of the numbers that a command prints, or a person types. It is nil until the first has shown it.
	Unit *string `json:"unit,omitempty"`
	// Smallest is as the user wrote it, such as "2%".
	Smallest string `json:"smallest,omitempty"`
	// Worse is "higher", "lower" or empty.
	Worse   string `json:"worse,omitempty"`
	Warmups int    `json:"warmups,omitempty"`
}

// What can be measured.
const (
	MeasureTime   = "time"
	MeasureMemory = "memory"
	MeasureOutput = "output"
)

// Known is an earlier result.
type Known struct {
	Vertex string `json:"vertex"`
	// Verdict is "good", "bad" or "skip".
	Verdict string `json:"verdict"`
}

// KnownOf returns the record of an observation.
func KnownOf(seen cut.Observation) Known { return Known{seen.Vertex, string(seen.Verdict)} }

// Weight is how suspect a vertex is, and how dear to test.
type Weight struct {
	Vertex string  `json:"vertex"`
	Prior  float64 `json:"prior,omitempty"`
	Cost   float64 `json:"cost,omitempty"`
}

// Noise is what the user said of a flaky test.
type Noise struct {
	Confidence float64  `json:"confidence,omitempty"`
	MissRate   *float64 `json:"miss_rate,omitempty"`
	FalseRate  *float64 `json:"false_rate,omitempty"`
}

// Options returns what the settings tell a learner of cuts.
func (c Cut) Options(s Settings) cut.Options {
	options := cut.Options{
		Good: c.Good, Bad: c.Bad, Verify: c.Verify, Untestable: c.Untestable, Origins: c.Origins,
		Strategy: cut.Strategy(s.Strategy), Jobs: s.Jobs, Seed: s.Seed, Carried: s.Carried,
		// A pattern already says what the failure is.
		LazyGood: true, LazyBad: s.Command.FailsWith != "",
	}
	for _, known := range c.Known {
		options.Known = append(options.Known, cut.Observation{Vertex: known.Vertex, Verdict: cut.Verdict(known.Verdict)})
	}
	for _, weight := range c.Weights {
		options.Weights = append(options.Weights, cut.Weight{Vertex: weight.Vertex, Prior: weight.Prior, Cost: weight.Cost})
	}
	return options
}

// Options returns what the record tells the search with a flaky test.
func (n Noise) Options() cut.Noise {
	return cut.Noise{Confidence: n.Confidence, MissRate: n.MissRate, FalseRate: n.FalseRate}
}
