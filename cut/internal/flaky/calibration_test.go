package flaky_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
	"gonum.org/v1/gonum/stat/distuv"
)

// A confidence of 95% is held to at most mostWrong wrong answers in calibrationRuns.
const calibrationRuns, mostWrong = 1000, 64

func TestTheLimitTellsFivePercentWrongFromEight(t *testing.T) {
	passes := func(wrong float64) float64 { return distuv.Binomial{N: calibrationRuns, P: wrong}.CDF(mostWrong) }
	if passes(0.05) < 0.975 || passes(0.08) > 0.04 {
		t.Errorf("a search that is wrong 5%% of the time passes with a chance of %.3f, and at 8%% of %.3f", passes(0.05), passes(0.08))
	}
}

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
			search := cuttest.Must(cut.NewFlakySearch(line, cut.Options{Good: c.good, Bad: []string{"v7"}, Origins: 1}, c.noise))
			for trial := range calibrationRuns {
				culprit, rates := 1+random.IntN(line.Len()-1), c.rates[trial%len(c.rates)]
				result := runFlaky(t, search, failing(random, line, culprit, rates[0], rates[1]))
				if cuttest.Found(line, result) != 1<<culprit {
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
	search := cuttest.Must(cut.NewFlakySearch(graph, cut.Options{}, cut.Noise{MissRate: new(0.3), FalseRate: new(0.0)}))
	for range calibrationRuns {
		bad := uint64(0)
		for _, arm := range random.Perm(arms)[:3] {
			bad |= below[arm*length+random.IntN(length)]
		}
		if cuttest.Found(graph, runFlaky(t, search, noisy(random, graph, bad, 0.3, 0))) != testkit.Origins(graph, bad) {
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
			search := cuttest.Must(cut.NewFlakySearch(graph, cut.Options{Origins: origins, Jobs: jobs}, cut.Noise{}))
			cuttest.Finish(t, search, jobs, noisy(random, graph, bad, 0.3, 0.02))
			result, truth := search.Result(), testkit.Origins(graph, bad)
			named := cuttest.Found(graph, result)
			if named&^truth != 0 || named == 0 || origins == 0 && testkit.Set(graph, result.Bad...) != bad {
				wrong++
			}
		}
		if t.Logf("origins %d: %d of 200 wrong", origins, wrong); wrong > 14 {
			t.Fail()
		}
	}
}
