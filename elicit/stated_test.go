package elicit_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

// prefers returns the answer that a net gives, or Unsure.
func prefers(net *cpnet.Net, q elicit.Question) elicit.Answer {
	attribute, a, b := decode(q)
	switch {
	case net.Improves(b, attribute, a[attribute]):
		return elicit.A
	case net.Improves(a, attribute, b[attribute]):
		return elicit.B
	}
	return elicit.Unsure
}

func TestWhatTheSpecStatesInPartIsNotAsked(t *testing.T) {
	testkit.Check(t, 150, func(t *rapid.T) {
		random, seed := testkit.Draws(t), rapid.Uint64().Draw(t, "seed")
		options := elicit.Options{Parents: 1 + random.IntN(2), Recheck: true, TolerateWrong: random.IntN(5) == 4}
		attributes := specOf([]int{2, 3, 2 + random.IntN(3), 3}).Attributes()
		truth, _ := cpnet.Random(attributes, options.Parents, seed)
		var some []cpnet.Statement
		for _, statement := range truth.Statements() {
			if statement.Order = statement.Order[:2+random.IntN(len(statement.Order)-1)]; random.IntN(2) == 0 {
				some = append(some, statement)
			}
		}
		spec, _ := cpnet.New(attributes, some)
		learner, err := elicit.New(spec, options)
		if err != nil {
			t.Fatal(err)
		}
		var facts []elicit.Comparison
		answer := func(q elicit.Question) elicit.Answer {
			if !options.TolerateWrong && prefers(spec, q) != elicit.Unsure {
				t.Fatalf("seed %d: asked %v, which the spec answers", seed, q)
			}
			facts = append(facts, elicit.Comparison{Question: q, Answer: prefers(truth, q)})
			return prefers(truth, q)
		}
		promised := learner.Plan().WorstCase
		run(t, learner, answer)
		result := learner.Result()
		got, want := slices.Sorted(slices.Values(result.Net.Sentences())), slices.Sorted(slices.Values(truth.Sentences()))
		if !slices.Equal(got, want) || result.Questions > promised {
			t.Fatalf("seed %d: %d of %d questions gave %q, not %q", seed, result.Questions, promised, got, want)
		}
		learner.Reset()
		if tell(t, learner, facts); learner.Progress().Status != inquiry.Complete {
			t.Fatalf("seed %d: the same answers do not finish it again", seed)
		}
		climber, _ := elicit.NewClimber(spec, options)
		run(t, climber, answer)
		if best, _ := truth.Best(nil); !slices.Equal(climber.Result().Best, best) {
			t.Fatalf("seed %d: the best is %v, not %v", seed, best, climber.Result().Best)
		}
	})
}

func TestAnswersCanConflictWithTheSpec(t *testing.T) {
	spec, _ := cpnet.New(specOf([]int{3}).Attributes(), []cpnet.Statement{{Attribute: "x0", Order: cpnet.Order{{"0"}, {"1"}}}})
	learner, _ := elicit.New(spec, elicit.Options{})
	over := func(a, b string) elicit.Comparison {
		q := elicit.Question{A: cpnet.Assignment{{Attribute: "x0", Value: a}}, B: cpnet.Assignment{{Attribute: "x0", Value: b}}}
		return elicit.Comparison{Question: q, Answer: elicit.A}
	}
	tell(t, learner, []elicit.Comparison{over("1", "2"), over("2", "0")})
	conflict := learner.Conflict()
	if conflict == nil || conflict.Comparisons[0].Number != 0 || conflict.Comparisons[0].String() != "x0=0 is better than x0=1" {
		t.Errorf("got %+v", conflict)
	}
}

func TestNoAnswersOverruleTheSpecInSilence(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		random, seed := testkit.Draws(t), rapid.Uint64().Draw(t, "seed")
		attributes := specOf([]int{3, 3, 4}).Attributes()
		said, _ := cpnet.Random(attributes, 1, seed)
		statement := said.Statements()[random.IntN(len(said.Statements()))]
		statement.Order = statement.Order[:2]
		spec, _ := cpnet.New(attributes, []cpnet.Statement{statement})
		learner, _ := elicit.New(spec, elicit.Options{Parents: 1})
		other, _ := cpnet.Random(attributes, 1, rapid.Uint64().Draw(t, "other seed"))
		promised := learner.Plan().WorstCase
		run(t, learner, func(q elicit.Question) elicit.Answer { return prefers(other, q) })
		result := learner.Result()
		if result.Questions > promised {
			t.Fatalf("seed %d: %d questions, of %d promised", seed, result.Questions, promised)
		}
		if result.Status != inquiry.Complete {
			return
		}
		for outcome := range outcomes([]int{3, 3, 4}, []int{0, 1, 2}) {
			for attribute, a := range attributes {
				for value := range a.Values {
					if spec.Improves(outcome, attribute, value) && !result.Net.Improves(outcome, attribute, value) {
						t.Fatalf("seed %d: %q drops %q", seed, result.Net.Sentences(), spec.Sentences())
					}
				}
			}
		}
	})
}

func TestTwoValuesAboveAThirdAreNotTied(t *testing.T) {
	spec, _ := cpnet.New(specOf([]int{3}).Attributes(), []cpnet.Statement{
		{Attribute: "x0", Order: cpnet.Order{{"0"}, {"2"}}}, {Attribute: "x0", Order: cpnet.Order{{"1"}, {"2"}}},
	})
	learner, _ := elicit.New(spec, elicit.Options{})
	if next := learner.Ask(1, nil); len(next) != 1 || next[0].String() != "x0=0 vs x0=1" || learner.Plan().WorstCase != 1 {
		t.Errorf("it asks %v, and plans %+v", next, learner.Plan())
	}
}

func TestAStatedTieIsNotAsked(t *testing.T) {
	spec, _ := cpnet.New(specOf([]int{3}).Attributes(), []cpnet.Statement{{Attribute: "x0", Order: cpnet.Order{{"0", "1"}}}})
	learner, _ := elicit.New(spec, elicit.Options{})
	facts := interview(t, learner, person{[]int{3}, []taste{{nil, [][]int{{1, 2, 0}}}}}.answer)
	if got := learner.Result().Net.Sentences(); len(facts) != 1 || !slices.Equal(got, []string{"You prefer x0 = 2, then 0 or 1"}) {
		t.Errorf("%d questions gave %q", len(facts), got)
	}
}
