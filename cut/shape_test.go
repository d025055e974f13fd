package cut_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/testkit"
)

var shapes = []cut.Shape{cut.Downstream, cut.Window}

// badSets lists the concepts of a shape. A window is one cut less another.
func badSets(graph *dag.Graph, shape cut.Shape) []uint64 {
	sets := testkit.Cuts(graph)
	for _, reached := range sets {
		for _, mended := range testkit.Cuts(graph) {
			if shape == cut.Window && !slices.Contains(sets, reached&^mended) {
				sets = append(sets, reached&^mended)
			}
		}
	}
	return sets
}

func TestEveryWindowOfEverySmallOrder(t *testing.T) {
	for graph := range testkit.Orders(5) {
		for i, bad := range badSets(graph, cut.Window) {
			options := cut.Options{Jobs: 1 + i%3}
			if bad != 0 && i%2 == 0 {
				options.Bad = []string{graph.Name(bits.TrailingZeros64(bad))}
			}
			search := must(cut.NewWindowSearch(graph, options))
			bound := finish(t, search, options.Jobs, truthful(graph, bad))
			if r := search.Result(); testkit.Set(graph, r.Bad...) != bad || found(graph, r) != testkit.Origins(graph, bad) || r.Tests > *r.WorstCase || options.Jobs == 1 && r.Tests > bound {
				t.Fatalf("%s, window %b: %+v", must(graph.MarshalJSON()), bad, r)
			}
		}
	}
}

func TestAWindowOnAPathTakesTwoBinarySearches(t *testing.T) {
	line := testkit.Line(63)
	search := must(cut.NewWindowSearch(line, cut.Options{Bad: []string{"v31"}}))
	finish(t, search, 1, truthful(line, 1<<40-1<<20))
	if r := search.Result(); *r.WorstCase != 10 || r.Origins[0].Vertices[0] != "v20" || !slices.Equal(r.MendedBy, []string{"v40"}) {
		t.Errorf("%+v", r)
	}
}

// mostMistakes tries every stream of vertices whose verdicts are still open.
func mostMistakes(t *testing.T, graph *dag.Graph, predictor *cut.Predictor, told []cut.Observation, fitting []uint64) int {
	replay := func() {
		predictor.Reset()
		for _, seen := range told {
			if err := predictor.Tell(cut.Question{Vertex: seen.Vertex}, seen.Verdict); err != nil {
				t.Fatal(err)
			}
		}
	}
	replay()
	most := predictor.Mistakes()
	for v := range graph.Len() {
		sides := map[cut.Verdict][]uint64{}
		for _, bad := range fitting {
			verdict := truthful(graph, bad)(cut.Question{Vertex: graph.Name(v)})
			sides[verdict] = append(sides[verdict], bad)
		}
		replay()
		if prediction := must(predictor.Predict(graph.Name(v))); prediction.Proven != (len(sides) == 1) || sides[prediction.Verdict] == nil {
			t.Fatalf("%s after %v: v%d is %+v", must(graph.MarshalJSON()), told, v, prediction)
		}
		for verdict, side := range sides {
			if len(sides) > 1 {
				most = max(most, mostMistakes(t, graph, predictor, append(slices.Clip(told), cut.Observation{Vertex: graph.Name(v), Verdict: verdict}), side))
			}
		}
	}
	return most
}

func TestPredictorAgainstEveryAdversary(t *testing.T) {
	for _, graph := range append(slices.Collect(testkit.Orders(4)), testkit.Line(6)) {
		for _, shape := range shapes {
			predictor := must(cut.NewPredictor(graph, shape))
			if most := mostMistakes(t, graph, predictor, nil, badSets(graph, shape)); most > predictor.MistakeBound() {
				t.Fatalf("%s, %s: %d mistakes, bound %d", must(graph.MarshalJSON()), shape, most, predictor.MistakeBound())
			}
		}
	}
}

func TestFitMakesTheFewestCorrections(t *testing.T) {
	random := rand.New(rand.NewPCG(30, 30))
	for round := range 400 {
		graph, shape := testkit.Random(random, 1+random.IntN(7), 2, round%5 == 0), shapes[round%2]
		var labels []cut.Observation
		for range random.IntN(12) {
			labels = append(labels, cut.Observation{Vertex: graph.Name(random.IntN(graph.Len())), Verdict: []cut.Verdict{cut.Good, cut.Bad}[random.IntN(2)]})
		}
		wrongUnder := func(bad uint64) (wrong int) {
			for _, label := range labels {
				if truthful(graph, bad)(cut.Question{Vertex: label.Vertex}) != label.Verdict {
					wrong++
				}
			}
			return wrong
		}
		fewest := wrongUnder(slices.MinFunc(badSets(graph, shape), func(a, b uint64) int { return wrongUnder(a) - wrongUnder(b) }))
		if fitted := must(cut.Fit(graph, labels, shape)); len(fitted.Corrections) != fewest || wrongUnder(testkit.Set(graph, fitted.Bad...)) != fewest {
			t.Fatalf("%s, %s, %v: %+v, want %d", must(graph.MarshalJSON()), shape, labels, fitted, fewest)
		}
	}
}

func TestTheSampleSizeMeetsItsGuarantee(t *testing.T) {
	const epsilon, delta, trials = 0.1, 0.1, 300
	random, ladder := rand.New(rand.NewPCG(31, 31)), testkit.Build(60, func(from, to int) bool { return to == from+2 })
	for shape, bad := range map[cut.Shape]uint64{cut.Downstream: 1<<60 - 1<<20, cut.Window: 1<<48 - 1<<12} {
		failures := 0
		for range trials {
			var sample []cut.Observation
			for range must(shape.SampleSize(2, epsilon, delta)) {
				vertex := ladder.Name(random.IntN(60))
				sample = append(sample, cut.Observation{Vertex: vertex, Verdict: truthful(ladder, bad)(cut.Question{Vertex: vertex})})
			}
			if float64(bits.OnesCount64(bad^testkit.Set(ladder, must(cut.Fit(ladder, sample, shape)).Bad...))) > epsilon*60 {
				failures++
			}
		}
		if failures > delta*trials {
			t.Errorf("%s: %d of %d samples gave an error above epsilon", shape, failures, trials)
		}
	}
}
