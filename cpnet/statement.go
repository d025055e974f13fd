package cpnet

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
)

// Statement orders values of one attribute, all else being equal, in the
// outcomes that meet its condition.
type Statement struct {
	Attribute string
	// When is the condition. If it is empty the statement always applies.
	When  Assignment
	Order Order
}

// Order lists tiers of values from best to worst. It states no preference
// within a tier, nor about a value that it leaves out. In JSON a tier of one
// value is written as that value.
type Order [][]string

// rule is a statement by position.
type rule struct {
	statement int
	when      []condition
	tiers     []set
}

type condition struct{ attribute, value int }

// addStatement returns, beside an error, the name that caused it.
func (n *Net) addStatement(s Statement) (culprit string, err error) {
	attribute, err := n.findAttribute(s.Attribute)
	if err != nil {
		return s.Attribute, err
	}
	when, culprit, err := n.resolve(s.When)
	if err != nil {
		return culprit, err
	}
	if when[attribute] != unset {
		return s.Attribute, fmt.Errorf("the preference for %q cannot depend on %[1]q itself", s.Attribute)
	}
	r := rule{statement: len(n.statements)}
	if r.tiers, culprit, err = n.attributes[attribute].resolveOrder(s.Order); err != nil {
		return culprit, err
	}
	for parent, value := range when {
		if value != unset {
			r.when = append(r.when, condition{parent, value})
			n.parents[attribute] = n.parents[attribute].With(parent)
		}
	}
	kept := Statement{Attribute: s.Attribute, When: n.Assignment(when)}
	for _, tier := range s.Order {
		kept.Order = append(kept.Order, slices.Clone(tier))
	}
	n.statements = append(n.statements, kept)
	n.rules[attribute] = append(n.rules[attribute], r)
	return "", nil
}

func (a Attribute) resolveOrder(order Order) (tiers []set, culprit string, err error) {
	if len(order) == 0 {
		return nil, "", fmt.Errorf("a statement on %q has no order", a.Name)
	}
	var seen set
	for _, names := range order {
		if len(names) == 0 {
			return nil, "", fmt.Errorf("an order of %q holds an empty list", a.Name)
		}
		var tier set
		for _, name := range names {
			value, err := a.findValue(name)
			if err != nil {
				return nil, name, err
			}
			if seen.Has(value) {
				return nil, name, fmt.Errorf("an order of %q lists %q twice", a.Name, name)
			}
			seen, tier = seen.With(value), tier.With(value)
		}
		tiers = append(tiers, tier)
	}
	return tiers, "", nil
}

// applies reports whether the outcome, which may be partial, meets the condition.
func (r rule) applies(outcome Outcome) bool {
	return !slices.ContainsFunc(r.when, func(c condition) bool { return outcome[c.attribute] != c.value })
}

// rankingIn unites the attribute's rules that apply in an outcome.
func (n *Net) rankingIn(outcome Outcome, attribute int) cpt.Ranking {
	better := make(cpt.Ranking, len(n.attributes[attribute].Values))
	for _, r := range n.rules[attribute] {
		if r.applies(outcome) {
			better.Add(r.tiers)
		}
	}
	return better
}

// Improves reports whether the net prefers to the outcome the one that differs
// only in giving the attribute that value. It is false for positions that the
// net does not have.
func (n *Net) Improves(outcome Outcome, attribute, value int) bool {
	if len(outcome) != len(n.attributes) || attribute < 0 || attribute >= len(outcome) {
		return false
	}
	better, present := n.rankingIn(outcome, attribute), outcome[attribute]
	return value >= 0 && present >= 0 && present < len(better) && better[present].Has(value)
}
