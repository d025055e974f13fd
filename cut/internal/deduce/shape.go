package deduce

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
)

// Shape is a class of bad sets.
type Shape uint8

// The shapes.
const (
	// Cut is a set that is closed downstream.
	Cut Shape = iota
	// Window is a convex set: the intersection of a cut and the complement of another.
	Window
)

// Inference is all that follows from some facts under a shape.
type Inference struct {
	Labels   []problem.Label
	Conflict *problem.Conflict
	// AboveBad and BelowBad mark, for a window, the ancestors and descendants of bad facts.
	AboveBad, BelowBad []bool
}

// Infer draws the consequences of just the given facts.
func (s Shape) Infer(p *problem.Problem, facts []problem.Fact) Inference {
	if s == Cut {
		k := from(p, facts, p.SkippedAtStart())
		return Inference{Labels: k.Labels, Conflict: k.Conflict}
	}
	failed := p.NodesWith(problem.Bad, facts)
	in := Inference{Labels: make([]problem.Label, p.Len()), AboveBad: p.Upstream(failed...), BelowBad: p.Downstream(failed...)}
	var before, after []node
	for _, fact := range facts {
		switch v := p.NodeOf(fact.Vertex); {
		case fact.Label != problem.Good:
		case in.AboveBad[v] && in.BelowBad[v]:
			if in.Conflict == nil {
				in.Conflict = betweenFailures(p, fact, facts)
			}
		case in.AboveBad[v]:
			before = append(before, v)
		case in.BelowBad[v]:
			after = append(after, v)
		default:
			in.Labels[v] = problem.Good
		}
	}
	early, late := p.Upstream(before...), p.Downstream(after...)
	for v := range in.Labels {
		if in.AboveBad[v] && in.BelowBad[v] {
			in.Labels[v] = problem.Bad
		} else if early[v] || late[v] {
			in.Labels[v] = problem.Good
		}
	}
	return in
}

// Decided counts the nodes that are not undecided.
func (in Inference) Decided() int {
	decided := 0
	for _, label := range in.Labels {
		if label != problem.Undecided {
			decided++
		}
	}
	return decided
}

// betweenFailures describes a pass that lies between two failures.
func betweenFailures(p *problem.Problem, passed problem.Fact, facts []problem.Fact) *problem.Conflict {
	failure := func(among []bool) problem.Fact {
		failed := func(fact problem.Fact) bool { return fact.Label == problem.Bad && among[p.NodeOf(fact.Vertex)] }
		return facts[slices.IndexFunc(facts, failed)]
	}
	at := p.NodeOf(passed.Vertex)
	return &problem.Conflict{Bad: failure(p.Upstream(at)), Good: passed, Again: new(failure(p.Downstream(at)))}
}
