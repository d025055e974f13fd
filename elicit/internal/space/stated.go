package space

import (
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// Stated returns the spec's own ranking of an attribute in a context.
func (sp *Space) Stated(attribute int, where pref.Context) pref.Ranking {
	known, a, outcome := sp.Preferred(attribute, where), sp.Spec.Attributes()[attribute], sp.Assignment(where)
	for _, statement := range sp.Spec.Statements() {
		if statement.Attribute != a.Name || !Applies(statement, outcome) {
			continue
		}
		for _, tier := range statement.Order {
			for _, value := range tier[1:] {
				known.Add(pref.PairOf(slices.Index(a.Values, tier[0]), slices.Index(a.Values, value)), pref.Tied)
			}
		}
	}
	return known
}

// Applies reports whether an outcome meets a statement's condition.
func Applies(statement cpnet.Statement, outcome cpnet.Assignment) bool {
	return !slices.ContainsFunc(statement.When, func(setting cpnet.Setting) bool { return !slices.Contains(outcome, setting) })
}

// Preferred is stated without the ties.
func (sp *Space) Preferred(attribute int, where pref.Context) pref.Ranking {
	known, outcome := pref.NewRanking(sp.Domains[attribute]), sp.Domains.Outcome(where)
	for p := range known.Pairs() {
		if outcome[attribute] = p.B; sp.Spec.Improves(outcome, attribute, p.A) {
			known.Add(p, pref.Better)
		} else if outcome[attribute] = p.A; sp.Spec.Improves(outcome, attribute, p.B) {
			known.Add(p, pref.Worse)
		}
	}
	return known
}
