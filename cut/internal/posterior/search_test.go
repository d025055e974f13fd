package posterior_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
	"github.com/sonde/sonde/internal/testkit"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// These tests drive the search with evidence other than verdicts: numbers with a noise of 1.

const confidence, before, step = 0.95, 5.0, 3.0

// mostWrong returns the count that a calibrated search stays within, 99 times in 100.
func mostWrong(searches int) (most int) {
	for (distuv.Binomial{N: float64(searches), P: 1 - confidence}).CDF(float64(most)) < 0.99 {
		most++
	}
	return most
}

// measure runs a search to its end. A vertex whose mean is NaN cannot be run.
func measure(t *testing.T, p *problem.Problem, random *rand.Rand, mean func(vertex int) float64) *posterior.Search[means] {
	t.Helper()
	model := &normal{at: map[poset.Node]sums{}, leastStep: 1}
	search := posterior.NewSearch(p, model, confidence, nil)
	for round := search.Ask(p.Jobs, nil); len(round) > 0; round = search.Ask(p.Jobs, nil) {
		for _, vertex := range round {
			if math.IsNaN(mean(vertex)) {
				search.AddSkip(vertex)
				continue
			}
			model.add(p.NodeOf(vertex), mean(vertex)+random.NormFloat64())
			search.AddRun(vertex)
		}
		if search.Progress().Answered > 2000 {
			t.Fatal("the search does not end")
		}
	}
	return search
}

// between returns the problem of one origin on a line, with both ends given.
func between(line *dag.Graph, jobs int) *problem.Problem {
	ends := []problem.Fact{{Vertex: 0, Label: problem.Good, Given: true}, {Vertex: line.Len() - 1, Label: problem.Bad, Given: true}}
	return problem.New(line, problem.Settings{Ends: ends, Origins: 1, Jobs: jobs})
}

func stepAt(culprit int) func(int) float64 {
	return func(vertex int) float64 {
		if vertex >= culprit {
			return before + step
		}
		return before
	}
}

func named(search *posterior.Search[means]) (names []string) {
	for _, origin := range search.Found() {
		names = append(names, search.Names(origin.Nodes...)...)
	}
	slices.Sort(names)
	return names
}

func TestAStepInANumberIsFoundAndMeasured(t *testing.T) {
	const searches = 100
	for _, jobs := range []int{1, 3} {
		random, p, wrong := rand.New(rand.NewPCG(1, 1)), between(testkit.Line(64), jobs), 0
		var tests, steps, sigmas []float64
		for range searches {
			culprit := 1 + random.IntN(p.Len()-1)
			search := measure(t, p, random, stepAt(culprit))
			if !slices.Equal(named(search), []string{testkit.Name(culprit)}) {
				wrong++
			}
			learnt := search.Belief().Params
			tests = append(tests, float64(search.Report().Tests))
			steps, sigmas = append(steps, learnt.bad-learnt.good), append(sigmas, learnt.sigma)
		}
		cost, size, noise := stat.Mean(tests, nil), stat.Mean(steps, nil), stat.Mean(sigmas, nil)
		t.Logf("%d jobs: %d of %d wrong, in %.1f runs; a step of %.2f, with a noise of %.2f", jobs, wrong, searches, cost, size, noise)
		if wrong > mostWrong(searches) || cost > 30 || math.Abs(size-step) > 0.5 || math.Abs(noise-1) > 0.2 {
			t.Fail()
		}
	}
}

func TestANumberThatNeverChangesHasNoOrigin(t *testing.T) {
	const searches = 30
	random, p, blamed := rand.New(rand.NewPCG(2, 2)), between(testkit.Line(16), 1), 0
	for range searches {
		report := measure(t, p, random, func(int) float64 { return before }).Report()
		if blamed += len(report.Origins); report.Status != inquiry.Complete {
			t.Fatalf("%+v", report)
		}
	}
	if blamed > mostWrong(searches) {
		t.Errorf("%d of %d blamed a vertex", blamed, searches)
	}
}

func TestMissingNumbersLeaveSuspects(t *testing.T) {
	search := measure(t, between(testkit.Line(40), 1), rand.New(rand.NewPCG(3, 3)), func(vertex int) float64 {
		if vertex == 21 || vertex == 22 {
			return math.NaN()
		}
		return stepAt(22)(vertex)
	})
	if report := search.Report(); !slices.Equal(named(search), []string{"v21", "v22", "v23"}) || report.Skipped != 2 || search.Needs(21) {
		t.Errorf("%+v", report)
	}
}

func TestStepsOnTwoBranchesAreBothFound(t *testing.T) {
	const searches = 30
	// Three branches of five vertices each leave v0.
	graph := testkit.Build(16, func(from, to int) bool { return from == 0 && to%5 == 1 || to == from+1 && from%5 != 0 })
	p := problem.New(graph, problem.Settings{Ends: []problem.Fact{{Vertex: 0, Label: problem.Good, Given: true}}, Jobs: 1})
	random, bad, wrong := rand.New(rand.NewPCG(4, 4)), testkit.Below(graph)[3]|testkit.Below(graph)[9], 0
	for range searches {
		search := measure(t, p, random, func(vertex int) float64 { return before + step*float64(bad>>vertex&1) })
		if !slices.Equal(named(search), []string{"v3", "v9"}) {
			wrong++
		}
	}
	if t.Logf("%d of %d wrong", wrong, searches); wrong > mostWrong(searches) {
		t.Fail()
	}
}
