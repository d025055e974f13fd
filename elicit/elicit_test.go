package elicit_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

// randomClass has 2 to 6 attributes with 1 to 4 values, and up to 3 parents.
func randomClass(random testkit.Choices) (sizes []int, parents int) {
	parents = random.IntN(4)
	for range 2 + random.IntN(min(5, 6-parents)) {
		sizes = append(sizes, []int{1, 2, 2, 2, 3, 3, 4}[random.IntN(7)])
	}
	return sizes, parents
}

// withTies makes some values as good as others.
func (p person) withTies(random testkit.Choices) person {
	for _, t := range p.tastes {
		for _, ranks := range t.ranks {
			ranks[random.IntN(len(ranks))] = random.IntN(len(ranks))
		}
	}
	return p
}

// randomFacts compares outcomes that no strategy chose.
func (p person) randomFacts(random testkit.Choices, count int) (facts []elicit.Comparison) {
	spec := specOf(p.sizes)
	for range count {
		var a []int
		for _, size := range p.sizes {
			a = append(a, random.IntN(size))
		}
		b, attribute := slices.Clone(a), random.IntN(len(a))
		if b[attribute] = random.IntN(p.sizes[attribute]); !slices.Equal(a, b) {
			q := elicit.Question{A: spec.Assignment(a), B: spec.Assignment(b)}
			facts = append(facts, elicit.Comparison{Question: q, Answer: p.answer(q)})
		}
	}
	return facts
}

// eachRandomCase runs a check on random nets, with every strategy.
func eachRandomCase(t *testing.T, cases int, check func(t *rapid.T, p person, options elicit.Options)) {
	testkit.Check(t, cases, func(t *rapid.T) {
		random := testkit.Draws(t)
		sizes, parents := randomClass(random)
		p := randomPerson(random, sizes, parents)
		if random.IntN(3) == 2 {
			p = p.withTies(random)
		}
		cycles, seed := random.IntN(5) == 4, rapid.Uint64().Draw(t, "seed")
		for _, strategy := range strategiesFor(parents) {
			check(t, p, elicit.Options{Parents: parents, Strategy: strategy, AllowCycles: cycles, Seed: seed})
		}
	})
}

func TestRandomNetsAndShuffledReplay(t *testing.T) {
	eachRandomCase(t, 100, func(t *rapid.T, p person, options elicit.Options) {
		learner := newLearner(t, p.sizes, options)
		facts := interview(t, learner, p.answer)
		want := learner.Result()
		p.requireExact(t, want)

		learner.Reset()
		half := len(facts) / 2
		if tell(t, learner, facts[:half]); !reflect.DeepEqual(interview(t, learner, p.answer), facts[half:]) && half > 0 {
			t.Fatalf("%v: the same facts led to other questions", p)
		}

		learner.Reset()
		facts = rapid.Permutation(facts).Draw(t, "shuffled")
		if tell(t, learner, facts); !reflect.DeepEqual(learner.Result(), want) {
			t.Fatalf("%v: shuffled facts gave %+v", p, learner.Result())
		}
	})
}

func TestFactsNobodyAskedFor(t *testing.T) {
	eachRandomCase(t, 100, func(t *rapid.T, p person, options elicit.Options) {
		random := testkit.Draws(t)
		facts := p.randomFacts(random, random.IntN(60))
		options.Carried = len(facts)
		learner := newLearner(t, p.sizes, options)
		fresh := learner.Plan().WorstCase
		if tell(t, learner, facts); learner.Plan().WorstCase > fresh+len(facts) {
			t.Fatalf("%v: facts made the rest dearer", p)
		}
		interview(t, learner, p.answer)
		p.requireExact(t, learner.Result())
	})
}

func TestMoreParentsReuseEveryAnswer(t *testing.T) {
	eachRandomCase(t, 60, func(t *rapid.T, p person, options elicit.Options) {
		earlier := interview(t, newLearner(t, p.sizes, elicit.Options{Parents: max(0, options.Parents-1)}), p.answer)
		options.Carried = len(earlier)
		learner := newLearner(t, p.sizes, options)
		tell(t, learner, earlier)
		for _, fact := range interview(t, learner, p.answer) {
			if slices.ContainsFunc(earlier, func(f elicit.Comparison) bool { return f.Question.String() == fact.Question.String() }) {
				t.Fatalf("%v: %v is asked again", p, fact.Question)
			}
		}
		p.requireExact(t, learner.Result())
	})
}

// Whoever answers at random fits no net, yet is promised the same worst case.
func TestAnyAnswersKeepThePromise(t *testing.T) {
	eachRandomCase(t, 100, func(t *rapid.T, p person, options elicit.Options) {
		random := testkit.Draws(t)
		learner := newLearner(t, p.sizes, options)
		interview(t, learner, func(q elicit.Question) elicit.Answer {
			if random.IntN(4) > 0 {
				return p.answer(q)
			}
			return []elicit.Answer{elicit.A, elicit.B, elicit.Same}[random.IntN(3)]
		})
		if result := learner.Result(); result.Status == inquiry.Complete && len(result.Unverified) > 0 {
			t.Fatalf("%v: gave up with %+v", p, result)
		}
	})
}

func TestLargerNets(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		sizes   []int
		parents int
	}{{slices.Repeat([]int{4}, 10), 2}, {[]int{5, 2, 4, 3, 5}, 4}, {slices.Repeat([]int{2}, 64), 1}, {[]int{12, 2, 9}, 1}} {
		p, learner := randomPerson(random, c.sizes, c.parents), newLearner(t, c.sizes, elicit.Options{Parents: c.parents})
		interview(t, learner, p.answer)
		p.requireExact(t, learner.Result())
	}
}

// The contexts 00 and 11 are a covering array for one parent, but cannot tell
// which of two attributes it is. Algorithm 2 as printed asks nothing else.
func TestParentsThatTheRowsCannotTellApart(t *testing.T) {
	sizes, plain := []int{2, 2, 2}, taste{ranks: [][]int{{0, 1}}}
	for parent := range 2 {
		p := person{sizes, []taste{plain, plain, {[]int{parent}, [][]int{{0, 1}, {1, 0}}}}}
		for _, strategy := range strategiesFor(1) {
			learner := newLearner(t, sizes, elicit.Options{Parents: 1, Strategy: strategy})
			if facts := interview(t, learner, p.answer); len(facts) != 7 {
				t.Errorf("%s took %d questions, want the 6 of the rows and 1 more", strategy, len(facts))
			}
			p.requireExact(t, learner.Result())
		}
	}
}

func TestStoppedEarlyGivesAnOrderOfEachAttribute(t *testing.T) {
	sizes := []int{2, 2, 2, 2}
	p, learner := randomPerson(rand.New(rand.NewPCG(1, 1)), sizes, 2), newLearner(t, sizes, elicit.Options{Parents: 2})
	if result := learner.Result(); len(result.Unknown) != 4 || len(result.Net.Statements()) != 0 {
		t.Errorf("before any question: %+v", result)
	}
	for range sizes {
		q := learner.Ask(1, nil)[0]
		if len(learner.Ask(1, []elicit.Question{q})) > 0 {
			t.Error("a second question beside an open one")
		}
		if tell(t, learner, []elicit.Comparison{{Question: q, Answer: p.answer(q)}}); learner.Needs(q) {
			t.Error("an answered question is still needed")
		}
	}
	result := learner.Result()
	if result.Status != inquiry.Stopped || len(result.Unknown) != 0 || len(result.Unverified) != 4 || len(result.Best) != 4 {
		t.Errorf("got %+v", result)
	}
}

func TestPlanAndResultAsJSON(t *testing.T) {
	plan, _ := json.Marshal(newLearner(t, slices.Repeat([]int{3}, 6), elicit.Options{Parents: 1}).Plan())
	if want := `{"lower_bound":36,"worst_case":69,"tolerates_unsure":2,"tolerates_wrong":0}`; string(plan) != want {
		t.Errorf("got %s, want %s", plan, want)
	}
	learner := newLearner(t, []int{2, 1}, elicit.Options{Parents: 1})
	var q elicit.Question
	if err := json.Unmarshal([]byte(`{"a":{"x1":"0","x0":"1"},"b":{"x0":"0","x1":"0"}}`), &q); err != nil || q.Attribute() != "x0" {
		t.Fatal(q, err)
	}
	tell(t, learner, []elicit.Comparison{{Question: q, Answer: elicit.A}})
	result, _ := json.Marshal(learner.Result())
	want := `{"status":"complete","questions":1,"worst_case":1,"net":{"attributes":{"x0":["0","1"],"x1":["0"]},` +
		`"preferences":{"x0":[{"order":["1","0"]}],"x1":[{"order":["0"]}]}},"best":{"x0":"1","x1":"0"},` +
		`"condition":"exact if every answer was right","unverified":[],"unknown":[],"tolerates_unsure":0,"tolerates_wrong":0}`
	if string(result) != want {
		t.Errorf("got %s", result)
	}
}

func TestSeedShufflesOnlyTheSides(t *testing.T) {
	sides, names := make(map[string]bool), make(map[string]bool)
	for seed := range uint64(20) {
		q := newLearner(t, []int{2, 2}, elicit.Options{Seed: seed}).Ask(1, nil)[0]
		sides[q.A.String()], names[q.String()] = true, true
	}
	if len(sides) != 2 || len(names) != 1 {
		t.Errorf("first sides %v, questions %v", sides, names)
	}
}

func TestBadInput(t *testing.T) {
	wide := specOf(slices.Repeat([]int{9}, 40))
	for want, options := range map[string]elicit.Options{
		"cannot be -1":        {Parents: -1},
		"cannot be -2":        {Carried: -2},
		`did you mean "auto"`: {Strategy: "atuo"},
		"allows one parent":   {Strategy: elicit.Tree, Parents: 2},
		"too long":            {Parents: 9},
	} {
		if _, err := elicit.New(wide, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
	if _, err := elicit.New(nil, elicit.Options{}); err == nil {
		t.Error("no spec, and no error")
	}
	spec, learner := specOf([]int{2, 2}), newLearner(t, []int{2, 2}, elicit.Options{})
	for want, b := range map[string]cpnet.Outcome{"the same": {0, 0}, "not 2": {1, 1}, "no value": {1}, "none of": {0, 1}} {
		err := learner.Tell(elicit.Question{A: spec.Assignment(cpnet.Outcome{0, 0}), B: spec.Assignment(b)}, "maybe")
		if err == nil || !strings.Contains(err.Error(), want) || learner.Progress().Answered != 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
