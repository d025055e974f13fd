package flaky_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func TestFlakeAtBothEndsHasNoOrigin(t *testing.T) {
	random, line, blamed := rand.New(rand.NewPCG(10, 10)), testkit.Line(16), 0
	search := cuttest.Must(cut.NewFlakySearch(line, cut.Options{Good: []string{"v0"}, Bad: []string{"v15"}, Origins: 1}, cut.Noise{}))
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
	search := cuttest.Must(cut.NewFlakySearch(line, cut.Options{Bad: []string{"v15"}, Origins: 1}, cut.Noise{Confidence: 0.99}))
	for rate, want := range map[float64]uint64{0: 0, 1: 1} {
		result := runFlaky(t, search, noisy(random, line, 0, 0, rate))
		if cuttest.Found(line, result) != want || result.Estimate.RuledOut == 0 {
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
		search, before, after, blamed, told := cuttest.Must(cut.NewFlakySearch(line, options, cut.Noise{})), 0.9, 0.2, 0, 0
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

func TestStrayFailuresAloneHaveNoOrigin(t *testing.T) {
	random, blamed := rand.New(rand.NewPCG(16, 16)), 0
	for trial := range 40 {
		graph := testkit.Random(random, 3+trial%10, 1, false)
		search := cuttest.Must(cut.NewFlakySearch(graph, cut.Options{}, cut.Noise{}))
		cuttest.Finish(t, search, 1, noisy(random, graph, 0, 0, 0.05))
		blamed += min(1, len(search.Result().Origins))
	}
	if t.Logf("%d of 40 blamed a vertex", blamed); blamed > 4 {
		t.Fail()
	}
}

func TestFlakyWithAGoodEndBelowEverythingHasNoOrigin(t *testing.T) {
	line := testkit.Line(3)
	search := cuttest.Must(cut.NewFlakySearch(line, cut.Options{Good: []string{"v2"}}, cut.Noise{}))
	if result := runFlaky(t, search, cuttest.Truthful(line, 0)); result.Status != inquiry.Complete || len(result.Origins) > 0 {
		t.Errorf("%+v", result)
	}
}
