package interview

import (
	"reflect"
	"slices"

	"github.com/sonde/sonde/cpnet"
)

// This file is what a journal keeps of an interview. The rules of package schema apply.

const kindPrefs, kindReview = "prefs", "review"

type record struct {
	// Spec has the form of a net file in JSON, which is a released format itself.
	Spec *cpnet.Net `json:"spec"`
}

// sameSpec reports whether two specs say the same, in the same order.
func sameSpec(a, b *cpnet.Net) bool {
	return reflect.DeepEqual(a.Attributes(), b.Attributes()) && slices.Equal(a.Sentences(), b.Sentences()) &&
		slices.Equal(a.Unverified(), b.Unverified()) &&
		slices.EqualFunc(a.Constraints().Forbidden, b.Constraints().Forbidden, slices.Equal) &&
		slices.EqualFunc(a.Constraints().DependsOn, b.Constraints().DependsOn, func(x, y cpnet.Dependence) bool {
			return x.Attribute == y.Attribute && slices.Equal(x.On, y.On)
		})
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

// goal is what an interview is to find.
type goal string

const goalNet, goalBest goal = "net", "best"

// tolerated is the kind of faulty answer to allow for, beyond unsure ones.
type tolerated string

const wrongAnswers tolerated = "wrong"
