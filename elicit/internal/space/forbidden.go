package space

import (
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// Combination is a forbidden combination, by position.
type Combination struct {
	Attributes set
	values     pref.Context
}

func (sp *Space) combinationOf(combination cpnet.Assignment) (b Combination) {
	for _, setting := range combination {
		attribute := sp.Position(setting.Attribute)
		b.Attributes = b.Attributes.With(attribute)
		b.values = b.values.With(attribute, slices.Index(sp.Spec.Attributes()[attribute].Values, setting.Value))
	}
	return b
}

// Blocks reports whether the fixed part of a context forbids any of some values
// of an attribute.
func (sp *Space) Blocks(attribute int, values set, where pref.Context, fixed set) bool {
	return slices.ContainsFunc(sp.Forbidden, func(b Combination) bool {
		rest := b.Attributes.Without(attribute)
		return rest&^fixed == 0 && b.values.Differences(where)&rest == 0 &&
			(!b.Attributes.Has(attribute) || values.Has(b.values.Value(attribute)))
	})
}

// Forbids reports whether either outcome of a swap is forbidden.
func (sp *Space) Forbids(s pref.Swap) bool {
	return sp.Blocks(s.Attribute, s.Pair.Values(), s.Context, ^set(0))
}

// allowing returns a context that keeps the fixed part of another, and as much
// of the rest as it can, and that allows each of some values of an attribute.
func (sp *Space) allowing(attribute int, values set, where pref.Context, fixed set) (pref.Context, bool) {
	var involved set
	for _, b := range sp.Forbidden {
		involved |= b.Attributes.Without(attribute)
	}
	tries := 0
	var extend func(where pref.Context, fixed set) (pref.Context, bool)
	extend = func(where pref.Context, fixed set) (pref.Context, bool) {
		if tries++; tries > maxDetour || sp.Blocks(attribute, values, where, fixed) {
			return where, false
		}
		if involved&^fixed == 0 {
			return where, true
		}
		next := (involved &^ fixed).First()
		for step := range sp.Domains[next] {
			if found, ok := extend(where.With(next, (where.Value(next)+step)%sp.Domains[next]), fixed.With(next)); ok {
				return found, true
			}
		}
		return where, false
	}
	return extend(where, fixed)
}

// Avoiding returns a swap that is not forbidden and differs from s only in some
// attributes that cannot matter, or else s.
func (sp *Space) Avoiding(s pref.Swap, idle set) pref.Swap {
	s.Context, _ = sp.allowing(s.Attribute, s.Pair.Values(), s.Context, ^idle)
	return s
}

// allowedValues returns values of an attribute that some one context with a fixed
// part allows, or none if there are not two to compare.
func (sp *Space) allowedValues(attribute int, where pref.Context, fixed set) (values set) {
	for value := range sp.Domains[attribute] {
		if _, ok := sp.allowing(attribute, values.With(value), where, fixed); ok {
			values = values.With(value)
		}
	}
	return twoOrNone(values)
}

func twoOrNone(values set) set {
	if values.Size() < 2 {
		return 0
	}
	return values
}

// rebase puts first the values of an allowed outcome with few forbidden neighbours.
func (sp *Space) rebase() error {
	bare, _ := cpnet.New(sp.Spec.Attributes(), nil) // the attributes are a net's already
	bare, _ = bare.Constrain(sp.Spec.Constraints())
	first, err := bare.Best(nil)
	if err != nil {
		return err
	}
	base, _ := bare.Outcome(first)
	neighbours := func(visit func()) {
		for attribute, present := range slices.Clone(base) {
			for base[attribute] = range sp.Domains[attribute] {
				visit()
			}
			base[attribute] = present
		}
	}
	forbiddenNeighbours := func() (count int) {
		neighbours(func() {
			if bare.Forbids(base) {
				count++
			}
		})
		return count
	}
	for best, least, moved := slices.Clone(base), forbiddenNeighbours(), true; moved; copy(base, best) {
		moved = false
		neighbours(func() {
			if count := forbiddenNeighbours(); count < least && !bare.Forbids(base) {
				best, least, moved = slices.Clone(base), count, true
			}
		})
	}
	attributes := slices.Clone(sp.Spec.Attributes())
	for i, a := range attributes {
		attributes[i].Values = slices.Concat(a.Values[base[i]:], a.Values[:base[i]])
	}
	if sp.Spec, err = cpnet.New(attributes, sp.Spec.Statements()); err == nil {
		sp.Spec, err = sp.Spec.Constrain(bare.Constraints())
	}
	return err
}
