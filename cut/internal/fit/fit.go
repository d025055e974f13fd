// Package fit finds the bad set that agrees with the most of some verdicts, as a
// closure of maximum weight.
package fit

import (
	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Best marks the nodes of a bad set that agrees with most facts. A window
// is what a fault has reached, less what its mending has: two sets closed downstream.
func Best(p *problem.Problem, shape deduce.Shape, facts []problem.Fact) []bool {
	n := node(p.Len())
	weights := make([]int, 2*n)
	for _, fact := range facts {
		v, vote := p.NodeOf(fact.Vertex), [...]int{problem.Good: -1, problem.Bad: 1}[fact.Label]
		if weights[v] += vote; shape == deduce.Window {
			weights[n+v] -= vote
		}
	}
	closure := poset.NewClosure(weights)
	for v := range n {
		closure.Require(n+v, v)
		for _, child := range p.Children(v) {
			closure.Require(v, child)
			closure.Require(n+v, n+child)
		}
	}
	chosen := closure.Heaviest()
	for v := range n {
		chosen[v] = chosen[v] && !chosen[n+v]
	}
	return chosen[:n]
}

// BrokenEdges counts the edges from a vertex that failed to one that passed.
func BrokenEdges(graph *dag.Graph, facts []problem.Fact) (broken int) {
	passed, failed := make([]bool, graph.Len()), make([]bool, graph.Len())
	for _, fact := range facts {
		passed[fact.Vertex] = passed[fact.Vertex] || fact.Label == problem.Good
		failed[fact.Vertex] = failed[fact.Vertex] || fact.Label == problem.Bad
	}
	for from, to := range graph.Edges() {
		if failed[from] && passed[to] {
			broken++
		}
	}
	return broken
}
