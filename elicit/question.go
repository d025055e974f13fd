package elicit

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"

	"github.com/sonde/sonde/cpnet"
)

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

// question names a swap. Which value is on which side looks random, so that a
// habit of picking one side does not favour the values listed first.
func (m *menu) question(s swap) Question {
	q := Question{m.assignment(s.context.with(s.attribute, s.pair.a)), m.assignment(s.context.with(s.attribute, s.pair.b)), m.forbids(s)}
	hash := fnv.New64a()
	hash.Write([]byte(q.String()))
	if rand.NewPCG(m.seed, hash.Sum64()).Uint64()&1 == 1 {
		q.A, q.B = q.B, q.A
	}
	return q
}

func (m *menu) assignment(c context) cpnet.Assignment {
	return m.spec.Assignment(m.domains.outcome(c))
}

// fact looks up a question and its answer.
func (m *menu) fact(q Question, answer Answer) (fact, error) {
	a, err := m.spec.Outcome(q.A)
	if err != nil {
		return fact{}, fmt.Errorf("outcome a: %w", err)
	}
	b, err := m.spec.Outcome(q.B)
	if err != nil {
		return fact{}, fmt.Errorf("outcome b: %w", err)
	}
	var f fact
	var differences set
	for attribute, value := range a {
		if value == b[attribute] {
			f.context = f.context.with(attribute, value)
		} else {
			differences = differences.With(attribute)
		}
	}
	if differences == 0 {
		return fact{}, errors.New("the two outcomes are the same")
	}
	if differences.Size() > 1 {
		return fact{}, fmt.Errorf("the two outcomes must differ in one attribute, not %d", differences.Size())
	}
	f.attribute = differences.First()
	f.pair = pairOf(a[f.attribute], b[f.attribute])
	switch answer {
	case A, B:
		f.relation = worse
		if (answer == A) == (a[f.attribute] == f.pair.a) {
			f.relation = better
		}
	case Same:
		f.relation = tied
	case Unsure:
	default:
		return fact{}, fmt.Errorf("the answer %q is none of a, b, same and unsure", answer)
	}
	return f, nil
}
