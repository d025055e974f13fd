package space

import (
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// KnownBest returns a net's best outcome without the attributes whose values
// there are guesses, and without those that depend on such.
func (sp *Space) KnownBest(net *cpnet.Net, known func(attribute int, outcome pref.Context) bool) cpnet.Assignment {
	best, err := net.Feasible().Best(nil)
	if err != nil {
		return nil
	}
	values, _ := sp.Spec.Outcome(best) // no allowed outcome has a value that the space lacks
	outcome := pref.ContextOf(^set(0), values)
	var guessed set
	for attribute := range sp.Domains.Varying().All() {
		if !known(attribute, outcome) {
			guessed = guessed.With(attribute)
		}
	}
	for before := set(0); before != guessed; {
		before = guessed
		for attribute := range best {
			if slices.ContainsFunc(net.Parents(attribute), guessed.Has) {
				guessed = guessed.With(attribute)
			}
		}
	}
	return slices.DeleteFunc(best, func(setting cpnet.Setting) bool { return guessed.Has(sp.Position(setting.Attribute)) })
}

// Gaps returns the one Gap of a ranking, or none if it is complete.
func (sp *Space) Gaps(attribute int, parents set, key pref.Context, known pref.Ranking) []Gap {
	a := sp.Spec.Attributes()[attribute]
	missing := Gap{Attribute: a.Name, When: sp.when(parents, key)}
	for _, p := range known.UnknownPairs() {
		missing.Pairs = append(missing.Pairs, [2]string{a.Values[p.A], a.Values[p.B]})
	}
	if missing.Pairs == nil {
		return nil
	}
	return []Gap{missing}
}

func (sp *Space) when(parents set, key pref.Context) (when cpnet.Assignment) {
	all := sp.Assignment(key)
	for parent := range parents.All() {
		when = append(when, all[parent])
	}
	return when
}

func order(attribute cpnet.Attribute, tiers []set) cpnet.Order {
	order := make(cpnet.Order, len(tiers))
	for i, tier := range tiers {
		for value := range tier.All() {
			order[i] = append(order[i], attribute.Values[value])
		}
	}
	return order
}

// Net returns the spec with some statements beside those that it gives in full.
func (sp *Space) Net(learnt []cpnet.Statement, unverified set) *cpnet.Net {
	for _, statement := range sp.Original.Statements() {
		if sp.Given.Has(sp.Position(statement.Attribute)) {
			learnt = append(learnt, statement)
		}
	}
	// The names are the spec's own, and statements share a condition only if they
	// come from one ranking, so there is nothing to refuse.
	net, _ := cpnet.New(sp.Original.Attributes(), learnt)
	net, _ = net.Constrain(sp.Original.Constraints())
	net, _ = net.Doubt(sp.Names(unverified))
	return net
}

// Statements spells out a ranking under the values that a context gives some parents.
func (sp *Space) Statements(attribute int, parents set, key pref.Context, known pref.Ranking) (statements []cpnet.Statement) {
	a := sp.Spec.Attributes()[attribute]
	for _, tiers := range known.Chains() {
		statements = append(statements, cpnet.Statement{Attribute: a.Name, When: sp.when(parents, key), Order: order(a, tiers)})
	}
	return statements
}

// Names lists the names of some attributes. It is never nil.
func (sp *Space) Names(attributes set) []string {
	names := []string{}
	for attribute := range attributes.All() {
		names = append(names, sp.Spec.Attributes()[attribute].Name)
	}
	return names
}
