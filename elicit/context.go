package elicit

import (
	"iter"
	"math/bits"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// context is the "all else" of a comparison: a value for each attribute, with 0
// for the one compared. The zero context is called the base.
//
// Word i holds bit i of every value, so that two contexts are compared or mixed
// in a few instructions.
type context [6]set

func (c context) value(attribute int) (value int) {
	for i, plane := range c {
		value |= int(plane>>attribute&1) << i
	}
	return value
}

func (c context) with(attribute, value int) context {
	for i := range c {
		c[i] = c[i].Without(attribute) | set(value>>i&1)<<attribute
	}
	return c
}

// differences returns the attributes to which c and d give different values.
func (c context) differences(d context) set {
	return (c[0] ^ d[0]) | (c[1] ^ d[1]) | (c[2] ^ d[2]) | (c[3] ^ d[3]) | (c[4] ^ d[4]) | (c[5] ^ d[5])
}

// on keeps the values of some attributes, and gives the others their base value.
func (c context) on(attributes set) context {
	return context{}.taking(attributes, c)
}

// taking returns c with d's values for some attributes.
func (c context) taking(attributes set, d context) context {
	for i := range c {
		c[i] = c[i]&^attributes | d[i]&attributes
	}
	return c
}

// contextOf spreads a row of values over the attributes, in rising order.
func contextOf(attributes set, row []int) (c context) {
	for _, value := range row {
		c = c.with(attributes.First(), value)
		attributes = attributes.Without(attributes.First())
	}
	return c
}

// domains holds each attribute's number of values.
type domains []int

func (d domains) of(attributes set) (sizes []int) {
	for attribute := range attributes.All() {
		sizes = append(sizes, d[attribute])
	}
	return sizes
}

func (d domains) values(attribute int) set { return ^set(0) >> (64 - d[attribute]) }

// varying returns the attributes with more than one value. No other can be a
// parent, or needs a question.
func (d domains) varying() (attributes set) {
	for attribute, size := range d {
		if size > 1 {
			attributes = attributes.With(attribute)
		}
	}
	return attributes
}

// contexts yields every combination of values of some attributes, with the last
// changing fastest.
func (d domains) contexts(attributes set) iter.Seq[context] {
	return func(yield func(context) bool) {
		if attributes == 0 {
			yield(context{})
			return
		}
		first := attributes.First()
		for value := range d[first] {
			for rest := range d.contexts(attributes.Without(first)) {
				if !yield(rest.with(first, value)) {
					return
				}
			}
		}
	}
}

func (d domains) outcome(c context) cpnet.Outcome {
	outcome := make(cpnet.Outcome, len(d))
	for attribute := range outcome {
		outcome[attribute] = c.value(attribute)
	}
	return outcome
}

// halvings is the worst case of a binary search among n things.
func halvings(n int) int { return bits.Len(uint(max(n, 1) - 1)) }
