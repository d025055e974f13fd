package space

import (
	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// Findings is what a learner has found so far, by name.
type Findings struct {
	Net *cpnet.Net
	// Best is the best outcome, without the attributes whose best values are not known.
	Best cpnet.Assignment
	// Condition says in words what the findings rest on.
	Condition     string
	Unverified    []string
	Unknown       []Gap
	Contradiction *Contradiction
}

// Gap is a statement that is not fully known.
type Gap struct {
	Attribute string
	When      cpnet.Assignment
	// Pairs lists the values that are not compared there.
	Pairs [][2]string
}

// Contradiction is a few facts that fit no net of the kind assumed.
type Contradiction struct {
	Kind       FaultKind
	Attributes []string
	Evidence   []pref.Belief
	Message    string
}

// FaultKind says which assumption some facts break.
type FaultKind int

// The kinds of fault.
const (
	TooManyParents FaultKind = iota // an attribute has more parents than the bound
	Cycle                           // the dependencies form a cycle
	Inconsistent                    // the answers fit no order, even in one context
)
