package exact_test

import (
	"math/bits"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

var strategies = []cut.Strategy{cut.Auto, cut.Chains, cut.Edges}

// drawCase draws a graph, a cut of it, and options that the cut fits.
func drawCase(t *rapid.T) (*dag.Graph, uint64, cut.Options) {
	graph := testkit.DrawGraph(t, 2, 61)
	bad := testkit.DrawCut(t, graph, 1<<rapid.IntRange(0, 5).Draw(t, "log2 of the most faults"))
	options := cut.Options{
		Strategy: rapid.SampledFrom([]cut.Strategy{cut.Auto, cut.Auto, cut.Auto, cut.Chains, cut.Edges}).Draw(t, "strategy"),
		Origins:  rapid.IntRange(0, 2).Draw(t, "origins"),
		Jobs:     rapid.OneOf(rapid.Just(1), rapid.IntRange(1, 6)).Draw(t, "jobs"),
		Verify:   rapid.Bool().Draw(t, "verify"),
		Seed:     rapid.Uint64().Draw(t, "seed"),
	}
	for _, v := range testkit.DrawVertices(t, graph, 0, 3, "ends") {
		if bad>>v&1 == 1 {
			options.Bad = append(options.Bad, graph.Name(v))
		} else {
			options.Good = append(options.Good, graph.Name(v))
		}
	}
	if rapid.Bool().Draw(t, "weights") {
		for _, v := range testkit.DrawVertices(t, graph, 1, 9, "weighted") {
			prior, cost := rapid.Float64Range(0.01, 300).Draw(t, "prior"), rapid.Float64Range(0.001, 1).Draw(t, "cost")
			options.Weights = append(options.Weights, cut.Weight{Vertex: graph.Name(v), Prior: prior, Cost: cost})
		}
	}
	options.LazyGood, options.LazyBad = rapid.Bool().Draw(t, "lazy good"), rapid.Bool().Draw(t, "lazy bad")
	if rapid.Bool().Draw(t, "priors") {
		options.Priors = drawPriors(t, graph)
	}
	return graph, bad, options
}

// checkSearch runs a search from its start, and holds it to the truth and to
// its promises. It returns the number of tests.
func checkSearch(t rapid.TB, graph *dag.Graph, search *cut.Search, options cut.Options, bad uint64) int {
	t.Helper()
	search.Reset()
	bound := cuttest.Finish(t, search, options.Jobs, cuttest.Truthful(graph, bad))
	result, origins := search.Result(), testkit.Origins(graph, bad)
	named, claimedBad := cuttest.Found(graph, result), testkit.Set(graph, result.Bad...)
	problem := ""
	switch {
	case result.Status != inquiry.Complete:
		problem = "not complete"
	case named&^origins != 0, claimedBad&^bad != 0, bad&^claimedBad&^testkit.Set(graph, result.Undecided...) != 0:
		problem = "a false claim"
	case (options.Origins == 0 || len(result.Origins) < options.Origins) && (named != origins || result.MorePossible):
		problem = "origins are missing"
	case named != origins && !result.MorePossible:
		problem = "further origins are denied"
	case result.Tests > *search.Plan().WorstCase || result.Tests > bound:
		problem = "past its worst case"
	}
	if problem != "" {
		t.Fatalf("%s: graph %s, bad set %b, %+v, result %+v", problem, cuttest.JSON(graph), bad, options, result)
	}
	return result.Tests
}

func TestEveryCutOfEverySmallOrder(t *testing.T) {
	testkit.Slow(t)
	for graph := range testkit.Orders(5) {
		for _, strategy := range strategies {
			for origins := range 3 {
				options := cut.Options{Strategy: strategy, Origins: origins}
				search, worst := cuttest.Must(cut.New(graph, options)), 0
				for _, bad := range testkit.Cuts(graph) {
					worst = max(worst, checkSearch(t, graph, search, options, bad))
				}
				plan := search.Plan()
				published := min(plan.Components, plan.Width*bits.Len(uint(plan.Components)))
				if plan.LowerBound > worst || *plan.WorstCase > published || origins == 0 && plan.LowerBound < plan.Width {
					t.Fatalf("%s, %+v: the worst cut took %d, against %+v", cuttest.JSON(graph), options, worst, plan)
				}
			}
		}
	}
}

func TestRandomGraphsAndOptions(t *testing.T) {
	testkit.Slow(t)
	testkit.Check(t, 1000, func(t *rapid.T) {
		graph, bad, options := drawCase(t)
		checkSearch(t, graph, cuttest.Must(cut.New(graph, options)), options, bad)
	})
}

func TestFactsMayComeUnaskedAndInAnyOrder(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		graph, bad, options := drawCase(t)
		unasked := rapid.SliceOfNDistinct(rapid.IntRange(0, graph.Len()-1), 1, graph.Len(), rapid.ID).Draw(t, "unasked")
		options.Carried = len(unasked)
		search, answer := cuttest.Must(cut.New(graph, options)), cuttest.Truthful(graph, bad)
		for _, v := range unasked {
			cuttest.Tell(t, search, graph.Name(v), answer(cut.Question{Vertex: graph.Name(v)}))
		}
		cuttest.Finish(t, search, options.Jobs, answer)
		result := search.Result()
		if cuttest.Found(graph, result)&^testkit.Origins(graph, bad) != 0 || result.Tests > *result.WorstCase {
			t.Fatalf("%+v: %+v", options, result)
		}
	})
}
