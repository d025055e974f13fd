package interview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/inquiry"
)

// Findings returns the net as far as it is known.
func (l *Interview) Findings() space.Findings {
	status, unverified := l.Progress().Status, l.unverified()
	result := space.Findings{Condition: l.condition(), Unverified: l.Names(unverified)}
	if status == inquiry.Contradiction {
		result.Contradiction = l.Contradiction()
	}
	var statements []cpnet.Statement
	for _, c := range l.schedules {
		t := c.table
		if l.Given.Has(t.Attribute) {
			continue
		}
		for key := range l.class.domains.Contexts(t.Parents) {
			known := t.GroupOf(key).Undisputed()
			statements = append(statements, l.Statements(t.Attribute, t.Parents, key, known)...)
			result.Unknown = append(result.Unknown, l.Gaps(t.Attribute, t.Parents, key, known)...)
		}
	}
	result.Net = l.Net(statements, unverified)
	result.Best = l.KnownBest(result.Net, func(attribute int, outcome pref.Context) bool {
		known, value := l.known.tables[attribute].GroupOf(outcome).Undisputed(), outcome.Value(attribute)
		return l.Given.Has(attribute) || !slices.ContainsFunc(known.UnknownPairs(), func(p pref.Pair) bool { return p.Values().Has(value) })
	})
	return result
}

func (l *Interview) condition() string {
	conditions := []string{"every answer was right"}
	switch {
	case l.poll == nil:
	case l.poll.MaxWrong == 0:
		conditions[0] = "no two of three votes on a question were wrong"
	default:
		conditions[0] = fmt.Sprintf("at most %d answers near any one question were wrong", l.poll.MaxWrong)
	}
	bounded := func(attribute int) bool { return l.class.maxParents < l.class.others(attribute).Size() }
	if slices.ContainsFunc(slices.Collect(l.Asked().All()), bounded) {
		conditions = append(conditions, "nothing depends on "+l.tooMany())
	}
	if l.class.trustsAcyclic && l.class.maxParents > 0 {
		conditions = append(conditions, "the dependencies form no cycle")
	}
	if last := len(conditions) - 1; last > 0 {
		conditions[last] = "and " + conditions[last]
	}
	return "exact if " + strings.Join(conditions, ", ")
}

// tooMany completes "depends on".
func (l *Interview) tooMany() string {
	switch l.class.maxParents {
	case 0:
		return "another attribute"
	case 1:
		return "more than 1 other attribute"
	}
	return fmt.Sprintf("more than %d other attributes", l.class.maxParents)
}
