// Package deduce draws the consequences of reliable verdicts: which nodes they
// decide, whether they conflict, and where origins may still be.
package deduce

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Knowledge is everything that follows from some facts about a cut. Only its
// methods change it.
type Knowledge struct {
	*problem.Problem
	Facts []problem.Fact
	// Labels is by node, and Decided counts those that are not undecided.
	Labels  []problem.Label
	Decided int
	// Skipped marks the vertices that are untestable, as stated or as found.
	Skipped []bool
	// Conflict is the first one met, or nil.
	Conflict *problem.Conflict

	cause []int32 // for a decided node, the fact that decides it
}

// New returns what a problem's settings state.
func New(p *problem.Problem) *Knowledge { return from(p, p.Stated(), p.SkippedAtStart()) }

func from(p *problem.Problem, facts []problem.Fact, skipped []bool) *Knowledge {
	k := &Knowledge{Problem: p, Skipped: skipped, Labels: make([]problem.Label, p.Len()), cause: make([]int32, p.Len())}
	for _, fact := range facts {
		if !p.Withdrawn(fact, skipped) {
			k.Add(fact)
		}
	}
	return k
}

// Revised returns what follows without the presumed ends whose tests were skipped.
func (k *Knowledge) Revised() *Knowledge { return from(k.Problem, k.Facts, slices.Clone(k.Skipped)) }

// With returns what would follow from some more facts.
func (k Knowledge) With(facts []problem.Fact) *Knowledge {
	k.Facts, k.Labels, k.Skipped, k.cause = slices.Clone(k.Facts), slices.Clone(k.Labels), slices.Clone(k.Skipped), slices.Clone(k.cause)
	for _, fact := range facts {
		k.Add(fact)
	}
	return &k
}

// Add takes a fact and draws its consequences. Of two that conflict, the earlier stands.
func (k *Knowledge) Add(fact problem.Fact) {
	index := int32(len(k.Facts))
	k.Facts = append(k.Facts, fact)
	if fact.Skipped() {
		k.Skipped[fact.Vertex] = true
		return
	}
	at, onward := k.NodeOf(fact.Vertex), k.Parents
	if fact.Label == problem.Bad {
		onward = k.Children
	}
	switch k.Labels[at] {
	case problem.Undecided:
		for stack := []node{at}; len(stack) > 0; {
			v := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if k.Labels[v] == problem.Undecided {
				k.Labels[v], k.cause[v] = fact.Label, index
				k.Decided++
				stack = append(stack, onward(v)...)
			}
		}
	case fact.Label:
		if !fact.Given {
			k.cause[at] = index // a test is better evidence than a statement or an inference
		}
	default:
		if k.Conflict == nil {
			k.Conflict = &problem.Conflict{Bad: fact, Good: k.Facts[k.cause[at]]}
			if fact.Label == problem.Good {
				k.Conflict.Bad, k.Conflict.Good = k.Conflict.Good, k.Conflict.Bad
			}
		}
	}
}

// CanTest reports whether a test of v is possible, and would tell something new.
func (k *Knowledge) CanTest(v node) bool {
	return k.Labels[v] == problem.Undecided && k.VertexToTest(v, k.Skipped) >= 0
}

// HasParent reports whether a parent of v has some label.
func (k *Knowledge) HasParent(v node, label problem.Label) bool {
	return slices.ContainsFunc(k.Parents(v), func(parent node) bool { return k.Labels[parent] == label })
}

// FirstBad reports whether v is bad and nothing upstream is known to be.
func (k *Knowledge) FirstBad(v node) bool {
	return k.Labels[v] == problem.Bad && !k.HasParent(v, problem.Bad)
}

// IsOrigin reports whether v is an origin beyond doubt.
func (k *Knowledge) IsOrigin(v node) bool { return k.FirstBad(v) && !k.HasParent(v, problem.Undecided) }

// Evidence returns the facts that show some nodes bad, then those that clear the
// parents of the suspects.
func (k *Knowledge) Evidence(failed, suspects []node) []problem.Fact {
	var passes []int32
	for _, v := range suspects {
		for _, parent := range k.Parents(v) {
			if k.Labels[parent] == problem.Good {
				passes = append(passes, k.cause[parent])
			}
		}
	}
	slices.Sort(passes)
	return poset.Pick(k.Facts, slices.Concat(poset.Pick(k.cause, failed), slices.Compact(passes)))
}
