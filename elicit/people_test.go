package elicit_test

import (
	"context"
	"math/bits"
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

func run(t rapid.TB, learner inquiry.Learner[elicit.Question, elicit.Answer], answer func(elicit.Question) elicit.Answer) {
	t.Helper()
	err := inquiry.Run(context.Background(), learner, func(q elicit.Question) (elicit.Answer, error) { return answer(q), nil })
	if err != nil {
		t.Fatal(err)
	}
}

func opposite(answer elicit.Answer) elicit.Answer {
	if answer == elicit.A {
		return elicit.B
	}
	return elicit.A
}

// spoiler spoils fixed questions, as many as it can while no question has more
// than the most among its neighbours.
func spoiler(random testkit.Choices, p person, most int, spoil func(elicit.Answer) elicit.Answer) func(elicit.Question) elicit.Answer {
	spoilt, near, attributes := map[string]bool{}, map[string]int{}, specOf(p.sizes).Attributes()
	return func(q elicit.Question) elicit.Answer {
		if _, seen := spoilt[q.String()]; !seen {
			var neighbours []string
			for i := range q.A {
				for _, value := range attributes[i].Values {
					if q.A[i] == q.B[i] && value != q.A[i].Value {
						other := elicit.Question{A: slices.Clone(q.A), B: slices.Clone(q.B)}
						other.A[i].Value, other.B[i].Value = value, value
						neighbours = append(neighbours, other.String())
					}
				}
			}
			spoilt[q.String()] = random.IntN(3) > 0 && !slices.ContainsFunc(neighbours, func(key string) bool { return near[key] >= most })
			for _, key := range neighbours {
				if spoilt[q.String()] {
					near[key]++
				}
			}
		}
		if spoilt[q.String()] {
			return spoil(p.answer(q))
		}
		return p.answer(q)
	}
}

func TestTheoremSixHoldsAtItsLimit(t *testing.T) {
	testkit.Slow(t)
	testkit.Check(t, 120, func(t *rapid.T) {
		random := testkit.Draws(t)
		parents, wrong := rapid.IntRange(1, 2).Draw(t, "parents"), rapid.Bool().Draw(t, "wrong")
		sizes := slices.Repeat([]int{2}, 2*parents+4+random.IntN(3))
		sizes[random.IntN(len(sizes))] += random.IntN(2)
		p, learner := randomPerson(random, sizes, parents), newLearner(t, sizes, elicit.Options{Parents: parents, TolerateWrong: wrong})
		plan := learner.Plan()
		if wrong {
			run(t, learner, spoiler(random, p, plan.WrongAnswers, opposite))
		} else {
			run(t, learner, spoiler(random, p, plan.UnsureAnswers, func(elicit.Answer) elicit.Answer { return elicit.Unsure }))
		}
		result := learner.Result()
		if p.requireExact(t, result); plan.WrongAnswers+plan.UnsureAnswers == 0 || wrong && result.Questions > plan.WorstCase {
			t.Fatalf("%+v, %d questions", plan, result.Questions)
		}
	})
}

func TestSmallSpecsOutvoteASlip(t *testing.T) {
	random, sizes := rand.New(rand.NewPCG(21, 21)), []int{3, 2, 2}
	for round := range 50 {
		p, learner, asked := randomPerson(random, sizes, 1), newLearner(t, sizes, elicit.Options{Parents: 1, TolerateWrong: true}), round
		run(t, learner, func(q elicit.Question) elicit.Answer {
			if asked++; asked%40 == 0 {
				return opposite(p.answer(q))
			}
			return p.answer(q)
		})
		p.requireExact(t, learner.Result())
	}
}

func TestConflictsAreAskedAgain(t *testing.T) {
	sizes, steady := []int{3, 2}, person{[]int{3, 2}, []taste{{nil, [][]int{{0, 1, 2}}}, {nil, [][]int{{0, 1}}}}}
	circle := comparisons(sizes, "00>10 20>00 10>20")
	learner := newLearner(t, sizes, elicit.Options{Parents: 1, Recheck: true})
	if tell(t, learner, circle); len(learner.Conflict().Comparisons) != 3 {
		t.Fatal(learner.Conflict())
	}
	run(t, learner, steady.answer)
	steady.requireExact(t, learner.Result())

	learner.Reset()
	if tell(t, learner, slices.Concat(circle, circle)); learner.Result().Conflict == nil {
		t.Error("answers that were confirmed do not end the interview")
	}
}

func TestCheckNoticesTooManyParents(t *testing.T) {
	xor := [][]int{{0, 1}, {1, 0}, {1, 0}, {0, 1}}
	p := person{slices.Repeat([]int{2}, 3), []taste{{nil, xor[:1]}, {nil, xor[:1]}, {[]int{0, 1}, xor}}}
	for parents, missed := range []int{1: 2, 2: 0} {
		learner := newLearner(t, p.sizes, elicit.Options{Parents: parents, Check: 20})
		interview(t, learner, p.answer)
		result := learner.Result()
		failed := result.Status != inquiry.Complete
		if parents > 0 && (len(result.Check.Missed) != missed || len(result.Net.Unverified()) != min(1, missed) || failed != (missed > 0)) {
			t.Errorf("%d parents: %+v", parents, result.Check)
		}
	}
}

func TestTheSpecShortensAnInterview(t *testing.T) {
	sizes := []int{3, 2, 3, 2, 2}
	testkit.Check(t, 60, func(t *rapid.T) {
		random := testkit.Draws(t)
		p, options := randomPerson(random, sizes, 2), elicit.Options{Parents: 2}
		full := newLearner(t, sizes, options)
		interview(t, full, p.answer)
		net := full.Result().Net
		onX0 := slices.DeleteFunc(net.Statements(), func(s cpnet.Statement) bool { return s.Attribute != "x0" })
		spec, _ := cpnet.New(net.Attributes(), onX0)
		on := []string{}
		for _, parent := range p.tastes[2].parents {
			on = append(on, net.Attributes()[parent].Name)
		}
		spec, _ = spec.Constrain(cpnet.Constraints{
			DependsOn: []cpnet.Dependence{{Attribute: "x2", On: on}},
			Forbidden: []cpnet.Assignment{{{Attribute: "x3", Value: "0"}, {Attribute: "x4", Value: "0"}}},
		})
		learner, err := elicit.New(spec, options)
		if err != nil {
			t.Fatal(err)
		}
		for _, fact := range interview(t, learner, p.answer) {
			q := fact.Question
			a, _ := spec.Outcome(q.A)
			b, _ := spec.Outcome(q.B)
			if q.Attribute() == "x0" || q.Hypothetical != (spec.Forbids(a) || spec.Forbids(b)) ||
				q.Hypothetical && len(on) == 0 && q.Attribute() == "x2" {
				t.Fatalf("asked %+v", q)
			}
		}
		p.requireExact(t, learner.Result())
		if best, _ := spec.Outcome(learner.Result().Best); spec.Forbids(best) || learner.Plan().WorstCase >= full.Plan().WorstCase {
			t.Fatalf("best %v, plans %+v and %+v", best, learner.Plan(), full.Plan())
		}
	})
}

func TestClimberFindsTheBest(t *testing.T) {
	random, asked, floor := rand.New(rand.NewPCG(23, 23)), 0, 0
	for range 1000 {
		sizes := slices.Repeat([]int{2 + random.IntN(3)}, 1+random.IntN(10))
		p := randomPerson(random, sizes, random.IntN(4))
		climber, _ := elicit.NewClimber(specOf(sizes), elicit.Options{})
		run(t, climber, p.answer)
		result := climber.Result()
		best, _ := result.Net.Outcome(result.Best)
		for attribute, value := range best {
			if p.ranks(attribute, best)[value] != 0 {
				t.Fatalf("%v: %v is not best", p, best)
			}
		}
		asked, floor = asked+result.Questions, floor+climber.Plan().LowerBound
		if result.Status != inquiry.Complete || result.Questions > result.WorstCase {
			t.Fatalf("%+v", result)
		}
	}
	if asked > 9*floor/4 {
		t.Errorf("%d questions, against a floor of %d", asked, floor)
	}
	// Each of two attributes chases the other, so no outcome is best.
	chase := person{[]int{2, 2}, []taste{{[]int{1}, [][]int{{0, 1}, {1, 0}}}, {[]int{0}, [][]int{{1, 0}, {0, 1}}}}}
	climber, _ := elicit.NewClimber(specOf(chase.sizes), elicit.Options{})
	if run(t, climber, chase.answer); !strings.Contains(climber.Result().Condition, "no cycle") {
		t.Errorf("the result does not state what it assumes: %+v", climber.Result())
	}
}

// review answers a proposal, with a random one of the net's mistakes.
func (p person) review(random testkit.Choices, proposal elicit.Proposal) elicit.Reply {
	if proposal.Question != nil {
		return elicit.Reply{Answer: p.answer(*proposal.Question)}
	}
	reply, mistakes := elicit.Reply{Answer: elicit.Approve}, 0
	for a := range outcomes(p.sizes, random.Perm(len(p.sizes))) {
		for attribute := range a {
			for value, rank := range p.ranks(attribute, a) {
				if proposal.Net.Improves(a, attribute, value) == (rank < p.ranks(attribute, a)[a[attribute]]) {
					continue
				}
				if mistakes++; random.IntN(mistakes) == 0 {
					b := slices.Clone(a)
					b[attribute] = value
					q := elicit.Question{A: proposal.Net.Assignment(a), B: proposal.Net.Assignment(b)}
					reply = elicit.Reply{Answer: p.compare(attribute, a, b), Question: &q}
				}
			}
		}
	}
	return reply
}

func TestReviewerLearnsIncompleteNets(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		random := testkit.Draws(t)
		sizes, parents := slices.Repeat([]int{2}, 2+random.IntN(6)), 1+random.IntN(3)/2
		sizes[0] += parents - 1
		p, relevant, edges := randomPerson(random, sizes, parents), 0, 0
		for attribute, taste := range p.tastes {
			for _, ranks := range taste.ranks {
				if random.IntN(4) == 0 {
					clear(ranks) // no preference
				}
			}
			if slices.Max(slices.Concat(taste.ranks...)) > 0 {
				relevant, edges = relevant+1, edges+len(p.tastes[attribute].parents)
			}
		}
		reviewer, _ := elicit.NewReviewer(specOf(sizes), elicit.Options{Parents: parents})
		reply := func(q elicit.Proposal) (elicit.Reply, error) { return p.review(random, q), nil }
		if err := inquiry.Run(t.Context(), reviewer, reply); err != nil {
			t.Fatal(err)
		}
		result := reviewer.Result()
		p.requireExact(t, result)
		// Each comparison here has three answers, and so stands for up to two of
		// the yes-or-no queries of the published bound.
		comparisons := result.Questions - result.Reviews
		if parents == 1 && (result.Reviews > relevant+1 || comparisons > relevant+edges*bits.Len(uint(len(sizes)-1))) {
			t.Fatalf("%v: %d reviews and %d comparisons", p, result.Reviews, comparisons)
		}
	})
}

func TestSurveyAndFit(t *testing.T) {
	testkit.Check(t, 60, func(t *rapid.T) {
		random := testkit.Draws(t)
		sizes, parents := slices.Repeat([]int{2}, 2+random.IntN(5)), rapid.IntRange(1, 2).Draw(t, "parents")
		sizes[0] += random.IntN(2)
		p := randomPerson(random, sizes, parents)
		questions, err := elicit.Survey(specOf(sizes), parents, 0)
		if err != nil {
			t.Fatal(err)
		}
		// Seven people answer, and the last now and then says the opposite.
		var answers []elicit.Comparison
		var lies []int
		for i, q := range slices.Repeat(questions, 1+6*random.IntN(2)) {
			answers = append(answers, elicit.Comparison{Number: i, Question: q, Answer: p.answer(q)})
			if i >= 6*len(questions) && random.IntN(3) == 0 {
				answers[i].Answer, lies = opposite(answers[i].Answer), append(lies, i)
			}
		}
		fitted, err := elicit.Fit(specOf(sizes), answers, parents)
		if err != nil || !fitted.Optimal ||
			!slices.EqualFunc(fitted.Disagreements, lies, func(c elicit.Comparison, i int) bool { return c.Number == i }) {
			t.Fatal(fitted, lies, err)
		}
		p.requireExact(t, elicit.Result{Status: inquiry.Complete, Net: fitted.Net, Unknown: fitted.Unknown})
	})
}

func TestFitStaysAcyclic(t *testing.T) {
	fitted, err := elicit.Fit(specOf([]int{2, 2}), slices.Repeat(comparisons([]int{2, 2}, "00>10 00>10 11>01 11>01 00>01 11>10"), 5), 1)
	if err != nil || !fitted.Net.Acyclic() || len(fitted.Disagreements) != 5 || !slices.Equal(fitted.Net.Unverified(), []string{"x1"}) {
		t.Error(fitted, err)
	}
}

func TestSelfDirectedStaysWithinItsBound(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		random := testkit.Draws(t)
		values := 2 + random.IntN(3)
		sizes := slices.Repeat([]int{values}, 1+random.IntN(4))
		p, statements := randomPerson(random, sizes, random.IntN(3)), 0
		for _, taste := range p.tastes {
			statements += len(taste.ranks)
		}
		net, mistakes, err := elicit.SelfDirected(specOf(sizes), func(q elicit.Question, _ elicit.Answer) elicit.Answer {
			return p.answer(q)
		})
		if err != nil || mistakes > (values-1)*statements {
			t.Fatalf("%v: %d mistakes, %v", p, mistakes, err)
		}
		p.requireExact(t, elicit.Result{Status: inquiry.Complete, Net: net})
	})
}
