// Package cpt holds a conditional preference table, worked out for every context. An outcome
// is, here, the position of each attribute's value.
package cpt

import (
	"math"
	"slices"

	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Table is an attribute's statements worked out for every context.
type Table struct {
	Size             int
	Parents, Strides []int
	// Better and Depth are by row and value: the values preferred to it, and
	// the length of the longest chain of those.
	Better []set
	Depth  []uint8
	// Tied is by row and value too: those that a statement puts in one tier with it.
	Tied []set
}

// At returns where an outcome's row begins in Better and Depth.
func (t *Table) At(outcome []int) int {
	row := 0
	for i, parent := range t.Parents {
		row += outcome[parent] * t.Strides[i]
	}
	return row * t.Size
}

// IsWhole reports whether the row that begins at a place orders, or ties, every
// two values.
func (t *Table) IsWhole(at int) bool {
	for b := range t.Size {
		for a := range b {
			if !t.Better[at+a].Has(b) && !t.Better[at+b].Has(a) && !t.Tied[at+a].Has(b) {
				return false
			}
		}
	}
	return true
}

// Advance steps through the combinations of some attributes' values, and reports false
// once it is back at their first values. Size gives an attribute's number of values.
func Advance(outcome []int, attributes []int, size func(attribute int) int) bool {
	for _, attribute := range slices.Backward(attributes) {
		if outcome[attribute]++; outcome[attribute] < size(attribute) {
			return true
		}
		outcome[attribute] = 0
	}
	return false
}

// ParentsFirst orders the attributes outside placed so that each follows its
// parents, as far as cycles allow.
func ParentsFirst(parentsOf []set, placed set) (order []int, acyclic bool) {
	acyclic = true
	for {
		next, fewest := -1, math.MaxInt
		for attribute, parents := range parentsOf {
			if waiting := (parents &^ placed).Size(); !placed.Has(attribute) && waiting < fewest {
				next, fewest = attribute, waiting
			}
		}
		if next < 0 {
			return order, acyclic
		}
		acyclic = acyclic && fewest == 0
		order, placed = append(order, next), placed.With(next)
	}
}

// Steps returns, by value, those to which a statement of one row allows a step.
// Where statements both tie values and order them, the order counts.
func (t *Table) Steps(at int) []set {
	steps := make([]set, t.Size)
	for value := range steps {
		steps[value] = t.Better[at+value] | t.Tied[at+value]
	}
	reach := Transitive(steps)
	var overruled set
	for worse := range steps {
		for better := range t.Better[at+worse].All() {
			for value := range reach[better].All() {
				if reach[value].Has(worse) {
					overruled = overruled.With(value)
				}
			}
		}
	}
	for value := range overruled.All() {
		steps[value] = t.Better[at+value]
	}
	return steps
}

// Transitive returns, by value, all that some steps lead to, itself included.
func Transitive(steps []set) []set {
	reach := slices.Clone(steps)
	for via := range reach {
		reach[via] = reach[via].With(via)
		for value := range reach {
			if reach[value].Has(via) {
				reach[value] |= reach[via]
			}
		}
	}
	return reach
}
