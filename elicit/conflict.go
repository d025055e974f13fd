package elicit

import (
	"slices"
	"strings"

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

// Conflict returns the answers that conflict, if some do. With Options.Recheck
// the interview goes on while it asks them again.
func (l *Learner) Conflict() *Conflict {
	if l.known.fault == nil {
		return nil
	}
	evidence, fault := l.known.evidence()
	c := &Conflict{Kind: fault.kind}
	for _, position := range evidence {
		held := l.beliefs[position]
		comparison := l.comparison(held)
		if held.number > 0 && l.poll == nil {
			comparison = l.told[held.number-1]
		}
		c.Comparisons = append(c.Comparisons, comparison)
	}
	var names []string
	for _, attribute := range fault.attributes {
		name := l.spec.Attributes()[attribute].Name
		c.Attributes, names = append(c.Attributes, name), append(names, naming.Printable(name))
	}
	switch fault.kind {
	case TooManyParents:
		c.Message = "the answers show that the preference for " + names[0] + " depends on " + l.tooMany()
		if attribute := fault.attributes[0]; l.class.others(attribute) != l.domains.varying().Without(attribute) {
			c.Message += ", or on one that the spec rules out"
		}
	case Cycle:
		c.Message = "the answers show a cycle: " + names[0] + " depends on " +
			strings.Join(append(names[1:], names[0]), ", which depends on ")
	case Inconsistent:
		c.Message = "the answers fit no order of " + names[0] + ", though all else was the same"
	}
	return c
}

// comparison spells out a belief that the spec gave, or votes of which its number
// is the last.
func (m *menu) comparison(held belief) Comparison {
	c := Comparison{Number: held.number, Question: m.question(held.swap), Answer: Unsure}
	for _, answer := range []Answer{A, B, Same} {
		if f, _ := m.fact(c.Question, answer); f == held.fact {
			c.Answer = answer
		}
	}
	return c
}

// evidence returns the positions of a few facts that show the same kind of fault
// as all of them do. It drops ever shorter runs of facts while that stays so.
func (k *knowledge) evidence() (positions []int, shown *fault) {
	for position := range k.facts {
		positions = append(positions, position)
	}
	shown = k.fault
	for run := len(positions); run > 0; run /= 2 {
		for end := len(positions); end > 0; end -= run {
			fewer := slices.Concat(positions[:max(0, end-run)], positions[end:])
			if f := k.faultOf(fewer); f != nil && f.kind == shown.kind {
				positions, shown = fewer, f
			}
		}
	}
	return positions, shown
}

func (k *knowledge) faultOf(positions []int) *fault {
	part := newKnowledge(k.class)
	for _, position := range positions {
		if part.add(k.facts[position]); part.fault != nil {
			break
		}
	}
	return part.fault
}
