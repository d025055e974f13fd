package interview

import (
	"slices"
	"strings"

	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/internal/naming"
)

// Contradiction returns the answers that conflict, if some do. With Options.Recheck
// the interview goes on while it asks them again.
func (l *Interview) Contradiction() *space.Contradiction {
	if l.known.fault == nil {
		return nil
	}
	evidence, fault := l.known.evidence()
	c := &space.Contradiction{Kind: fault.kind}
	for _, position := range evidence {
		c.Evidence = append(c.Evidence, l.beliefs[position])
	}
	var names []string
	for _, attribute := range fault.attributes {
		name := l.Spec.Attributes()[attribute].Name
		c.Attributes, names = append(c.Attributes, name), append(names, naming.Printable(name))
	}
	switch fault.kind {
	case space.TooManyParents:
		c.Message = "the answers show that the preference for " + names[0] + " depends on " + l.tooMany()
		if attribute := fault.attributes[0]; l.class.others(attribute) != l.Domains.Varying().Without(attribute) {
			c.Message += ", or on one that the spec rules out"
		}
	case space.Cycle:
		c.Message = "the answers show a cycle: " + names[0] + " depends on " +
			strings.Join(append(names[1:], names[0]), ", which depends on ")
	case space.Inconsistent:
		c.Message = "the answers fit no order of " + names[0] + ", though all else was the same"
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
