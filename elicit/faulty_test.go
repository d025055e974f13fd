package elicit_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

// comparisons reads facts such as "001>011 100=110", with a digit for each value.
func comparisons(sizes []int, text string) (facts []elicit.Comparison) {
	outcome := func(digits string) cpnet.Assignment {
		var values cpnet.Outcome
		for _, digit := range digits {
			values = append(values, int(digit-'0'))
		}
		return specOf(sizes).Assignment(values)
	}
	for word := range strings.FieldsSeq(text) {
		q := elicit.Question{A: outcome(word[:len(sizes)]), B: outcome(word[len(sizes)+1:])}
		fact := elicit.Comparison{Question: q, Answer: elicit.A}
		if word[len(sizes)] == '=' {
			fact.Answer = elicit.Same
		}
		facts = append(facts, fact)
	}
	return facts
}

func TestContradictions(t *testing.T) {
	sizes := []int{3, 2, 2}
	for _, c := range []struct {
		facts, message string
		kind           elicit.ConflictKind
		evidence       []int
	}{
		{"000>100 000>010 100>000", "fit no order of x0", elicit.Inconsistent, []int{1, 3}},
		{"000>100 100>200 001>101 200>000", "fit no order of x0", elicit.Inconsistent, []int{1, 2, 4}},
		{"000=100 100=200 200>000", "fit no order of x0", elicit.Inconsistent, []int{1, 2, 3}},
		{"000>100 000>010 110>010 101>001", "x0 depends on more than 1 other attribute", elicit.TooManyParents, []int{1, 3, 4}},
		{"000>100 110>010 000>001 000>010 110>100", "x1 depends on x0, which depends on x1", elicit.Cycle, []int{1, 2, 4, 5}},
		{"000>100 110>010 000>010 011>001 000>001 101>100",
			"x2 depends on x0, which depends on x1, which depends on x2", elicit.Cycle, []int{1, 2, 3, 4, 5, 6}},
	} {
		for _, strategy := range strategiesFor(1) {
			facts, options := comparisons(sizes, c.facts), elicit.Options{Parents: 1, Strategy: strategy}
			learner := newLearner(t, sizes, options)
			tell(t, learner, facts)
			result := learner.Result()
			if result.Status != inquiry.Contradiction || len(learner.Ask(1, nil)) > 0 {
				t.Fatalf("%s: got %+v", c.facts, result)
			}
			got := result.Conflict
			var evidence []int
			for _, comparison := range got.Comparisons {
				evidence = append(evidence, comparison.Number)
			}
			if got.Kind != c.kind || !strings.Contains(got.Message, c.message) || !slices.Equal(evidence, c.evidence) {
				t.Errorf("%s: got %+v from %v", c.facts, got, evidence)
			}
			wayOut := map[elicit.ConflictKind]elicit.Options{
				elicit.TooManyParents: {Parents: 2},
				elicit.Cycle:          {Parents: 1, AllowCycles: true},
			}
			if options, exists := wayOut[c.kind]; exists {
				learner = newLearner(t, sizes, options)
				if tell(t, learner, facts); learner.Progress().Status != inquiry.Stopped {
					t.Errorf("%s: %+v is no way out", c.facts, options)
				}
			}
		}
	}
}

func TestThePapersStrategiesNoticeACycle(t *testing.T) {
	flip := [][]int{{0, 1}, {1, 0}}
	p := person{[]int{2, 2}, []taste{{[]int{1}, flip}, {[]int{0}, flip}}}
	for _, strategy := range []elicit.Strategy{elicit.Tree, elicit.Bounded} {
		learner := newLearner(t, p.sizes, elicit.Options{Parents: 1, Strategy: strategy})
		interview(t, learner, p.answer)
		if c := learner.Result().Conflict; c == nil || c.Kind != elicit.Cycle {
			t.Errorf("%s: got %+v", strategy, c)
		}
	}
}

// The evidence for a contradiction must show one without the other facts.
func TestEvidenceStandsAlone(t *testing.T) {
	eachRandomCase(t, 60, func(t *rapid.T, p person, options elicit.Options) {
		random := testkit.Draws(t)
		learner := newLearner(t, p.sizes, options)
		tell(t, learner, p.randomFacts(random, 30))
		tell(t, learner, randomPerson(random, p.sizes, 3).randomFacts(random, 15))
		if c := learner.Result().Conflict; c != nil {
			learner.Reset()
			if tell(t, learner, c.Comparisons); learner.Progress().Status != inquiry.Contradiction {
				t.Fatalf("%+v shows nothing", c)
			}
		}
	})
}

func TestUnsureAnswersInventNothing(t *testing.T) {
	eachRandomCase(t, 100, func(t *rapid.T, p person, options elicit.Options) {
		random := testkit.Draws(t)
		learner, doubt, unsure := newLearner(t, p.sizes, options), rapid.IntRange(0, 10).Draw(t, "unsure in ten"), 0
		interview(t, learner, func(q elicit.Question) elicit.Answer {
			if random.IntN(10) >= 10-doubt {
				unsure++
				return elicit.Unsure
			}
			return p.answer(q)
		})
		result := learner.Result()
		if result.Status == inquiry.Complete {
			p.requireExact(t, result)
		}
		if !slices.Equal(result.Unverified, result.Net.Unverified()) {
			t.Fatalf("%v are unverified, but the net marks %v", result.Unverified, result.Net.Unverified())
		}
		if result.Conflict != nil || result.WorstCase > learner.Plan().WorstCase+unsure*(options.Parents+slices.Max(p.sizes)) {
			t.Fatalf("%v: got %+v after %d unsure", p, result, unsure)
		}
		for i, attribute := range result.Net.Attributes() {
			if !slices.Contains(result.Unverified, attribute.Name) && !p.agrees(result.Net, i) {
				t.Fatalf("%v: %s is wrong, yet verified", p, attribute.Name)
			}
		}
	})
}

func TestNeighboursMendAnUnsureAnswer(t *testing.T) {
	t.Parallel()
	random, sizes := rand.New(rand.NewPCG(3, 4)), []int{2, 3, 2, 2, 3, 2, 2}
	for round := range 20 {
		parents := 1 + round%2
		p := randomPerson(random, sizes, parents)
		for _, strategy := range strategiesFor(parents) {
			learner, asked := newLearner(t, sizes, elicit.Options{Parents: parents, Strategy: strategy}), round
			interview(t, learner, func(q elicit.Question) elicit.Answer {
				if asked++; asked%9 == 0 {
					return elicit.Unsure
				}
				return p.answer(q)
			})
			p.requireExact(t, learner.Result())
		}
	}
}

func TestAlwaysUnsureEndsSoon(t *testing.T) {
	learner := newLearner(t, slices.Repeat([]int{2}, 10), elicit.Options{Parents: 2})
	facts := interview(t, learner, func(elicit.Question) elicit.Answer { return elicit.Unsure })
	result := learner.Result()
	if result.Status != inquiry.Stopped || len(facts) > 60 || len(result.Unknown) != 10 || len(result.Net.Statements()) != 0 {
		t.Errorf("got %+v", result)
	}
}
