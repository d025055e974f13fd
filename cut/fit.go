package cut

import (
	"errors"
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/exact"
	"github.com/sonde/sonde/cut/internal/fit"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/cut/internal/window"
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
	width := len(p.MinimumCover(slices.Repeat([]bool{true}, p.Len())).Chains)
	fitted, class := Fitted{Corrections: []int{}, Samples: len(p.Known), Width: width}, shape.class()
	if class.Infer(p, p.Known).Conflict != nil {
		if shape != Window {
			fitted.BrokenEdges = fit.BrokenEdges(graph, p.Known)
		}
		isBad := fit.Best(p, class, p.Known)
		for i, seen := range verdicts {
			if vertex, _ := graph.Index(seen.Vertex); seen.Verdict != Skip && isBad[p.NodeOf(vertex)] != (seen.Verdict == Bad) {
				fitted.Corrections = append(fitted.Corrections, i)
			}
		}
		wrong := func(fact problem.Fact) bool { return isBad[p.NodeOf(fact.Vertex)] != (fact.Label == problem.Bad) }
		p = p.WithKnown(slices.DeleteFunc(slices.Clone(p.Known), wrong))
	}
	labels := class.Infer(p, p.Known).Labels
	with := func(label problem.Label) []string {
		return p.Names(p.Select(func(v poset.Node) bool { return labels[v] == label })...)
	}
	fitted.Good, fitted.Bad, fitted.Undecided = with(problem.Good), with(problem.Bad), with(problem.Undecided)
	if shape == Window {
		fitted.ToFinish = Plan(window.New(p).Plan())
	} else {
		fitted.ToFinish = Plan(exact.New(deduce.New(p), exact.Auto).Plan())
	}
	return fitted, nil
}

// Certificate returns the tests that confirm the cut that some origins make:
// those of them that are not downstream of another, and the last good vertices.
// No fewer will do.
func Certificate(graph *dag.Graph, origins []string) ([]Observation, error) {
	p, err := newProblem(graph, Options{Bad: origins})
	if err != nil {
		return nil, err
	}
	isBad := p.Downstream(p.NodesWith(problem.Bad, p.Ends)...)
	var tests [2][]Observation
	for v := range poset.Node(p.Len()) {
		side, verdict, others := 0, Bad, p.Parents(v)
		if !isBad[v] {
			side, verdict, others = 1, Good, p.Children(v)
		}
		if !slices.ContainsFunc(others, func(u poset.Node) bool { return isBad[u] == isBad[v] }) {
			tests[side] = append(tests[side], Observation{Vertex: p.Names(v)[0], Verdict: verdict})
		}
	}
	return slices.Concat(tests[0], tests[1]), nil
}
