package posterior

import "slices"

// This file serves a model that explains the runs itself, because its origins add up:
// one below another still shows. It reads the evidence, and states an Opinion.

// Tested returns the nodes that have been run, or are bad ends. A node's place in the list never changes.
func (e *Evidence) Tested() []node {
	nodes := make([]node, len(e.tested))
	for place, t := range e.tested {
		nodes[place] = t.node
	}
	return nodes
}

// Classes returns how many classes there are. Each holds the possible origins that reach the same tested nodes.
func (e *Evidence) Classes() int { return len(e.classes) }

// Class returns the places in Tested that a class reaches, ascending, and its share of the prior.
func (e *Evidence) Class(c int) (reaches []int, share float64) {
	return e.classes[c].reaches, e.classes[c].weight
}

// ClassOf returns a node's class, or -1 if no origin can be there, and the node's share of the prior.
func (e *Evidence) ClassOf(v node) (class int, share float64) { return int(e.classOf[v]), e.share[v] }

// Testable reports whether a node can be run, and is worth it.
func (e *Evidence) Testable(v node) bool { return e.testable[v] }

// SuspectIn returns the likeliest origin of a class, with any that no run can tell from it.
func (e *Evidence) SuspectIn(class int) []node {
	return e.indistinguishable(e.likeliestIn([]int{class})[0])
}

// Opinion is a belief as a model states it.
type Opinion[P any] struct {
	// Suspects, Confidence, Done and Blocked are as in a Belief.
	Suspects      []Suspect
	Confidence    float64
	Done, Blocked bool
	// Clears says that what is not below a suspect is good.
	Clears bool
	// Mass holds, by node, the chance that the origin which most needs a test is there.
	// Params forecasts a run, wherever that origin is.
	Mass   []float64
	Params P
	// Checks holds nodes to be tested first.
	Checks []node
	// Worth, if not nil, returns what a run of a node would tell. It settles the choice between
	// the node that best divides Mass and those in Alternatives, such as the ends.
	Worth        func(v node) float64
	Alternatives []node
}

// Hold returns the belief that an opinion states.
func Hold[P any](e *Evidence, o Opinion[P]) *Belief[P] {
	fit := Fit[P]{Params: o.Params}
	return &Belief[P]{
		Suspects: o.Suspects, Confidence: o.Confidence, Done: o.Done, Blocked: o.Blocked, Params: o.Params,
		scorer: &scorer[P]{Evidence: e}, exhaustive: o.Clears, check: none, checks: o.Checks, worth: o.Worth, alternatives: o.Alternatives,
		focus: &conditional[P]{
			additions: additions[P]{none: fit, fits: slices.Repeat([]Fit[P]{fit}, len(e.classes))},
			mass:      o.Mass, elsewhere: make([]bool, e.Len()),
		},
	}
}
