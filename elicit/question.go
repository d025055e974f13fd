package elicit

import "github.com/sonde/sonde/cpnet"

// Question asks which of two outcomes is preferred. They differ in exactly one
// attribute.
type Question struct {
	A cpnet.Assignment `json:"a"`
	B cpnet.Assignment `json:"b"`
	// Hypothetical says that the spec forbids one of the outcomes.
	Hypothetical bool `json:"hypothetical,omitempty"`
}

// String names the two outcomes, in an order that does not depend on their sides.
func (q Question) String() string {
	a, b := q.A.String(), q.B.String()
	return min(a, b) + " vs " + max(a, b)
}

// Attribute returns the name of the attribute in which the outcomes differ, or
// "" if there is none.
func (q Question) Attribute() string {
	for _, a := range q.A {
		for _, b := range q.B {
			if a.Attribute == b.Attribute && a.Value != b.Value {
				return a.Attribute
			}
		}
	}
	return ""
}

// Answer is the reply to a [Question].
type Answer string

// The answers.
const (
	A      Answer = "a"      // the question's A is preferred
	B      Answer = "b"      // its B is preferred
	Same   Answer = "same"   // they are equally good
	Unsure Answer = "unsure" // nothing is learnt, and the question is not asked again
)
