package elicit_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

// follower likes 0 best, except that x1 follows x0.
var follower = person{[]int{2, 2, 2}, []taste{{nil, [][]int{{0, 1}}}, {[]int{0}, [][]int{{0, 1}, {1, 0}}}, {nil, [][]int{{0, 1}}}}}

func TestNothingIsCalledBestThatRestsOnAnUnknown(t *testing.T) {
	answer := func(q elicit.Question) elicit.Answer {
		if q.Attribute() == "x0" {
			return elicit.Unsure
		}
		return follower.answer(q)
	}
	for _, tolerate := range []bool{false, true} {
		learner := newLearner(t, follower.sizes, elicit.Options{Parents: 1, TolerateWrong: tolerate})
		run(t, learner, answer)
		if r := learner.Result(); r.Status != inquiry.Stopped || r.Best.String() != "x2=0" || !slices.Equal(r.Unverified, []string{"x0"}) {
			t.Errorf("got %+v", r)
		}
	}
}

func TestUnverifiedStatementsAreAskedAgain(t *testing.T) {
	stopped := newLearner(t, follower.sizes, elicit.Options{Parents: 1})
	tell(t, stopped, comparisons(follower.sizes, "000>100 000>010 000>001"))
	spec := stopped.Result().Net
	if audit, _ := spec.Audit(); !audit.Complete || len(audit.Unverified) != 3 {
		t.Fatalf("got %+v", audit)
	}
	learner, _ := elicit.New(spec, elicit.Options{Parents: 1})
	interview(t, learner, follower.answer)
	if follower.requireExact(t, learner.Result()); learner.Result().Net.Unverified() != nil {
		t.Error("the finished net keeps the mark")
	}
}

func TestVotesPastTheirBoundLeaveDoubt(t *testing.T) {
	learner := newLearner(t, slices.Repeat([]int{2}, 8), elicit.Options{TolerateWrong: true, MaxWrong: 1})
	votes := []elicit.Answer{elicit.A, elicit.B, elicit.A, elicit.B}
	// Told in advance, these split two to two before any is counted.
	const facts = "01000000>01000001 00100000>00100001 00010000>00010001 00001000>00001001"
	for i, fact := range comparisons(slices.Repeat([]int{2}, 8), facts) {
		fact.Answer = votes[i]
		tell(t, learner, []elicit.Comparison{fact})
	}
	run(t, learner, func(q elicit.Question) elicit.Answer {
		if attribute, a, _ := decode(q); a[attribute] == 0 {
			return elicit.A
		}
		return elicit.B
	})
	if r := learner.Result(); r.Status != inquiry.Stopped || !slices.Equal(r.Unverified, []string{"x7"}) {
		t.Errorf("got %+v", r)
	}
}

func TestOneVoteDecidesNothing(t *testing.T) {
	learner := newLearner(t, []int{2}, elicit.Options{TolerateWrong: true})
	answers := []elicit.Answer{elicit.Unsure, elicit.A, elicit.Unsure}
	run(t, learner, func(elicit.Question) (answer elicit.Answer) { answer, answers = answers[0], answers[1:]; return answer })
	if r := learner.Result(); r.Status != inquiry.Stopped || len(r.Best) > 0 {
		t.Errorf("got %+v", r)
	}
}

func TestAClimbNoticesAnswersThatGoRound(t *testing.T) {
	sizes, contradictions := []int{2, 3, 2}, 0
	testkit.Check(t, 300, func(t *rapid.T) {
		given := map[string][]string{}
		climber, _ := elicit.NewClimber(specOf(sizes), elicit.Options{})
		run(t, climber, func(q elicit.Question) elicit.Answer {
			answer, better, worse := elicit.A, q.A.String(), q.B.String()
			if rapid.Bool().Draw(t, "second") {
				answer, better, worse = elicit.B, worse, better
			}
			given[worse] = append(given[worse], better)
			return answer
		})
		// Taking away, again and again, the outcomes that nothing beats leaves a circle if there is one.
		result := climber.Result()
		turnedDown := len(given[result.Best.String()]) > 0
		for range 12 {
			for worse, above := range given {
				if !slices.ContainsFunc(above, func(better string) bool { return given[better] != nil }) {
					delete(given, worse)
				}
			}
		}
		if (result.Status == inquiry.Contradiction) != (len(given) > 0) || turnedDown {
			t.Fatalf("%+v, with %v left", result, given)
		}
		if result.Conflict != nil {
			contradictions++
			climber.Reset()
			if tell(t, climber, result.Conflict.Comparisons); climber.Progress().Status != inquiry.Contradiction {
				t.Fatalf("%+v shows nothing", result.Conflict)
			}
		}
	})
	if contradictions == 0 {
		t.Error("no answers went round")
	}
}

func TestAClimbTakesTheLaterOfTwoAnswers(t *testing.T) {
	climber, _ := elicit.NewClimber(specOf([]int{2}), elicit.Options{})
	tell(t, climber, comparisons([]int{2}, "0>1 1>0"))
	if r := climber.Result(); r.Status != inquiry.Complete || r.Best.String() != "x0=1" || r.Questions != 2 {
		t.Errorf("got %+v", r)
	}
}

func TestAnApprovalIsOfTheNetThatWasShown(t *testing.T) {
	reviewer, _ := elicit.NewReviewer(specOf([]int{2, 2}), elicit.Options{})
	reply := func(proposal elicit.Proposal, reply elicit.Reply) elicit.Result {
		if err := reviewer.Tell(proposal, reply); err != nil {
			t.Fatal(err)
		}
		return reviewer.Result()
	}
	earlier := reviewer.Ask(1, nil)[0]
	reply(earlier, elicit.Reply{Answer: elicit.A, Question: &comparisons([]int{2, 2}, "10>00")[0].Question})
	r := reply(earlier, elicit.Reply{Answer: elicit.Approve})
	if reviewer.Needs(earlier) || r.Status != inquiry.Stopped || len(r.Net.Unverified()) != 2 {
		t.Errorf("got %+v", r)
	}
	r = reply(reviewer.Ask(1, nil)[0], elicit.Reply{Answer: elicit.Approve})
	if r.Status != inquiry.Complete || r.Net.Unverified() != nil || r.Best.String() != "x0=1" {
		t.Errorf("got %+v", r)
	}
}

// surveyed fits one person's survey, in which a share of the answers are slips.
func surveyed(t *testing.T, random *rand.Rand, p person, slips float64) elicit.Fitted {
	questions, _ := elicit.Survey(specOf(p.sizes), 1, 0)
	var answers []elicit.Comparison
	for _, q := range questions {
		answers = append(answers, elicit.Comparison{Question: q, Answer: p.answer(q)})
		if random.Float64() < slips {
			answers[len(answers)-1].Answer = opposite(p.answer(q))
		}
	}
	fitted, err := elicit.Fit(specOf(p.sizes), answers, 1)
	if err != nil {
		t.Fatal(err)
	}
	return fitted
}

func TestFitTellsDependenciesFromSlips(t *testing.T) {
	const rounds = 100
	random := rand.New(rand.NewPCG(45, 45))
	for _, sizes := range [][]int{{3, 3, 3, 3}, {2, 2, 2, 2, 2, 2}, {2, 3, 4}} {
		misled, found, edges := 0, 0, 0
		for range rounds {
			fitted := surveyed(t, random, randomPerson(random, sizes, 0), 0.1)
			if slices.ContainsFunc(fitted.Dependencies, func(e elicit.Evidence) bool { return e.Kept && e.Odds >= elicit.StrongOdds }) {
				misled++
			}
			p := randomPerson(random, sizes, 1)
			net := surveyed(t, random, p, 0.1).Net
			for attribute, taste := range p.tastes {
				if edges += len(taste.parents); len(taste.parents) > 0 && slices.Equal(net.Parents(attribute), taste.parents) {
					found++
				}
			}
		}
		if t.Logf("%v: %d of %d misled; %d of %d found", sizes, misled, rounds, found, edges); misled > rounds/10 || found < edges/3 {
			t.Fail()
		}
	}
}

func TestFitMarksWhatTooFewAnswersLeaveOpen(t *testing.T) {
	sizes := []int{2, 2}
	for facts, want := range map[string][]string{
		"00>10 01>11 00>01 10>11":       nil,
		"00>10 01>11 00>01":             {"x1"}, // it was never compared with x0=1
		"00>10 01>11 00>01 11>10":       {"x1"}, // one answer makes the dependency
		"00>10 01>11 10>00 11>01 00>01": {"x0", "x1"},
	} {
		fitted, err := elicit.Fit(specOf(sizes), comparisons(sizes, facts), 1)
		if err != nil || !slices.Equal(fitted.Net.Unverified(), want) {
			t.Errorf("%s: %v are unverified; %v", facts, fitted.Net.Unverified(), err)
		}
	}
}

func TestAClimbThatAllowsCyclesTakesNothingForGranted(t *testing.T) {
	chase := person{[]int{2, 2}, []taste{{[]int{1}, [][]int{{0, 1}, {1, 0}}}, {[]int{0}, [][]int{{1, 0}, {0, 1}}}}}
	climber, _ := elicit.NewClimber(specOf(chase.sizes), elicit.Options{AllowCycles: true})
	if run(t, climber, chase.answer); climber.Result().Conflict == nil || len(climber.Result().Conflict.Comparisons) != 4 {
		t.Errorf("got %+v", climber.Result())
	}
}
