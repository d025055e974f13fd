package theory_test

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/testkit"
	"github.com/sonde/sonde/theory"
)

func TestAPathCostsMoreThanItsLogarithm(t *testing.T) {
	one, two := must(theory.MeasureGraph(testkit.Line(1))), must(theory.MeasureGraph(testkit.Line(2)))
	if *two.Cuts.OptimalQueries != 2 || *one.Cuts.OptimalMistakes != 1 || one.Windows.VCD != 1 {
		t.Errorf("%+v, %+v", one, two)
	}
}

func TestOnlyTheClosureMeetsThePACBound(t *testing.T) {
	samples := float64(must(cut.Downstream.SampleSize(1, 0.01, 0.05)))
	oneUnseen, bothUnseen := math.Pow(1-0.0101, samples), math.Pow(1-0.0202, samples)
	if closure, either := oneUnseen, 2*oneUnseen-bothUnseen; closure > 0.05 || either < 0.09 {
		t.Errorf("the closure fails %.3f of the time, and a learner that errs either way %.3f", closure, either)
	}
}

func TestTheoremFiveIsTooHigh(t *testing.T) {
	if opt := *must(theory.Measure(must(theory.Nets{Attributes: 1, Values: 3}.Class()))).OPT; opt != 2 {
		t.Errorf("OPT is %d", opt)
	}
}

func TestTheoremOneIsOnlyALowerBound(t *testing.T) {
	testkit.Slow(t)
	shape := theory.Nets{Attributes: 4, Values: 2, Parents: 1}
	class := must(shape.Class())
	// Renaming attributes and values takes any swap to any other, so some largest shattered set holds the first.
	// Since each net's opposite is in the class, such a set is shattered just if the nets that label the first
	// swap 0 shatter the rest of it. Those take far less time to search than the whole class.
	var half []uint64
	for _, concept := range class.Concepts {
		if !slices.Contains(class.Concepts, concept^(1<<class.Instances-1)) {
			t.Fatalf("%b has no opposite", concept)
		}
		if concept&1 == 0 {
			half = append(half, concept)
		}
	}
	if vcd, bound := 1+*theory.VCDimension(half), must(shape.Bounds()).VCD; vcd != 8 || bound.Lower.Int64() != 7 || bound.Exact {
		t.Errorf("VCD is %d, against %+v", vcd, bound)
	}
}

// Both Algorithm 2's rows and a lesson that Lemma 3 allows ask about C only where
// A and B agree, and there the two nets are alike.
func TestRowsThatChangeTwoAttributesHideAParent(t *testing.T) {
	onA, onB := binaryNet(t, "1111", "1111", "1100"), binaryNet(t, "1111", "1111", "1010")
	for _, outcome := range []cpnet.Outcome{{0, 0, 1}, {1, 1, 1}} {
		if onA.Improves(outcome, 2, 0) != onB.Improves(outcome, 2, 0) {
			t.Errorf("%v tells the nets apart", outcome)
		}
	}
	if lesson := must(theory.Teach(onA, 1)); agrees(onB, lesson) {
		t.Error("the lesson does not")
	}
}

func TestIncompleteNetsShatterFourSwaps(t *testing.T) {
	for subset := range 16 {
		var statements []cpnet.Statement
		for i := range 4 {
			if subset>>i&1 == 1 {
				when := cpnet.Assignment{{Attribute: "AB"[1-i/2:][:1], Value: "01"[i%2:][:1]}}
				statements = append(statements, cpnet.Statement{Attribute: "AB"[i/2:][:1], When: when, Order: cpnet.Order{{"0"}, {"1"}}})
			}
		}
		net := must(cpnet.New(binaryAttributes[:2], statements))
		for i, outcome := range []cpnet.Outcome{{1, 0}, {1, 1}, {0, 1}, {1, 1}} {
			if !*must(net.Audit()).Consistent || net.Improves(outcome, i/2, 0) != (subset>>i&1 == 1) {
				t.Fatalf("subset %04b", subset)
			}
		}
	}
}

// The oracle wins if it can answer every question so that the pairs of cuts that
// fit have no cut in common. Even a learner that asks everything is then lost.
func TestNarrowQuestionsCannotFindACut(t *testing.T) {
	for graph := range testkit.Orders(4) {
		var pairs [][2]uint64
		for i, a := range testkit.Cuts(graph) {
			for _, b := range testkit.Cuts(graph)[i:] {
				pairs = append(pairs, [2]uint64{a, b})
			}
		}
		for arity := 1; arity <= 3; arity++ {
			var questions []uint64
			for set := range uint64(1) << graph.Len() {
				if bits.OnesCount64(set) == min(arity, graph.Len()) {
					questions = append(questions, set)
				}
			}
			if want := arity < 3 && graph.Len() > arity; oracleWins(questions, pairs) != want {
				t.Errorf("%s with %d vertices a question", must(graph.MarshalJSON()), arity)
			}
		}
	}
}

func oracleWins(questions []uint64, pairs [][2]uint64) bool {
	if len(pairs) == 0 || slices.ContainsFunc(pairs[0][:], func(common uint64) bool {
		return !slices.ContainsFunc(pairs, func(pair [2]uint64) bool { return !slices.Contains(pair[:], common) })
	}) {
		return false
	}
	if len(questions) == 0 {
		return true
	}
	for answer := range questions[0] + 1 {
		fitting := slices.DeleteFunc(slices.Clone(pairs), func(pair [2]uint64) bool {
			return pair[0]&questions[0] != answer && pair[1]&questions[0] != answer
		})
		if oracleWins(questions[1:], fitting) {
			return true
		}
	}
	return false
}

// Proposition 6: an oracle that is unsure of the swaps on which two nets differ,
// or lies on half of them, gives the same answers for both.
func TestAFewFaultyAnswersDefeatEveryLearner(t *testing.T) {
	for _, shape := range []theory.Nets{
		{Attributes: 3, Values: 2, Parents: 1}, {Attributes: 3, Values: 2, Parents: 2}, {Attributes: 4, Values: 2, Parents: 1},
	} {
		nets, threshold := must(shape.Class()).Concepts, 1<<(shape.Attributes-1-shape.Parents)
		nearest := 64
		for i, a := range nets {
			for _, b := range nets[:i] {
				nearest = min(nearest, bits.OnesCount64(a^b))
			}
		}
		if nearest != threshold {
			t.Errorf("%+v: the nearest nets differ in %d swaps, not %d", shape, nearest, threshold)
		}
	}
}
