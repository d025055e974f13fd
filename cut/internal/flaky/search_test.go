package flaky_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func noisy(random *rand.Rand, graph *dag.Graph, bad uint64, missRate, falseRate float64) cuttest.Oracle {
	return func(question cut.Question) cut.Verdict {
		failureRate := falseRate
		if bad&testkit.Set(graph, question.Vertex) != 0 {
			failureRate = 1 - missRate
		}
		if random.Float64() < failureRate {
			return cut.Bad
		}
		return cut.Good
	}
}

// failing returns a test that fails at one rate before a vertex of a line, and at another from it on.
func failing(random *rand.Rand, line *dag.Graph, from int, before, after float64) cuttest.Oracle {
	return noisy(random, line, ^uint64(0)<<from, 1-after, before)
}

// runFlaky answers a search until it asks no more, which must be soon enough.
func runFlaky(t *testing.T, search *cut.FlakySearch, answer cuttest.Oracle) cut.Result {
	t.Helper()
	search.Reset()
	for range 10_000 {
		questions := search.Ask(1, nil)
		if len(questions) == 0 {
			return search.Result()
		}
		if err := search.Tell(questions[0], answer(questions[0])); err != nil {
			t.Fatal(err)
		}
	}
	t.Fatal("the search does not end")
	return cut.Result{}
}

func TestFlakySetsAsideRatesThatTheVerdictsContradict(t *testing.T) {
	random, line := rand.New(rand.NewPCG(15, 15)), testkit.Line(16)
	var known []cut.Observation
	for _, verdict := range slices.Repeat([]cut.Verdict{cut.Bad, cut.Good, cut.Good}, 6) {
		known = append(known, cut.Observation{Vertex: "v0", Verdict: verdict})
	}
	options := cut.Options{Good: []string{"v0"}, Bad: []string{"v15"}, Origins: 1, Known: known}
	search := cuttest.Must(cut.NewFlakySearch(line, options, cut.Noise{Confidence: 0.999, MissRate: new(0.0), FalseRate: new(0.0)}))
	for culprit := 1; culprit < 16; culprit++ {
		result := runFlaky(t, search, failing(random, line, culprit, 0.3, 0.9))
		if cuttest.Found(line, result) != 1<<culprit || !result.Estimate.RatesContradicted {
			t.Errorf("culprit %d: %+v, %+v", culprit, result.Origins, result.Estimate)
		}
	}
}

func TestFlakyIsNotCompleteWhenSkipsLeaveNothingLearnt(t *testing.T) {
	line, options := testkit.Line(8), cut.Options{Good: []string{"v0"}, Bad: []string{"v7"}, Origins: 1}
	for _, skipped := range []uint64{0b11111111, 0b01111110, 0b11111110, 0b01111111} {
		search := cuttest.Must(cut.NewFlakySearch(line, options, cut.Noise{}))
		result := runFlaky(t, search, cuttest.Truthful(line, 0b11110000).Skipping(line, skipped))
		if result.Status != inquiry.Stopped || search.Progress().Status != inquiry.Stopped || len(result.Origins) > 0 {
			t.Errorf("skipping %b: %+v", skipped, result)
		}
	}
}

func TestFlakyNamesTheSuspectsThatSkipsLeave(t *testing.T) {
	random, line := rand.New(rand.NewPCG(11, 11)), testkit.Line(40)
	search := cuttest.Must(cut.NewFlakySearch(line, cut.Options{Bad: []string{"v39"}, Origins: 1}, cut.Noise{Confidence: 0.999}))
	answer := noisy(random, line, ^uint64(0)>>22<<22, 0.3, 0)
	cuttest.Finish(t, search, 1, answer.Skipping(line, 0b1111<<20))
	if result := search.Result(); result.Status != inquiry.Complete || cuttest.Found(line, result) != 0b11111<<20 {
		t.Errorf("%+v", result)
	}
}
