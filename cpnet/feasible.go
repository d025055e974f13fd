package cpnet

import "slices"

// Feasible returns the net without the values that no allowed outcome has, and
// without what it says of them. That is the net itself if there are none, or if
// every outcome is forbidden.
func (n *Net) Feasible() *Net {
	impossible := n.impossible()
	if !slices.ContainsFunc(impossible, func(values set) bool { return values != 0 }) {
		return n
	}
	isImpossible := func(s Setting) bool {
		attribute, _ := n.findAttribute(s.Attribute) // the names are the net's own
		return impossible[attribute].Has(slices.Index(n.attributes[attribute].Values, s.Value))
	}
	possible := func(attribute string, values []string) []string {
		return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return isImpossible(Setting{attribute, value}) })
	}
	var attributes []Attribute
	for _, a := range n.attributes {
		attributes = append(attributes, Attribute{a.Name, possible(a.Name, a.Values)})
	}
	var statements []Statement
	for _, s := range n.statements {
		kept := Statement{Attribute: s.Attribute, When: s.When}
		for _, tier := range s.Order {
			if tier = possible(s.Attribute, tier); len(tier) > 0 {
				kept.Order = append(kept.Order, tier)
			}
		}
		if kept.Order != nil && !slices.ContainsFunc(s.When, isImpossible) {
			statements = append(statements, kept)
		}
	}
	constraints := n.constraints
	constraints.Forbidden = slices.DeleteFunc(slices.Clone(constraints.Forbidden), func(combination Assignment) bool {
		return slices.ContainsFunc(combination, isImpossible)
	})
	feasible, err := New(attributes, statements)
	if err == nil {
		feasible, err = feasible.Constrain(constraints)
	}
	if err != nil {
		return n
	}
	feasible.unverified = n.unverified
	return feasible
}

// maxFeasibleSteps bounds the search for an allowed outcome with one value. Past
// it, the value counts as possible.
const maxFeasibleSteps = 20_000

// impossible returns, for each attribute, the values that no allowed outcome has.
func (n *Net) impossible() []set {
	var involved set
	for _, r := range n.forbidden {
		for _, c := range r.when {
			involved = involved.With(c.attribute)
		}
	}
	impossible := make([]set, len(n.attributes))
	for attribute := range involved.All() {
		for value := range n.attributes[attribute].Values {
			outcome, steps := slices.Repeat(Outcome{unset}, len(n.attributes)), 0
			if outcome[attribute] = value; !n.canFinish(outcome, involved.Without(attribute), &steps) {
				impossible[attribute] = impossible[attribute].With(value)
			}
		}
	}
	return impossible
}

// canFinish reports whether some values of the open attributes make a partial
// outcome an allowed one.
func (n *Net) canFinish(outcome Outcome, open set, steps *int) bool {
	if n.Forbids(outcome) {
		return false
	}
	if *steps++; open == 0 || *steps > maxFeasibleSteps {
		return true
	}
	attribute := open.First()
	for outcome[attribute] = range n.attributes[attribute].Values {
		if n.canFinish(outcome, open.Without(attribute), steps) {
			return true
		}
	}
	outcome[attribute] = unset
	return false
}
