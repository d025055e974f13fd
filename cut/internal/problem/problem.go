// Package problem is the vocabulary that the algorithms of package cut share: a
// graph with what is given about it, the facts that tests add, and what a search
// reports. All of it is by number, and names are left to package cut.
//
// A vertex is one of the user's graph. A node is a vertex or a whole loop.
package problem

import (
	"math"
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Settings are a search's options, checked and by vertex number.
type Settings struct {
	// Ends are the facts that a search starts from, and Known earlier results.
	// Known holds no skip.
	Ends, Known []Fact
	// Verify has every end tested. Presumed lists those that are tested anyway.
	Verify   bool
	Presumed []int
	// Lazy lists the labels whose ends are verified only if the other tests leave a doubt.
	Lazy []Label
	// Untestable lists the vertices that are never asked about.
	Untestable []int
	// VertexPrior and VertexCost are by vertex. Both are nil without weights.
	VertexPrior, VertexCost []float64
	// Guided says that there are priors which only choose among tests; see [Problem.Guide].
	Guided bool
	// Fix says that facts are turned round.
	Fix bool
	// Origins is how many are wanted, or 0 for all.
	Origins int
	// Jobs is at least 1.
	Jobs int
	Seed uint64
	// Carried is the number of facts after which the worst case is promised anew.
	Carried int
}

// Problem is a graph with its loops contracted, and a search's settings. No
// algorithm changes it.
type Problem struct {
	*poset.Condensed
	Settings
	// Prior and Cost are by node.
	Prior, Cost []float64
	// Likely is Prior times the guiding priors. It may change between facts, so
	// no conclusion and no promise may rest on it.
	Likely []float64
}

// New returns the problem. A loop is as suspect as its most suspect member, and
// as dear as its cheapest.
func New(graph *dag.Graph, settings Settings) *Problem {
	p := &Problem{Condensed: poset.Condense(graph), Settings: settings}
	p.Prior = slices.Repeat([]float64{1}, p.Len())
	p.Cost, p.Likely = slices.Clone(p.Prior), p.Prior
	if !p.Weighted() {
		return p
	}
	for v := range node(p.Len()) {
		p.Prior[v], p.Cost[v] = 0, math.MaxFloat64
		for _, vertex := range p.Members(v) {
			p.Prior[v], p.Cost[v] = max(p.Prior[v], p.VertexPrior[vertex]), min(p.Cost[v], p.VertexCost[vertex])
		}
	}
	return p
}

// Guide replaces the guiding priors, which are by vertex.
func (p *Problem) Guide(priors []float64) {
	p.Likely = make([]float64, p.Len())
	for v := range node(p.Len()) {
		for _, vertex := range p.Members(v) {
			p.Likely[v] = max(p.Likely[v], p.Prior[v]*priors[vertex])
		}
	}
}

// Weighted reports whether priors or costs were given.
func (s *Settings) Weighted() bool { return s.VertexCost != nil }

// Turn translates between the user's labels and those of facts, either way.
func (s *Settings) Turn(label Label) Label {
	switch {
	case s.Fix && label == Good:
		return Bad
	case s.Fix && label == Bad:
		return Good
	}
	return label
}

// WithKnown returns the same problem with other earlier results.
func (p Problem) WithKnown(known []Fact) *Problem {
	p.Known = known
	return &p
}

// Stated returns a new list of the ends and the earlier results.
func (p *Problem) Stated() []Fact { return slices.Concat(p.Ends, p.Known) }

// SkippedAtStart returns new marks, by vertex, on what is untestable.
func (p *Problem) SkippedAtStart() []bool {
	skipped := make([]bool, p.Graph.Len())
	for _, vertex := range p.Untestable {
		skipped[vertex] = true
	}
	return skipped
}

// VertexToTest returns the cheapest vertex of a node that is not skipped, or -1.
func (p *Problem) VertexToTest(v node, skipped []bool) int {
	best := -1
	for _, vertex := range p.Members(v) {
		switch {
		case skipped[vertex]:
		case !p.Weighted():
			return int(vertex)
		case best < 0 || p.VertexCost[vertex] < p.VertexCost[best]:
			best = int(vertex)
		}
	}
	return best
}

// VerticesToTest returns the VertexToTest of each of some nodes.
func (p *Problem) VerticesToTest(nodes []node, skipped []bool) []int {
	vertices := make([]int, len(nodes))
	for i, v := range nodes {
		vertices[i] = p.VertexToTest(v, skipped)
	}
	return vertices
}

// NodesOf returns the node of each of some vertices.
func (p *Problem) NodesOf(vertices []int) []node {
	nodes := make([]node, len(vertices))
	for i, vertex := range vertices {
		nodes[i] = p.NodeOf(vertex)
	}
	return nodes
}

// NodesWith returns the nodes of those facts that have a label.
func (p *Problem) NodesWith(label Label, facts []Fact) []node {
	var nodes []node
	for _, fact := range facts {
		if fact.Label == label {
			nodes = append(nodes, p.NodeOf(fact.Vertex))
		}
	}
	return nodes
}
