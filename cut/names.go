package cut

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
)

// This file translates between the names that this package speaks and the numbers of
// those below it.

// verdictOf is by label.
var verdictOf = []Verdict{problem.Undecided: Skip, problem.Good: Good, problem.Bad: Bad}

func factOf(graph *dag.Graph, settings *problem.Settings, name string, verdict Verdict) (problem.Fact, error) {
	vertex, err := graph.Find(name)
	if err != nil {
		return problem.Fact{}, err
	}
	label := slices.Index(verdictOf, verdict)
	if label < 0 {
		return problem.Fact{}, fmt.Errorf("%q is not a verdict; use good, bad or skip", string(verdict))
	}
	return problem.Fact{Vertex: vertex, Label: settings.Turn(problem.Label(label))}, nil
}

func observationOf(p *problem.Problem, fact problem.Fact) Observation {
	return Observation{p.Graph.Name(fact.Vertex), verdictOf[p.Turn(fact.Label)], fact.Given}
}

// ask, tell and needs do a learner's method by name, through the same by number.

func ask(p *problem.Problem, method func(n int, open []int) []int, n int, open []Question) (questions []Question) {
	var vertices []int
	for _, question := range open {
		if vertex, ok := p.Graph.Index(question.Vertex); ok {
			vertices = append(vertices, vertex)
		}
	}
	for _, vertex := range method(n, vertices) {
		questions = append(questions, Question{p.Graph.Name(vertex)})
	}
	return questions
}

func tell(p *problem.Problem, method func(problem.Fact), question Question, verdict Verdict) error {
	fact, err := factOf(p.Graph, &p.Settings, question.Vertex, verdict)
	if err == nil {
		method(fact)
	}
	return err
}

func needs(p *problem.Problem, method func(vertex int) bool, question Question) bool {
	vertex, ok := p.Graph.Index(question.Vertex)
	return ok && method(vertex)
}

// conflictOf returns nil for nil.
func conflictOf(p *problem.Problem, c *problem.Conflict) *Conflict {
	if c == nil {
		return nil
	}
	conflict := &Conflict{Bad: observationOf(p, c.Bad), Good: observationOf(p, c.Good)}
	if p.Fix {
		conflict.Bad, conflict.Good = conflict.Good, conflict.Bad
	}
	if c.Again != nil {
		conflict.Again = new(observationOf(p, *c.Again))
	}
	for _, vertex := range p.Graph.Path(c.Bad.Vertex, c.Good.Vertex) {
		conflict.Path = append(conflict.Path, p.Graph.Name(vertex))
	}
	return conflict
}

// originsOf never returns nil.
func originsOf(p *problem.Problem, found []problem.Origin) []Origin {
	origins := make([]Origin, len(found))
	for i, o := range found {
		origins[i] = Origin{Vertices: p.Names(o.Nodes...), Suspects: o.Suspects, Confidence: o.Confidence, Evidence: []Observation{}}
		if len(o.Otherwise) > 0 {
			origins[i].Otherwise = p.Names(o.Otherwise...)
		}
		for _, fact := range o.Evidence {
			origins[i].Evidence = append(origins[i].Evidence, observationOf(p, fact))
		}
	}
	return origins
}

func resultOf(p *problem.Problem, r problem.Report) Result {
	if r.Status == inquiry.Contradiction { // it undermines every claim
		r.Labels, r.Origins, r.MorePossible = make([]problem.Label, p.Len()), nil, true
	}
	result := Result{
		Status: r.Status, Tests: r.Tests, Skipped: r.Skipped, WorstCase: r.WorstCase, Origins: originsOf(p, r.Origins),
		MorePossible: r.MorePossible, Conflict: conflictOf(p, r.Conflict), Obstacle: r.Obstacle,
		Bad: []string{}, Undecided: []string{}, CutEdges: [][2]string{},
	}
	isGood := func(v poset.Node) bool { return r.Labels[v] == problem.Good }
	result.LastGood = p.Names(p.Select(func(v poset.Node) bool { return isGood(v) && !slices.ContainsFunc(p.Children(v), isGood) })...)
	for vertex := range p.Graph.Len() {
		name, label := p.Graph.Name(vertex), r.Labels[p.NodeOf(vertex)]
		switch p.Turn(label) {
		case problem.Undecided:
			result.Undecided = append(result.Undecided, name)
		case problem.Bad:
			result.Bad = append(result.Bad, name)
		}
		for _, next := range p.Graph.Successors(vertex) {
			if label == problem.Good && r.Labels[p.NodeOf(int(next))] == problem.Bad {
				result.CutEdges = append(result.CutEdges, [2]string{name, p.Graph.Name(int(next))})
			}
		}
	}
	return result
}
