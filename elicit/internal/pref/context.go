// Package pref is the vocabulary of elicit's learners: contexts, swaps and rankings, all by
// position. A swap is the paper's word for two outcomes that differ in one attribute.
package pref

import (
	"iter"
	"math/bits"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Context is the "all else" of a comparison: a value for each attribute, with 0
// for the one compared. The zero context is called the base.
//
// Word i holds bit i of every value, so that two contexts are compared or mixed
// in a few instructions.
type Context [6]set

// Value returns the position of an attribute's value.
func (c Context) Value(attribute int) (value int) {
	for i, plane := range c {
		value |= int(plane>>attribute&1) << i
	}
	return value
}

// With returns the context with one attribute's value changed.
func (c Context) With(attribute, value int) Context {
	for i := range c {
		c[i] = c[i].Without(attribute) | set(value>>i&1)<<attribute
	}
	return c
}

// Differences returns the attributes to which c and d give different values.
func (c Context) Differences(d Context) set {
	return (c[0] ^ d[0]) | (c[1] ^ d[1]) | (c[2] ^ d[2]) | (c[3] ^ d[3]) | (c[4] ^ d[4]) | (c[5] ^ d[5])
}

// On keeps the values of some attributes, and gives the others their base value.
func (c Context) On(attributes set) Context {
	return Context{}.Taking(attributes, c)
}

// Taking returns c with d's values for some attributes.
func (c Context) Taking(attributes set, d Context) Context {
	for i := range c {
		c[i] = c[i]&^attributes | d[i]&attributes
	}
	return c
}

// ContextOf spreads a row of values over the attributes, in rising order.
func ContextOf(attributes set, row []int) (c Context) {
	for _, value := range row {
		c = c.With(attributes.First(), value)
		attributes = attributes.Without(attributes.First())
	}
	return c
}

// Domains holds each attribute's number of values.
type Domains []int

// Of returns the sizes of some attributes, in rising order of position.
func (d Domains) Of(attributes set) (sizes []int) {
	for attribute := range attributes.All() {
		sizes = append(sizes, d[attribute])
	}
	return sizes
}

// Values returns all those of an attribute.
func (d Domains) Values(attribute int) set { return ^set(0) >> (64 - d[attribute]) }

// Varying returns the attributes with more than one value. No other can be a
// parent, or needs a question.
func (d Domains) Varying() (attributes set) {
	for attribute, size := range d {
		if size > 1 {
			attributes = attributes.With(attribute)
		}
	}
	return attributes
}

// Contexts yields every combination of values of some attributes, with the last
// changing fastest.
func (d Domains) Contexts(attributes set) iter.Seq[Context] {
	return func(yield func(Context) bool) {
		if attributes == 0 {
			yield(Context{})
			return
		}
		first := attributes.First()
		for value := range d[first] {
			for rest := range d.Contexts(attributes.Without(first)) {
				if !yield(rest.With(first, value)) {
					return
				}
			}
		}
	}
}

// Outcome spells a context out.
func (d Domains) Outcome(c Context) cpnet.Outcome {
	outcome := make(cpnet.Outcome, len(d))
	for attribute := range outcome {
		outcome[attribute] = c.Value(attribute)
	}
	return outcome
}

// Halvings is the worst case of a binary search among n things.
func Halvings(n int) int { return bits.Len(uint(max(n, 1) - 1)) }
