package cut

import (
	"errors"
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/poset"
)

// Fitted is what some verdicts, chosen by others, say of a graph.
type Fitted struct {
	// Corrections holds the positions of the fewest verdicts that must be wrong
	// for the rest to fit the shape. Other sets of that size may do as well. What
	// follows is drawn from the rest.
	Corrections []int `json:"corrections"`
	// BrokenEdges counts, for a cut, the edges from a vertex labelled bad to one
	// labelled good.
	BrokenEdges int      `json:"broken_edges"`
	Good        []string `json:"good"`
	// Bad is also the closure hypothesis: the smallest bad set that fits.
	Bad       []string `json:"bad"`
	Undecided []string `json:"undecided"`
	// Width is the graph's, and Samples counts the verdicts that are not Skip.
	Width   int `json:"width"`
	Samples int `json:"samples"`
	// ToFinish is the cost of deciding the undecided vertices.
	ToFinish Plan `json:"to_finish"`
}

// Fit draws the consequences of some verdicts, correcting them first if they fit
// no cut, or no window.
func Fit(graph *dag.Graph, verdicts []Observation, shape Shape) (Fitted, error) {
	p, err := newProblem(graph, Options{Known: verdicts})
	if err = errors.Join(err, shape.check()); err != nil {
		return Fitted{}, err
	}
	fitted := Fitted{Corrections: []int{}, Samples: len(p.known), Width: len(p.MinimumCover(slices.Repeat([]bool{true}, p.Len())).Chains)}
	if p.infer(shape, p.known).conflict != nil {
		fitted.BrokenEdges = p.brokenEdges(shape)
		isBad := p.bestFit(shape)
		var kept []Observation
		for i, seen := range verdicts {
			if vertex, _ := graph.Index(seen.Vertex); seen.Verdict != Skip && isBad[p.NodeOf(vertex)] != (seen.Verdict == Bad) {
				fitted.Corrections = append(fitted.Corrections, i)
			} else {
				kept = append(kept, seen)
			}
		}
		if p, err = newProblem(graph, Options{Known: kept}); err != nil {
			return Fitted{}, err
		}
	}
	labels := p.infer(shape, p.known).labels
	with := func(mark label) []string { return p.Names(p.Select(func(v node) bool { return labels[v] == mark })...) }
	fitted.Good, fitted.Bad, fitted.Undecided = with(good), with(bad), with(undecided)
	if shape != Window {
		fitted.ToFinish = (&Search{newSearch(newKnowledge(p))}).Plan()
		return fitted, nil
	}
	search, err := NewWindowSearch(graph, p.options)
	if err == nil {
		fitted.ToFinish = search.Plan()
	}
	return fitted, err
}

func (p *problem) brokenEdges(shape Shape) (broken int) {
	passed, failed := make([]bool, p.Graph.Len()), make([]bool, p.Graph.Len())
	for _, seen := range p.known {
		passed[seen.vertex], failed[seen.vertex] = passed[seen.vertex] || seen.verdict == Good, failed[seen.vertex] || seen.verdict == Bad
	}
	for from, to := range p.Graph.Edges() {
		if shape != Window && failed[from] && passed[to] {
			broken++
		}
	}
	return broken
}

// bestFit marks the bad set that agrees with most verdicts. A window is what a
// fault has reached, less what its mending has: two sets closed downstream.
func (p *problem) bestFit(shape Shape) []bool {
	n := node(p.Len())
	weights := make([]int, 2*n)
	for _, seen := range p.known {
		v, vote := p.NodeOf(seen.vertex), 1
		if seen.verdict == Good {
			vote = -1
		}
		if weights[v] += vote; shape == Window {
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

// Certificate returns the tests that confirm the cut that some origins make:
// those of them that are not downstream of another, and the last good vertices.
// No fewer will do.
func Certificate(graph *dag.Graph, origins []string) ([]Observation, error) {
	p, err := newProblem(graph, Options{Bad: origins})
	if err != nil {
		return nil, err
	}
	isBad := p.Downstream(p.endNodes(Bad)...)
	var tests [2][]Observation
	for v := range node(p.Len()) {
		side, verdict, others := 0, Bad, p.Parents(v)
		if !isBad[v] {
			side, verdict, others = 1, Good, p.Children(v)
		}
		if !slices.ContainsFunc(others, func(u node) bool { return isBad[u] == isBad[v] }) {
			tests[side] = append(tests[side], Observation{Vertex: p.Names(v)[0], Verdict: verdict})
		}
	}
	return slices.Concat(tests[0], tests[1]), nil
}
