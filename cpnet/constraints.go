package cpnet

import (
	"errors"
	"fmt"
	"slices"
)

// Constraints hold what a spec says beyond its attributes and statements.
type Constraints struct {
	// Forbidden lists combinations of values that cannot be had.
	Forbidden []Assignment
	// DependsOn limits the parents of some attributes. One that is not listed
	// may depend on any other.
	DependsOn []Dependence
}

// Dependence names an attribute and some that it depends, or may depend, on.
type Dependence struct {
	Attribute string   `json:"attribute"`
	On        []string `json:"on"`
}

// Constrain returns the net with constraints in place of those that it has.
func (n *Net) Constrain(c Constraints) (*Net, error) {
	constrained := *n
	constrained.constraints, constrained.forbidden = Constraints{}, nil
	for _, combination := range c.Forbidden {
		values, _, err := n.resolve(combination)
		if err != nil {
			return nil, err
		}
		var r rule
		for attribute, value := range values {
			if value != unset {
				r.when = append(r.when, condition{attribute, value})
			}
		}
		if r.when == nil {
			return nil, errors.New("a forbidden combination is empty")
		}
		constrained.forbidden = append(constrained.forbidden, r)
		constrained.constraints.Forbidden = append(constrained.constraints.Forbidden, n.Assignment(values))
	}
	for _, dependence := range c.DependsOn {
		for _, name := range append([]string{dependence.Attribute}, dependence.On...) {
			if _, err := n.findAttribute(name); err != nil {
				return nil, err
			}
		}
		if slices.Contains(dependence.On, dependence.Attribute) {
			return nil, fmt.Errorf("%q cannot depend on itself", dependence.Attribute)
		}
		dependence.On = append([]string{}, dependence.On...)
		constrained.constraints.DependsOn = append(constrained.constraints.DependsOn, dependence)
	}
	return &constrained, nil
}

// Constraints returns the net's constraints. The caller must not change them.
func (n *Net) Constraints() Constraints { return n.constraints }

// Forbids reports whether an outcome holds a forbidden combination.
func (n *Net) Forbids(outcome Outcome) bool {
	return len(outcome) == len(n.attributes) && slices.ContainsFunc(n.forbidden, func(r rule) bool { return r.applies(outcome) })
}
