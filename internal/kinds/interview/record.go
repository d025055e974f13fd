package interview

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/schema"
)

// This file is what a journal keeps of an interview. The rules of package schema apply.

const kindPrefs, kindReview = "prefs", "review"

type record struct {
	// Spec has the form of a net file in JSON, which is a released format itself.
	Spec *cpnet.Net `json:"spec"`
}

// sameSpec reports whether two specs say the same, in the same order.
func sameSpec(a, b *cpnet.Net) bool {
	return reflect.DeepEqual(a.Attributes(), b.Attributes()) && slices.EqualFunc(a.Statements(), b.Statements(), sameStatement) &&
		slices.Equal(a.Unverified(), b.Unverified()) &&
		slices.EqualFunc(a.Constraints().Forbidden, b.Constraints().Forbidden, slices.Equal) &&
		slices.EqualFunc(a.Constraints().DependsOn, b.Constraints().DependsOn, func(x, y cpnet.Dependence) bool {
			return x.Attribute == y.Attribute && slices.Equal(x.On, y.On)
		})
}

func sameStatement(a, b cpnet.Statement) bool {
	return a.Attribute == b.Attribute && slices.Equal(a.When, b.When) && slices.EqualFunc(a.Order, b.Order, slices.Equal)
}

type settings struct {
	choosing
	ending
}

type choosing struct {
	Prefs prefs `json:"prefs,omitzero"`
}

type ending struct {
	// Catalogue is the table to rank at the end.
	Catalogue string `json:"catalogue,omitempty"`
}

type prefs struct {
	Parents     int       `json:"parents"`
	AllowCycles bool      `json:"allow_cycles,omitempty"`
	Goal        goal      `json:"goal,omitempty"`
	Tolerate    tolerated `json:"tolerate,omitempty"`
	MaxWrong    int       `json:"max_wrong,omitempty"`
	Check       int       `json:"check,omitempty"`
}

func (p prefs) check() error {
	return cmp.Or(
		schema.AtLeast("parents", p.Parents, 0), schema.AtLeast("max_wrong", p.MaxWrong, 0), schema.AtLeast("check", p.Check, 0),
		schema.OneOf("goal", p.Goal, goalNet, goalBest), schema.OneOf("tolerate", p.Tolerate, wrongAnswers),
	)
}

// goal is what an interview is to find.
type goal string

const goalNet, goalBest goal = "net", "best"

// tolerated is the kind of faulty answer to allow for, beyond unsure ones.
type tolerated string

const wrongAnswers tolerated = "wrong"
