package cut_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

func noisy(random *rand.Rand, graph *dag.Graph, bad uint64, missRate, falseRate float64) func(cut.Question) cut.Verdict {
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

// runFlaky answers a search until it asks no more, which must be soon enough.
func runFlaky(t *testing.T, search *cut.FlakySearch, answer func(cut.Question) cut.Verdict) cut.Result {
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

// failing returns a test that fails at one rate before a vertex of a line, and at another from it on.
func failing(random *rand.Rand, line *dag.Graph, from int, before, after float64) func(cut.Question) cut.Verdict {
	return noisy(random, line, ^uint64(0)<<from, 1-after, before)
}

// A search that is wrong 5% of the time passes this limit with a chance of 98%,
// and one that is wrong 8% of the time with a chance of 3%.
const calibrationRuns, mostWrong = 1000, 64

func TestFlakyIsCalibrated(t *testing.T) {
	testkit.Slow(t)
	for _, c := range []struct {
		name  string
		good  []string
		noise cut.Noise
		rates [][2]float64 // before and after, in turn
	}{
		{"more common", []string{"v0"}, cut.Noise{}, [][2]float64{{0.3, 0.9}}},
		{"rare", []string{"v0"}, cut.Noise{}, [][2]float64{{0, 0.1}, {0, 0.3}, {0.05, 0.4}}},
		{"no good end", nil, cut.Noise{}, [][2]float64{{0.3, 0.9}, {0, 0.5}, {0.6, 1}, {0.1, 0.7}}},
		{"given", []string{"v0"}, cut.Noise{MissRate: new(0.4), FalseRate: new(0.1)}, [][2]float64{{0.1, 0.6}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			random, line, wrong := rand.New(rand.NewPCG(8, 8)), testkit.Line(8), 0
			search := must(cut.NewFlakySearch(line, cut.Options{Good: c.good, Bad: []string{"v7"}, Origins: 1}, c.noise))
			for trial := range calibrationRuns {
				culprit, rates := 1+random.IntN(line.Len()-1), c.rates[trial%len(c.rates)]
				result := runFlaky(t, search, failing(random, line, culprit, rates[0], rates[1]))
				if found(line, result) != 1<<culprit {
					wrong++
				}
				if sure := result.Estimate.Confidence; sure < 0.95 || sure >= 1 || result.WorstCase != nil {
					t.Fatalf("%+v", result)
				}
			}
			if t.Logf("%d of %d wrong", wrong, calibrationRuns); wrong > mostWrong {
				t.Fail()
			}
		})
	}
}

func TestFlakyIsCalibratedForAllOriginsTogether(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const arms, length = 5, 2
	graph := testkit.Build(arms*length+1, func(from, to int) bool {
		return to == from+1 && to%length != 0 || to == arms*length && from%length == length-1
	})
	random, below, wrong := rand.New(rand.NewPCG(12, 12)), testkit.Below(graph), 0
	search := must(cut.NewFlakySearch(graph, cut.Options{}, cut.Noise{MissRate: new(0.3), FalseRate: new(0.0)}))
	for range calibrationRuns {
		bad := uint64(0)
		for _, arm := range random.Perm(arms)[:3] {
			bad |= below[arm*length+random.IntN(length)]
		}
		if found(graph, runFlaky(t, search, noisy(random, graph, bad, 0.3, 0))) != testkit.Origins(graph, bad) {
			wrong++
		}
	}
	if t.Logf("%d of %d wrong", wrong, calibrationRuns); wrong > mostWrong {
		t.Fail()
	}
}

func TestFlakyOnGraphsWithSeveralOriginsAndJobs(t *testing.T) {
	for origins := range 2 {
		random, wrong := rand.New(rand.NewPCG(9, 9)), 0
		for range 200 {
			graph, bad := testkit.Random(random, 25, 2, random.IntN(4) == 0), uint64(0)
			for range 1 + random.IntN(3) {
				bad |= testkit.Below(graph)[random.IntN(graph.Len())]
			}
			jobs := 1 + 2*random.IntN(2)
			search := must(cut.NewFlakySearch(graph, cut.Options{Origins: origins, Jobs: jobs}, cut.Noise{}))
			finish(t, search, jobs, noisy(random, graph, bad, 0.3, 0.02))
			result, truth := search.Result(), testkit.Origins(graph, bad)
			if named := found(graph, result); named&^truth != 0 || named == 0 || origins == 0 && testkit.Set(graph, result.Bad...) != bad {
				wrong++
			}
		}
		if t.Logf("origins %d: %d of 200 wrong", origins, wrong); wrong > 14 {
			t.Fail()
		}
	}
}

func TestFlakeAtBothEndsHasNoOrigin(t *testing.T) {
	random, line, blamed := rand.New(rand.NewPCG(10, 10)), testkit.Line(16), 0
	search := must(cut.NewFlakySearch(line, cut.Options{Good: []string{"v0"}, Bad: []string{"v15"}, Origins: 1}, cut.Noise{}))
	for trial := range 24 {
		rate := []float64{0, 0.1, 0.6, 1}[trial%4]
		result := runFlaky(t, search, noisy(random, line, 0, 0, rate))
		e := result.Estimate
		if len(result.Origins) > 0 {
			blamed++
		} else if result.Status != inquiry.Complete || e.RuledOut <= 0 || e.RuledOut > 0.1 || math.Abs(e.FalseRate-rate) > 0.1 {
			t.Errorf("at rate %v: %s, %+v", rate, result.Status, e)
		}
	}
	if blamed > 2 {
		t.Errorf("%d of 24 blamed a vertex", blamed)
	}
}

func TestFlakyWithoutAGoodEndBlamesTheTopOfWhatFailsEverywhere(t *testing.T) {
	random, line := rand.New(rand.NewPCG(13, 13)), testkit.Line(16)
	search := must(cut.NewFlakySearch(line, cut.Options{Bad: []string{"v15"}, Origins: 1}, cut.Noise{Confidence: 0.99}))
	for rate, want := range map[float64]uint64{0: 0, 1: 1} {
		if result := runFlaky(t, search, noisy(random, line, 0, 0, rate)); found(line, result) != want || result.Estimate.RuledOut == 0 {
			t.Errorf("at rate %v: %+v, %+v", rate, result, result.Estimate)
		}
	}
}

func TestFlakyBlamesNothingWhenFailuresGrowRarer(t *testing.T) {
	random, line := rand.New(rand.NewPCG(14, 14)), testkit.Line(16)
	for _, options := range []cut.Options{
		{Good: []string{"v0"}, Bad: []string{"v15"}, Origins: 1},
		{Bad: []string{"v15"}, Origins: 1},
		{Bad: []string{"v0"}, Good: []string{"v15"}, Origins: 1, Fix: true},
	} {
		search, before, after, blamed, told := must(cut.NewFlakySearch(line, options, cut.Noise{})), 0.9, 0.2, 0, 0
		if options.Fix {
			before, after = after, before
		}
		for range 40 {
			result := runFlaky(t, search, failing(random, line, 1+random.IntN(15), before, after))
			if blamed += len(result.Origins); result.Estimate.Reversed {
				told++
			}
		}
		if blamed > 4 || told < 32 {
			t.Errorf("%+v: of 40, %d blamed a vertex and %d saw the fall", options, blamed, told)
		}
	}
}

func TestFlakySetsAsideRatesThatTheVerdictsContradict(t *testing.T) {
	random, line := rand.New(rand.NewPCG(15, 15)), testkit.Line(16)
	var known []cut.Observation
	for _, verdict := range slices.Repeat([]cut.Verdict{cut.Bad, cut.Good, cut.Good}, 6) {
		known = append(known, cut.Observation{Vertex: "v0", Verdict: verdict})
	}
	options := cut.Options{Good: []string{"v0"}, Bad: []string{"v15"}, Origins: 1, Known: known}
	search := must(cut.NewFlakySearch(line, options, cut.Noise{Confidence: 0.999, MissRate: new(0.0), FalseRate: new(0.0)}))
	for culprit := 1; culprit < 16; culprit++ {
		result := runFlaky(t, search, failing(random, line, culprit, 0.3, 0.9))
		if found(line, result) != 1<<culprit || !result.Estimate.RatesContradicted {
			t.Errorf("culprit %d: %+v, %+v", culprit, result.Origins, result.Estimate)
		}
	}
}

func TestFlakyIsNotCompleteWhenSkipsLeaveNothingLearnt(t *testing.T) {
	line := testkit.Line(8)
	for _, skipped := range []uint64{0b11111111, 0b01111110, 0b11111110, 0b01111111} {
		search := must(cut.NewFlakySearch(line, cut.Options{Good: []string{"v0"}, Bad: []string{"v7"}, Origins: 1}, cut.Noise{}))
		result := runFlaky(t, search, func(question cut.Question) cut.Verdict {
			if testkit.Set(line, question.Vertex)&skipped != 0 {
				return cut.Skip
			}
			return truthful(line, 0b11110000)(question)
		})
		if result.Status != inquiry.Stopped || search.Progress().Status != inquiry.Stopped || len(result.Origins) > 0 {
			t.Errorf("skipping %b: %+v", skipped, result)
		}
	}
}

func TestFlakyNamesTheSuspectsThatSkipsLeave(t *testing.T) {
	random, line := rand.New(rand.NewPCG(11, 11)), testkit.Line(40)
	search := must(cut.NewFlakySearch(line, cut.Options{Bad: []string{"v39"}, Origins: 1}, cut.Noise{Confidence: 0.999}))
	answer := noisy(random, line, ^uint64(0)>>22<<22, 0.3, 0)
	finish(t, search, 1, func(question cut.Question) cut.Verdict {
		if testkit.Set(line, question.Vertex)&(0b1111<<20) != 0 {
			return cut.Skip
		}
		return answer(question)
	})
	if result := search.Result(); result.Status != inquiry.Complete || found(line, result) != 0b11111<<20 {
		t.Errorf("%+v", result)
	}
}

func TestStrayFailuresAloneHaveNoOrigin(t *testing.T) {
	random, blamed := rand.New(rand.NewPCG(16, 16)), 0
	for trial := range 40 {
		graph := testkit.Random(random, 3+trial%10, 1, false)
		search := must(cut.NewFlakySearch(graph, cut.Options{}, cut.Noise{}))
		finish(t, search, 1, noisy(random, graph, 0, 0, 0.05))
		blamed += min(1, len(search.Result().Origins))
	}
	if t.Logf("%d of 40 blamed a vertex", blamed); blamed > 4 {
		t.Fail()
	}
}

func TestFlakyWithAGoodEndBelowEverythingHasNoOrigin(t *testing.T) {
	line := testkit.Line(3)
	search := must(cut.NewFlakySearch(line, cut.Options{Good: []string{"v2"}}, cut.Noise{}))
	if result := runFlaky(t, search, truthful(line, 0)); result.Status != inquiry.Complete || len(result.Origins) > 0 {
		t.Errorf("%+v", result)
	}
}
