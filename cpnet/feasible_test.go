package cpnet_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/testkit"
)

func TestFeasibleKeepsJustTheValuesOfAllowedOutcomes(t *testing.T) {
	values := []string{"0", "1", "2"}
	attributes := []cpnet.Attribute{{Name: "a", Values: values}, {Name: "b", Values: values}, {Name: "c", Values: values}}
	testkit.Check(t, 200, func(t *rapid.T) {
		random := testkit.Draws(t)
		var constraints cpnet.Constraints
		for range random.IntN(10) {
			var combination cpnet.Assignment
			for _, i := range random.Perm(3)[:min(2, 1+random.IntN(6))] {
				combination = append(combination, cpnet.Setting{Attribute: attributes[i].Name, Value: values[random.IntN(3)]})
			}
			constraints.Forbidden = append(constraints.Forbidden, combination)
		}
		net, _ := cpnet.Random(attributes, 1, rapid.Uint64().Draw(t, "seed"))
		net, _ = net.Constrain(constraints)
		feasible, had := net.Feasible(), map[cpnet.Setting]bool{}
		for i := range 27 {
			outcome := cpnet.Outcome{i % 3, i / 3 % 3, i / 9}
			kept, err := feasible.Outcome(net.Assignment(outcome))
			if net.Forbids(outcome) != (err != nil || feasible.Forbids(kept)) {
				t.Fatalf("%v: %v changes sides", constraints, outcome)
			}
			for _, setting := range net.Assignment(outcome) {
				had[setting] = had[setting] || !net.Forbids(outcome)
			}
		}
		best, err := net.Best(nil)
		if err != nil {
			return // all is forbidden
		}
		for _, a := range feasible.Attributes() {
			if slices.ContainsFunc(a.Values, func(value string) bool { return !had[cpnet.Setting{Attribute: a.Name, Value: value}] }) {
				t.Fatalf("%v: %v cannot all be had", constraints, a)
			}
		}
		if audit, _ := feasible.Audit(); !audit.Complete {
			t.Fatalf("%v: %q is incomplete", constraints, feasible.Sentences())
		}
		if _, err := feasible.Outcome(best); err != nil {
			t.Fatal(err)
		}
	})
}
