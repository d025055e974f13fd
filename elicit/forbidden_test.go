package elicit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

// forbidding returns a spec that forbids combinations such as "1.0", with a digit
// for each value and a dot for any.
func forbidding(sizes []int, patterns ...string) *cpnet.Net {
	var constraints cpnet.Constraints
	for _, pattern := range patterns {
		var combination cpnet.Assignment
		for i, digit := range pattern {
			if digit != '.' {
				combination = append(combination, cpnet.Setting{Attribute: fmt.Sprint("x", i), Value: string(digit)})
			}
		}
		constraints.Forbidden = append(constraints.Forbidden, combination)
	}
	spec, _ := specOf(sizes).Constrain(constraints)
	return spec
}

// randomPatterns forbids some pairs of values, but never the outcome of all first values.
func randomPatterns(random testkit.Choices, sizes []int, count int) (patterns []string) {
	for range count {
		pattern := slices.Repeat([]byte{'.'}, len(sizes))
		for i, attribute := range random.Perm(len(sizes))[:2] {
			pattern[attribute] = byte('0' + i + random.IntN(sizes[attribute]-i))
		}
		patterns = append(patterns, string(pattern))
	}
	return patterns
}

func everyOutcome(sizes []int) [][]int {
	all := make([]int, len(sizes))
	for i := range all {
		all[i] = i
	}
	return slices.Collect(outcomes(sizes, all))
}

// requireRightWhereAllowed checks a net on every two allowed outcomes that differ in one attribute.
func (p person) requireRightWhereAllowed(t rapid.TB, net *cpnet.Net) {
	t.Helper()
	for _, a := range everyOutcome(p.sizes) {
		for attribute := range a {
			for value, rank := range p.ranks(attribute, a) {
				b := slices.Clone(a)
				b[attribute] = value
				if !net.Forbids(a) && !net.Forbids(b) && net.Improves(a, attribute, value) != (rank < p.ranks(attribute, a)[a[attribute]]) {
					t.Fatalf("%v: %q is wrong about %v and %v", p, net.Sentences(), a, b)
				}
			}
		}
	}
}

func TestAValueThatCannotBeHadIsNeverShown(t *testing.T) {
	sizes := []int{3, 2, 3, 2}
	// x0=0 is forbidden outright, x2=1 with each value of x1, and x3=1 with each that x0 has left.
	spec := forbidding(sizes, "0...", ".01.", ".11.", "1..1", "2..1")
	testkit.Check(t, 24, func(t *rapid.T) {
		random := testkit.Draws(t)
		shown := func(q elicit.Question) {
			if _, a, b := decode(q); spec.Forbids(a) || spec.Forbids(b) {
				t.Fatalf("showed %v", q)
			}
		}
		strategy := rapid.SampledFrom(strategiesFor(1)).Draw(t, "strategy")
		options := elicit.Options{Parents: 1 + random.IntN(2), TolerateWrong: random.IntN(4) == 3, Check: 3, Strategy: strategy}
		if options.Strategy == elicit.Tree {
			options.Parents = 1
		}
		p := randomPerson(random, sizes, options.Parents)
		answer := func(q elicit.Question) elicit.Answer { shown(q); return p.answer(q) }
		learner, _ := elicit.New(spec, options)
		plan := learner.Plan()
		run(t, learner, answer)
		result := learner.Result()
		audit, _ := result.Net.Audit()
		if result.Status != inquiry.Complete || result.Questions > plan.WorstCase || len(result.Best) != len(sizes) || !audit.Complete {
			t.Fatalf("%+v after %+v", result, plan)
		}
		p.requireRightWhereAllowed(t, result.Net)

		climber, _ := elicit.NewClimber(spec, options)
		if run(t, climber, answer); !slices.Equal(climber.Result().Best, result.Best) {
			t.Fatalf("the best is %v, not %v", result.Best, climber.Result().Best)
		}
		questions, _ := elicit.Survey(spec, options.Parents, 0)
		var answers []elicit.Comparison
		for _, q := range questions {
			answers = append(answers, elicit.Comparison{Question: q, Answer: answer(q)})
		}
		fitted, _ := elicit.Fit(spec, answers, options.Parents)
		p.requireRightWhereAllowed(t, fitted.Net)

		reviewer, _ := elicit.NewReviewer(spec, options)
		correction := comparisons(sizes, "1000>1020")[0]
		err := reviewer.Tell(reviewer.Ask(1, nil)[0], elicit.Reply{Answer: elicit.A, Question: &correction.Question})
		for next := reviewer.Ask(1, nil)[0]; err == nil && next.Question != nil; next = reviewer.Ask(1, nil)[0] {
			err = reviewer.Tell(next, elicit.Reply{Answer: answer(*next.Question)})
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

func TestAnswersAboutAValueThatCannotBeHadStillCount(t *testing.T) {
	sizes, options := []int{3, 2, 3}, elicit.Options{Parents: 1}
	testkit.Check(t, 20, func(t *rapid.T) {
		random := testkit.Draws(t)
		p := randomPerson(random, sizes, 1)
		facts := interview(t, newLearner(t, sizes, options), p.answer)
		// The second leaves its attribute just one value.
		spec := forbidding(sizes, rapid.SampledFrom([]string{"..1", ".1."}).Draw(t, "forbidden"))
		fitted, err := elicit.Fit(spec, facts, 1)
		if err != nil || !slices.ContainsFunc(fitted.Net.Statements(), func(s cpnet.Statement) bool { return s.Attribute == "x1" }) {
			t.Fatalf("the fit says nothing of x1: %v", err)
		}
		learner, _ := elicit.New(spec, options)
		plan := learner.Plan()
		tell(t, learner, facts)
		p.requireExact(t, learner.Result())
		if learner.Reset(); learner.Plan() != plan {
			t.Fatalf("the plan is %+v after a reset, and was %+v", learner.Plan(), plan)
		}
	})
}

func TestForbiddenCombinationsAreShownOnlyWhereTheyMatter(t *testing.T) {
	sizes := []int{3, 2, 3, 2, 3}
	testkit.Check(t, 150, func(t *rapid.T) {
		random := testkit.Draws(t)
		options := elicit.Options{Parents: 1 + random.IntN(5)/4, Strategy: rapid.SampledFrom(strategiesFor(2)).Draw(t, "strategy")}
		patterns := randomPatterns(random, sizes, 1+random.IntN(3))
		p, spec := randomPerson(random, sizes, options.Parents), forbidding(sizes, patterns...)
		learner, err := elicit.New(spec, options)
		if err != nil {
			t.Fatal(err)
		}
		for _, fact := range interview(t, learner, p.answer) {
			attribute, a, b := decode(fact.Question)
			if fact.Question.Hypothetical != (spec.Forbids(a) || spec.Forbids(b)) {
				t.Fatalf("%v: %+v", patterns, fact.Question)
			}
			// With one parent, each value of each other attribute has to be seen, and no pair of them.
			if fact.Question.Hypothetical && options.Parents == 1 && len(patterns) == 1 && patterns[0][attribute] == '.' {
				t.Fatalf("%v: asked %v", patterns, fact.Question)
			}
		}
		if result := learner.Result(); result.Status != inquiry.Complete {
			t.Fatalf("%v: %+v", patterns, result)
		}
		p.requireRightWhereAllowed(t, learner.Result().Net)
	})
}

// beaten reports whether improving flips lead from an outcome to another that is allowed.
func (p person) beaten(spec *cpnet.Net, outcome []int) bool {
	for attribute := range outcome {
		for value, rank := range p.ranks(attribute, outcome) {
			next := slices.Clone(outcome)
			next[attribute] = value
			if rank < p.ranks(attribute, outcome)[outcome[attribute]] && (!spec.Forbids(next) || p.beaten(spec, next)) {
				return true
			}
		}
	}
	return false
}

func TestACompleteClimbEndsWhereNothingAllowedIsBetter(t *testing.T) {
	sizes := []int{2, 3, 2, 3, 2}
	testkit.Check(t, 1500, func(t *rapid.T) {
		random := testkit.Draws(t)
		p, spec := randomPerson(random, sizes, 2), forbidding(sizes, randomPatterns(random, sizes, random.IntN(4))...)
		climber, _ := elicit.NewClimber(spec, elicit.Options{TolerateWrong: random.IntN(7) == 6})
		hesitant, unsure := random.IntN(3) == 2, 0
		run(t, climber, func(q elicit.Question) elicit.Answer {
			if hesitant && random.IntN(6) == 5 {
				unsure++
				return elicit.Unsure
			}
			return p.answer(q)
		})
		result := climber.Result()
		best, _ := spec.Outcome(result.Best)
		switch {
		case result.Status == inquiry.Contradiction || result.Questions > result.WorstCase:
			t.Fatalf("%+v", result)
		case result.Status == inquiry.Complete && (best == nil || spec.Forbids(best) || p.beaten(spec, best)):
			t.Fatalf("%v is not best for %v", result.Best, p)
		case result.Status == inquiry.Stopped && unsure == 0:
			t.Fatalf("%v: the climb stopped, though every question was answered", p)
		}
	})
}

func TestVotesCountWhicheverWayTheyWentRound(t *testing.T) {
	sizes, options := []int{3, 2, 3, 2}, elicit.Options{Parents: 1, TolerateWrong: true}
	testkit.Check(t, 10, func(t *rapid.T) {
		random := testkit.Draws(t)
		p := randomPerson(random, sizes, 1)
		var facts []elicit.Comparison
		run(t, newLearner(t, sizes, options), func(q elicit.Question) elicit.Answer {
			facts = append(facts, elicit.Comparison{Question: q, Answer: p.answer(q)})
			return p.answer(q)
		})
		learner, _ := elicit.New(forbidding(sizes, "11..", "..21"), options)
		tell(t, learner, facts)
		p.requireExact(t, learner.Result())
	})
}

// withIdleTies ties two values of each attribute in some rows, if no other attribute depends on it.
func (p person) withIdleTies(random testkit.Choices) person {
	for attribute, t := range p.tastes {
		if slices.ContainsFunc(p.tastes, func(child taste) bool { return slices.Contains(child.parents, attribute) }) {
			continue
		}
		for _, ranks := range t.ranks {
			if random.IntN(3) > 0 {
				ranks[slices.Index(ranks, 1)] = 0
			}
		}
	}
	return p
}

// beatenThroughTies is beaten for a way that may hold ties.
func (p person) beatenThroughTies(spec *cpnet.Net, outcome []int, gained bool, seen map[string]bool) bool {
	key := fmt.Sprint(outcome, gained)
	if seen[key] || gained && !spec.Forbids(outcome) {
		return !seen[key]
	}
	seen[key] = true
	for attribute := range outcome {
		ranks := p.ranks(attribute, outcome)
		for value, rank := range ranks {
			next, present := slices.Clone(outcome), ranks[outcome[attribute]]
			if next[attribute] = value; rank <= present && p.beatenThroughTies(spec, next, gained || rank < present, seen) {
				return true
			}
		}
	}
	return false
}

func TestAClimbGoesRoundAForbiddenCombinationByATie(t *testing.T) {
	random, sizes, stopped := rand.New(rand.NewPCG(44, 44)), []int{2, 3, 2, 2}, 0
	for round := range 1000 {
		p, spec := randomPerson(random, sizes, 1).withIdleTies(random), forbidding(sizes, randomPatterns(random, sizes, 1+round%3)...)
		climber, _ := elicit.NewClimber(spec, elicit.Options{})
		run(t, climber, p.answer)
		result := climber.Result()
		best, _ := spec.Outcome(result.Best)
		switch {
		case result.Status == inquiry.Contradiction || result.Questions > result.WorstCase:
			t.Fatalf("round %d: %+v", round, result)
		case result.Status == inquiry.Stopped:
			stopped++
		case spec.Forbids(best) || p.beatenThroughTies(spec, best, false, map[string]bool{}):
			t.Fatalf("round %d: %v is not best for %v", round, result.Best, p)
		}
	}
	if stopped > 3 {
		t.Errorf("%d climbs ran out of questions", stopped)
	}
}

func TestAClimbEndsThoughTiesLeadInACircle(t *testing.T) {
	random, sizes, stopped := rand.New(rand.NewPCG(45, 45)), []int{2, 3, 2, 2}, 0
	for round := range 1000 {
		p, spec := randomPerson(random, sizes, 2), forbidding(sizes, randomPatterns(random, sizes, 1+round%3)...)
		for _, t := range p.tastes {
			if ranks := t.ranks[0]; random.IntN(2) == 0 {
				ranks[slices.Index(ranks, 1)] = 0
			}
		}
		climber, _ := elicit.NewClimber(spec, elicit.Options{})
		run(t, climber, p.answer)
		result := climber.Result()
		best, _ := spec.Outcome(result.Best)
		if result.Status == inquiry.Stopped && result.Questions <= result.WorstCase {
			stopped++
		} else if result.Status != inquiry.Complete || result.Questions > result.WorstCase || p.beaten(spec, best) {
			t.Errorf("round %d: %s after %d questions at %v", round, result.Status, result.Questions, result.Best)
		}
	}
	if stopped > 15 {
		t.Errorf("%d climbs ran out of questions", stopped)
	}
}
