// Package space is the instance space of a spec: which swaps are to be asked about, which are
// forbidden, and what the spec already says of them. It also gives findings their names.
package space

import (
	"errors"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Space is a spec, arranged for asking about.
type Space struct {
	// Original is the spec as it was given. In Spec, each attribute's first
	// value is that of an outcome that is allowed, since questions stay near it.
	Original, Spec *cpnet.Net
	Domains        pref.Domains
	// Given holds the attributes whose preferences the spec states in full, and
	// PartlyGiven those of which it states some.
	Given, PartlyGiven set
	// Candidates holds, for each attribute, those that may be its parents.
	Candidates []set
	Forbidden  []Combination
}

// Trusted returns a spec without its statements on unverified attributes, which
// have to be asked about.
func Trusted(spec *cpnet.Net) *cpnet.Net {
	unverified := spec.Unverified()
	if unverified == nil {
		return spec
	}
	statements := slices.DeleteFunc(spec.Statements(), func(s cpnet.Statement) bool { return slices.Contains(unverified, s.Attribute) })
	net, _ := cpnet.New(spec.Attributes(), statements) // they are part of a net
	net, _ = net.Constrain(spec.Constraints())
	return net
}

// Feasible is [Trusted] without the values that no allowed outcome has.
func Feasible(spec *cpnet.Net) *cpnet.Net { return Trusted(spec).Feasible() }

// Whole keeps all of a spec.
func Whole(spec *cpnet.Net) *cpnet.Net { return spec }

// New asks about the part of a spec that a function returns.
func New(original *cpnet.Net, part func(*cpnet.Net) *cpnet.Net) (*Space, error) {
	if original == nil || len(original.Attributes()) == 0 {
		return nil, errors.New("there are no attributes to ask about")
	}
	spec := part(original)
	audit, err := spec.Audit()
	if err != nil {
		return nil, err
	}
	sp := &Space{Original: original, Spec: spec}
	for attribute, a := range spec.Attributes() {
		sp.Domains = append(sp.Domains, len(a.Values))
		if len(a.Values) > 1 && !slices.ContainsFunc(audit.Incomplete, func(gap cpnet.Gap) bool { return gap.Attribute == a.Name }) {
			sp.Given = sp.Given.With(attribute)
		}
	}
	sp.findPartly()
	for attribute := range sp.Domains {
		sp.Candidates = append(sp.Candidates, sp.Domains.Varying().Without(attribute))
	}
	for _, dependence := range spec.Constraints().DependsOn {
		var on set
		for _, name := range dependence.On {
			on = on.With(sp.Position(name))
		}
		sp.Candidates[sp.Position(dependence.Attribute)] &= on
	}
	if len(spec.Constraints().Forbidden) > 0 {
		if err := sp.rebase(); err != nil {
			return nil, err
		}
	}
	for _, combination := range spec.Constraints().Forbidden {
		sp.Forbidden = append(sp.Forbidden, sp.combinationOf(combination))
	}
	return sp, nil
}

// NewWide asks about the values that cannot be had too, so an attribute is given
// only if the spec orders those as well.
func NewWide(original *cpnet.Net) (*Space, error) {
	sp, err := New(original, Trusted)
	if err != nil {
		return nil, err
	}
	unconstrained, _ := sp.Spec.Constrain(cpnet.Constraints{}) // there is nothing to refuse
	audit, err := unconstrained.Audit()
	for _, gap := range audit.Incomplete {
		sp.Given = sp.Given.Without(sp.Position(gap.Attribute))
	}
	sp.findPartly()
	return sp, err
}

func (sp *Space) findPartly() {
	for _, statement := range sp.Spec.Statements() {
		sp.PartlyGiven |= set(0).With(sp.Position(statement.Attribute)) &^ sp.Given
	}
}

// Position returns the place of a named attribute, or -1.
func (sp *Space) Position(name string) int {
	return slices.IndexFunc(sp.Spec.Attributes(), func(a cpnet.Attribute) bool { return a.Name == name })
}

// Asked returns the attributes that need questions.
func (sp *Space) Asked() set { return sp.Domains.Varying() &^ sp.Given }

// Assignment names the values of an outcome.
func (sp *Space) Assignment(c pref.Context) cpnet.Assignment {
	return sp.Spec.Assignment(sp.Domains.Outcome(c))
}
