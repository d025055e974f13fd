package contexts_test

import (
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
	"pgregory.net/rapid"
)

func verdictsOf(graph *dag.Graph, bad uint64, panel cut.Panel) []cut.Verdict {
	var verdicts []cut.Verdict
	for _, vertex := range panel.Vertices {
		verdicts = append(verdicts, cuttest.Truthful(graph, bad)(cut.Question{Vertex: vertex}))
	}
	return verdicts
}

type panelFact = inquiry.Fact[cut.Panel, []cut.Verdict]

// playEveryAdversary follows every sequence of answers that some pair of cuts
// can give. The result must be one of the two, whichever pair it was.
func playEveryAdversary(t *testing.T, graph *dag.Graph, search *cut.ContextsSearch, arity int, told []panelFact, pairs [][2]uint64) {
	search.Reset()
	for _, fact := range told {
		if err := search.Tell(fact.Question, fact.Answer); err != nil {
			t.Fatal(err)
		}
	}
	next := search.Ask(1, nil)
	if len(next) == 0 {
		result := search.Result()
		bad := testkit.Set(graph, result.Bad...)
		for _, pair := range pairs {
			if result.Status != inquiry.Complete || result.Tests > *result.WorstCase || !slices.Contains(pair[:], bad) {
				t.Fatalf("%s with cuts %b, after %v: %+v", cuttest.JSON(graph), pair, told, result)
			}
		}
		return
	}
	if len(next[0].Vertices) > arity {
		t.Fatalf("asked about %v", next[0])
	}
	asked := testkit.Set(graph, next[0].Vertices...)
	fitting := map[uint64][][2]uint64{}
	for _, pair := range pairs {
		for _, answer := range slices.Compact([]uint64{pair[0] & asked, pair[1] & asked}) {
			fitting[answer] = append(fitting[answer], pair)
		}
	}
	for answer, pairs := range fitting {
		fact := panelFact{Question: next[0], Answer: verdictsOf(graph, answer, next[0])}
		playEveryAdversary(t, graph, search, arity, append(slices.Clip(told), fact), pairs)
	}
}

func TestContextsAgainstEveryAdversary(t *testing.T) {
	testkit.Slow(t)
	graphs := append(slices.Collect(testkit.Orders(5)), testkit.Line(9), testkit.Line(17))
	for _, graph := range graphs {
		var pairs [][2]uint64
		cuts := testkit.Cuts(graph)
		if graph.Len() == 5 && len(cuts) > 9 && os.Getenv("SONDE_EXHAUSTIVE") == "" {
			continue // these take a minute
		}
		for i, first := range cuts {
			for _, second := range cuts[i:] {
				pairs = append(pairs, [2]uint64{first, second})
			}
		}
		for _, arity := range []int{3, 4} {
			search := cuttest.Must(cut.NewContextsSearch(graph, cut.Options{}, arity))
			playEveryAdversary(t, graph, search, arity, nil, pairs)
			plan := search.Plan()
			if w := plan.Width; arity == 3 && *plan.WorstCase > w*w+2*w*bits.Len(uint(plan.Components)) {
				t.Fatalf("%+v is above the published bound", plan)
			}
		}
	}
}

func TestContextsOnRandomGraphs(t *testing.T) {
	testkit.Check(t, 400, func(t *rapid.T) {
		graph := testkit.DrawGraph(t, 2, 61)
		shared := testkit.DrawCut(t, graph, 16)
		first, second := shared|testkit.DrawCut(t, graph, 1), shared|testkit.DrawCut(t, graph, 2)
		jobs, arity := rapid.IntRange(1, 4).Draw(t, "jobs"), rapid.OneOf(rapid.Just(3), rapid.IntRange(3, 14)).Draw(t, "arity")
		// A search can take thousands of runs: too many to shrink, were each context drawn by rapid.
		rarely, random := rapid.IntRange(1, 30).Draw(t, "rarely"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		search := cuttest.Must(cut.NewContextsSearch(graph, cut.Options{Jobs: jobs}, arity))
		in := cuttest.Must(inquiry.New(search, inquiry.Options[cut.Panel, []cut.Verdict]{Jobs: jobs}))
		for open := in.Open(); len(open) > 0; open = in.Open() {
			panel, bad := open[random.IntN(len(open))].Question, first
			if random.IntN(rarely+1) == 0 {
				bad = second
			}
			err := in.Tell(panelFact{Question: panel, Answer: verdictsOf(graph, bad, panel)})
			if err != nil || len(panel.Vertices) > arity {
				t.Fatal(panel, err)
			}
		}
		result := search.Result()
		bad := testkit.Set(graph, result.Bad...)
		if result.Status != inquiry.Complete || bad != first && bad != second || result.Tests > *result.WorstCase ||
			testkit.Set(graph, result.BothWays...)&^(first^second) != 0 || cuttest.Found(graph, result) != testkit.Origins(graph, bad) {
			t.Fatalf("%s with cuts %b and %b: %+v", cuttest.JSON(graph), first, second, result)
		}
	})
}

func TestWiderPanelsCutTheWorstCase(t *testing.T) {
	wide := testkit.Build(40, func(from, to int) bool { return to == from+20 })
	worst := func(arity int) int {
		return *cuttest.Must(cut.NewContextsSearch(wide, cut.Options{}, arity)).Plan().WorstCase
	}
	if worst(3) != 479 || worst(10) != 127 || worst(40) != 100 {
		t.Errorf("worst cases %d, %d and %d", worst(3), worst(10), worst(40))
	}
	if _, err := cut.NewContextsSearch(wide, cut.Options{}, 2); err == nil {
		t.Error("arity 2 was accepted")
	}
}

func TestARunThatFitsNoCutIsAContradiction(t *testing.T) {
	search := cuttest.Must(cut.NewContextsSearch(testkit.Line(5), cut.Options{}, 3))
	if err := search.Tell(cut.Panel{Vertices: []string{"v1", "v3"}}, []cut.Verdict{cut.Bad, cut.Good}); err != nil {
		t.Fatal(err)
	}
	if result := search.Result(); result.Status != inquiry.Contradiction || len(result.Conflict.Path) != 3 {
		t.Errorf("%+v", result)
	}
}
