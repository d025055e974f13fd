// Package smallset holds sets of the numbers from 0 to 63, such as the positions
// of a net's attributes or of one attribute's values.
package smallset

import (
	"iter"
	"math/bits"
)

// Set has a bit for each member, so the bit operators unite and intersect sets.
// Unlike a general bit set it is a plain value, and can be the key of a map.
type Set uint64

// Has reports whether i is a member.
func (s Set) Has(i int) bool { return s>>i&1 != 0 }

// With returns the set with i added.
func (s Set) With(i int) Set { return s | 1<<i }

// Without returns the set with i taken out.
func (s Set) Without(i int) Set { return s &^ (1 << i) }

// Size returns the number of members.
func (s Set) Size() int { return bits.OnesCount64(uint64(s)) }

// First returns the least member, or 64 if there is none.
func (s Set) First() int { return bits.TrailingZeros64(uint64(s)) }

// All yields the members in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); rest &= rest - 1 {
		}
	}
}
