package cut_test

import (
	"math/rand/v2"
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

// At 95% confidence, more than 20 wrong in 200 would be a one-in-a-thousand event.
func TestFlakyIsCalibrated(t *testing.T) {
	testkit.Slow(t)
	for _, rates := range [][2]float64{{0, 0}, {0, 0.1}, {0.3, 0}, {0.3, 0.1}, {0.6, 0.05}, {0.8, 0}} {
		random, line, wrong := rand.New(rand.NewPCG(8, 8)), testkit.Line(32), 0
		search := must(cut.NewFlakySearch(line, cut.Options{Bad: []string{"v31"}, Origins: 1}, cut.Noise{}))
		for range 200 {
			culprit := random.IntN(line.Len())
			search.Reset()
			finish(t, search, 1, noisy(random, line, ^uint64(0)<<culprit, rates[0], rates[1]))
			result := search.Result()
			if found(line, result) != 1<<culprit {
				wrong++
			}
			if sure := result.Estimate.Confidence; sure < 0.95 || sure >= 1 || result.WorstCase != nil {
				t.Fatalf("%+v", result)
			}
		}
		if wrong > 20 {
			t.Errorf("miss and false rates %v: %d of 200 wrong", rates, wrong)
		}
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
		if t.Logf("origins %d: %d of 200 wrong", origins, wrong); wrong > 20 {
			t.Fail()
		}
	}
}

func TestFlakeAtBothEndsHasNoOrigin(t *testing.T) {
	random, line, blamed := rand.New(rand.NewPCG(10, 10)), testkit.Line(64), 0
	for trial := range 100 {
		rate := []float64{0, 0.3, 0.6, 1}[trial%4]
		search := must(cut.NewFlakySearch(line, cut.Options{Good: []string{"v0"}, Bad: []string{"v63"}, Origins: 1}, cut.Noise{}))
		finish(t, search, 1, noisy(random, line, 0, 0, rate))
		blamed += len(search.Result().Origins)
	}
	if t.Logf("%d of 100 blamed a vertex", blamed); blamed > 12 {
		t.Fail()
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
	for trial := range 100 {
		graph := testkit.Random(random, 3+trial%10, 1, false)
		search := must(cut.NewFlakySearch(graph, cut.Options{}, cut.Noise{}))
		finish(t, search, 1, noisy(random, graph, 0, 0, 0.05))
		blamed += min(1, len(search.Result().Origins))
	}
	if t.Logf("%d of 100 blamed a vertex", blamed); blamed > 12 {
		t.Fail()
	}
}
