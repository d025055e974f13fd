package elicit

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/internal/smallset"
)

// transcript translates between a caller's names and a learner's positions, and keeps what was told.
type transcript struct {
	space *space.Space
	seed  uint64
	// votes says that a learner's facts are decided by several answers each.
	votes bool
	told  []Comparison
}

// add keeps a copy of a fact as it was told.
func (t *transcript) add(question Question, answer Answer) {
	question.A, question.B = slices.Clone(question.A), slices.Clone(question.B)
	t.told = append(t.told, Comparison{Number: len(t.told) + 1, Question: question, Answer: answer})
}

// question names a swap. Which value is on which side looks random, so that a
// habit of picking one side does not favour the values listed first.
func (t *transcript) question(s pref.Swap) Question {
	q := Question{
		A:            t.space.Assignment(s.Context.With(s.Attribute, s.Pair.A)),
		B:            t.space.Assignment(s.Context.With(s.Attribute, s.Pair.B)),
		Hypothetical: t.space.Forbids(s),
	}
	hash := fnv.New64a()
	hash.Write([]byte(q.String()))
	if rand.NewPCG(t.seed, hash.Sum64()).Uint64()&1 == 1 {
		q.A, q.B = q.B, q.A
	}
	return q
}

// fact looks up a question and its answer.
func (t *transcript) fact(q Question, answer Answer) (pref.Fact, error) {
	a, err := t.space.Spec.Outcome(q.A)
	if err != nil {
		return pref.Fact{}, fmt.Errorf("outcome a: %w", err)
	}
	b, err := t.space.Spec.Outcome(q.B)
	if err != nil {
		return pref.Fact{}, fmt.Errorf("outcome b: %w", err)
	}
	var f pref.Fact
	var differences smallset.Set
	for attribute, value := range a {
		if value == b[attribute] {
			f.Context = f.Context.With(attribute, value)
		} else {
			differences = differences.With(attribute)
		}
	}
	if differences == 0 {
		return pref.Fact{}, errors.New("the two outcomes are the same")
	}
	if differences.Size() > 1 {
		return pref.Fact{}, fmt.Errorf("the two outcomes must differ in one attribute, not %d", differences.Size())
	}
	f.Attribute = differences.First()
	f.Pair = pref.PairOf(a[f.Attribute], b[f.Attribute])
	switch answer {
	case A, B:
		f.Relation = pref.Worse
		if (answer == A) == (a[f.Attribute] == f.Pair.A) {
			f.Relation = pref.Better
		}
	case Same:
		f.Relation = pref.Tied
	case Unsure:
	default:
		return pref.Fact{}, fmt.Errorf("the answer %q is none of a, b, same and unsure", answer)
	}
	return f, nil
}

// lacks reports whether a question shows a value that the space has left out.
func (t *transcript) lacks(q Question) bool {
	return slices.ContainsFunc(slices.Concat(q.A, q.B), func(setting cpnet.Setting) bool {
		at := t.space.Position(setting.Attribute)
		return at >= 0 && !slices.Contains(t.space.Spec.Attributes()[at].Values, setting.Value) &&
			slices.Contains(t.space.Original.Attributes()[at].Values, setting.Value)
	})
}

// comparison returns the answer that gave a belief. One that the spec gave, or that
// votes decided, is spelt out instead.
func (t *transcript) comparison(held pref.Belief) Comparison {
	if held.Number > 0 && !t.votes {
		return t.told[held.Number-1]
	}
	c := Comparison{Number: held.Number, Question: t.question(held.Swap), Answer: Unsure}
	for _, answer := range []Answer{A, B, Same} {
		if f, _ := t.fact(c.Question, answer); f == held.Fact {
			c.Answer = answer
		}
	}
	return c
}

// ask proposes the next swap, if there is one, unless a question is open: each answer shapes the next.
func (t *transcript) ask(n int, open []Question, next func() (pref.Swap, bool)) []Question {
	if n < 1 || len(open) > 0 {
		return nil
	}
	if s, due := next(); due {
		return []Question{t.question(s)}
	}
	return nil
}
