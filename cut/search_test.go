package cut_test

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

var strategies = []cut.Strategy{cut.Auto, cut.Chains, cut.Edges}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func truthful(graph *dag.Graph, bad uint64) func(cut.Question) cut.Verdict {
	return func(question cut.Question) cut.Verdict {
		if bad&testkit.Set(graph, question.Vertex) != 0 {
			return cut.Bad
		}
		return cut.Good
	}
}

// finish answers the open questions one at a time, in a mixed order, and
// returns the lowest bound that Progress ever put on the whole search.
func finish(t *testing.T, learner inquiry.Learner[cut.Question, cut.Verdict], jobs int, answer func(cut.Question) cut.Verdict) (leastBound int) {
	t.Helper()
	in := must(inquiry.New(learner, inquiry.Options[cut.Question, cut.Verdict]{Jobs: jobs}))
	leastBound = 1 << 30
	for open := in.Open(); len(open) > 0; open = in.Open() {
		progress := in.Progress()
		leastBound = min(leastBound, progress.Answered+progress.Remaining)
		asked := open[progress.Answered*7%len(open)]
		if err := in.Tell(inquiry.Fact[cut.Question, cut.Verdict]{ID: asked.ID, Question: asked.Question, Answer: answer(asked.Question)}); err != nil {
			t.Fatal(err)
		}
	}
	if progress := in.Progress(); progress.Status == inquiry.Stopped && progress.Remaining != 0 && progress.Decided > 0 {
		t.Fatal("no questions, but the search is not over")
	}
	return leastBound
}

func found(graph *dag.Graph, result cut.Result) (set uint64) {
	for _, origin := range result.Origins {
		set |= testkit.Set(graph, origin.Vertices...)
	}
	return set
}

// checkSearch runs a search from its start, and holds it to the truth and to
// its promises. It returns the number of tests.
func checkSearch(t *testing.T, graph *dag.Graph, search *cut.Search, options cut.Options, bad uint64) int {
	t.Helper()
	search.Reset()
	bound := finish(t, search, options.Jobs, truthful(graph, bad))
	result, origins := search.Result(), testkit.Origins(graph, bad)
	named, claimedBad := found(graph, result), testkit.Set(graph, result.Bad...)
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
		t.Fatalf("%s: graph %s, bad set %b, %+v, result %+v", problem, must(graph.MarshalJSON()), bad, options, result)
	}
	return result.Tests
}

func TestEveryCutOfEverySmallOrder(t *testing.T) {
	testkit.Slow(t)
	for graph := range testkit.Orders(5) {
		for _, strategy := range strategies {
			for origins := range 3 {
				options := cut.Options{Strategy: strategy, Origins: origins}
				search, worst := must(cut.New(graph, options)), 0
				for _, bad := range testkit.Cuts(graph) {
					worst = max(worst, checkSearch(t, graph, search, options, bad))
				}
				plan := search.Plan()
				published := min(plan.Components, plan.Width*bits.Len(uint(plan.Components)))
				if plan.LowerBound > worst || *plan.WorstCase > published || origins == 0 && plan.LowerBound < plan.Width {
					t.Fatalf("%s, %+v: the worst cut took %d, against %+v", must(graph.MarshalJSON()), options, worst, plan)
				}
			}
		}
	}
}

// randomCase returns a graph, a cut of it, and options that the cut fits.
func randomCase(random *rand.Rand) (*dag.Graph, uint64, cut.Options) {
	graph := testkit.Random(random, 2+random.IntN(60), 0.5+5*random.Float64(), random.IntN(4) == 0)
	below, bad := testkit.Below(graph), uint64(0)
	for range random.IntN(1 << random.IntN(6)) {
		bad |= below[random.IntN(graph.Len())]
	}
	options := cut.Options{
		Strategy: strategies[max(0, random.IntN(5)-2)], Origins: random.IntN(3), Jobs: 1 + random.IntN(2)*random.IntN(6),
		Verify: random.IntN(2) == 0, Seed: random.Uint64(),
	}
	for range random.IntN(4) {
		if v := random.IntN(graph.Len()); bad>>v&1 == 1 {
			options.Bad = append(options.Bad, graph.Name(v))
		} else {
			options.Good = append(options.Good, graph.Name(v))
		}
	}
	for range random.IntN(2) * 9 {
		weight := cut.Weight{Vertex: graph.Name(random.IntN(graph.Len())), Prior: random.ExpFloat64() * 50, Cost: random.Float64()}
		options.Weights = append(options.Weights, weight)
	}
	return graph, bad, options
}

func TestRandomGraphsAndOptions(t *testing.T) {
	testkit.Slow(t)
	random := rand.New(rand.NewPCG(3, 3))
	for range 2500 {
		graph, bad, options := randomCase(random)
		checkSearch(t, graph, must(cut.New(graph, options)), options, bad)
	}
}

// An oracle that always leaves the most undecided drives a search to its bound.
func TestPromiseHoldsAgainstAnAdversary(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 400 {
		graph, _, options := randomCase(random)
		options.Good, options.Bad = nil, nil
		search, below := must(cut.New(graph, options)), testkit.Below(graph)
		var good, bad uint64
		finish(t, search, options.Jobs, func(question cut.Question) cut.Verdict {
			v, _ := graph.Index(question.Vertex)
			var above uint64
			for u := range below {
				above |= below[u] >> v & 1 << u
			}
			if bits.OnesCount64(below[v]&^bad) < bits.OnesCount64(above&^good) {
				bad |= below[v]
				return cut.Bad
			}
			good |= above
			return cut.Good
		})
		if result := search.Result(); result.Status != inquiry.Complete || result.Tests > *result.WorstCase {
			t.Fatalf("%+v: %s after %d tests of %d", options, result.Status, result.Tests, *result.WorstCase)
		}
	}
}

func TestOneOriginHasAnExactWorstCase(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 100 {
		inner := testkit.Below(testkit.Random(random, 40, 1.5, false))
		graph := testkit.Build(41, func(from, to int) bool { return from < 40 && (to == 40 || inner[from]>>to&1 == 1) })
		options := cut.Options{Bad: []string{"v40"}, Origins: 1}
		search, worst := must(cut.New(graph, options)), 0
		for _, bad := range testkit.Below(graph) {
			worst = max(worst, checkSearch(t, graph, search, options, bad))
		}
		if promised := *search.Plan().WorstCase; promised != worst {
			t.Fatalf("promised %d, but the dearest culprit takes %d", promised, worst)
		}
	}
}

// Section 5 takes a binary search for each cut edge, counting the edges from
// the added source and to the added sink.
func TestEdgesStaysWithinItsOwnBound(t *testing.T) {
	for graph := range testkit.Orders(5) {
		options := cut.Options{Strategy: cut.Edges}
		search := must(cut.New(graph, options))
		for _, bad := range testkit.Cuts(graph) {
			tests := checkSearch(t, graph, search, options, bad)
			edges, depth := len(search.Result().CutEdges), make([]int, graph.Len())
			for from, to := range graph.Edges() {
				depth[to] = max(depth[to], depth[from]+1)
			}
			for v := range graph.Len() {
				if isBad := bad>>v&1 == 1; isBad && depth[v] == 0 || !isBad && len(graph.Successors(v)) == 0 {
					edges++
				}
			}
			if bound := edges * bits.Len(uint(slices.Max(depth)+1)); tests > bound {
				t.Fatalf("%s, bad set %b: %d tests, bound %d", must(graph.MarshalJSON()), bad, tests, bound)
			}
		}
	}
}

func TestFactsMayComeUnaskedAndInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for range 300 {
		graph, bad, options := randomCase(random)
		options.Carried = 1 + random.IntN(graph.Len())
		search, answer := must(cut.New(graph, options)), truthful(graph, bad)
		for _, v := range random.Perm(graph.Len())[:options.Carried] {
			question := cut.Question{Vertex: graph.Name(v)}
			if err := search.Tell(question, answer(question)); err != nil {
				t.Fatal(err)
			}
		}
		finish(t, search, options.Jobs, answer)
		result := search.Result()
		if found(graph, result)&^testkit.Origins(graph, bad) != 0 || result.Tests > *result.WorstCase {
			t.Fatalf("%+v: %+v", options, result)
		}
	}
}

func TestContradictionNamesThePathAndBlamesNobody(t *testing.T) {
	search := must(cut.New(testkit.Line(6), cut.Options{}))
	for v, verdict := range []cut.Verdict{cut.Good, cut.Bad, cut.Bad, cut.Good} {
		if err := search.Tell(cut.Question{Vertex: testkit.Name(v)}, verdict); err != nil {
			t.Fatal(err)
		}
	}
	result := search.Result()
	if result.Status != inquiry.Contradiction || len(result.Origins)+len(result.Bad) > 0 ||
		!slices.Equal(result.Conflict.Path, []string{"v1", "v2", "v3"}) || len(search.Ask(1, nil)) > 0 {
		t.Errorf("%+v", result)
	}
}

func TestBadOptions(t *testing.T) {
	line := testkit.Line(4)
	_, err := cut.New(line, cut.Options{Good: []string{"v3"}, Bad: []string{"v1"}})
	if conflict, ok := errors.AsType[*cut.Conflict](err); !ok || len(conflict.Path) != 3 {
		t.Errorf("good downstream of bad: %v", err)
	}
	for want, options := range map[string]cut.Options{
		`unknown vertex "V2"; did you mean "v2"?`:                {Bad: []string{"V2"}},
		`unknown strategy "best"; use auto, chains or edges`:     {Strategy: "best"},
		`vertex "v1": -1 is not a weight; use a positive number`: {Weights: []cut.Weight{{Vertex: "v1", Cost: -1}}},
		`"broken" is not a verdict; use good, bad or skip`:       {Known: []cut.Observation{{Vertex: "v1", Verdict: "broken"}}},
		fmt.Sprint("jobs must be from 1 to ", 1024, ", not -2"):  {Jobs: -2},
	} {
		if _, err := cut.New(line, options); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
