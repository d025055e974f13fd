package elicit

import (
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/internal/naming"
)

// ConflictKind says which assumption the answers break, and so the way out.
type ConflictKind string

// The kinds of conflict. Each may also come from one mistaken answer.
const (
	// TooManyParents calls for a larger Options.Parents.
	TooManyParents ConflictKind = "parents"
	// Cycle calls for Options.AllowCycles.
	Cycle ConflictKind = "cycle"
	// Inconsistent answers fit no order even in one context; one has to go.
	Inconsistent ConflictKind = "inconsistent"
)

// Conflict is the evidence that the answers fit no net that the options allow.
type Conflict struct {
	Kind ConflictKind `json:"kind"`
	// Attributes names the attribute at fault or, for a cycle, those on it, each
	// depending on the next and the last on the first.
	Attributes []string `json:"attributes"`
	// Comparisons holds a few facts that are enough to show it, oldest first.
	Comparisons []Comparison `json:"comparisons"`
	// Message says in one sentence what they show.
	Message string `json:"message"`
}

// Comparison is a fact as it was told.
type Comparison struct {
	// Number is its place among the facts, from 1, or 0 if the spec gave it.
	Number   int      `json:"number"`
	Question Question `json:"question"`
	Answer   Answer   `json:"answer"`
}

// String says what the answer means: "main=fish is better than main=steak".
func (c Comparison) String() string {
	a, b := naming.Printable(c.Question.A.String()), naming.Printable(c.Question.B.String())
	switch c.Answer {
	case A:
		return a + " is better than " + b
	case B:
		return b + " is better than " + a
	case Same:
		return a + " is as good as " + b
	}
	return a + " may be better or worse than " + b
}

var conflictKinds = [...]ConflictKind{space.TooManyParents: TooManyParents, space.Cycle: Cycle, space.Inconsistent: Inconsistent}

// conflict spells out a learner's contradiction, if it has one.
func (t *transcript) conflict(found *space.Contradiction) *Conflict {
	if found == nil {
		return nil
	}
	c := &Conflict{Kind: conflictKinds[found.Kind], Attributes: found.Attributes, Comparisons: []Comparison{}, Message: found.Message}
	for _, held := range found.Evidence {
		c.Comparisons = append(c.Comparisons, t.comparison(held))
	}
	return c
}
