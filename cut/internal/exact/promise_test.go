package exact_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
	"pgregory.net/rapid"
)

// An oracle that always leaves the most undecided drives a search to its bound.
func TestPromiseHoldsAgainstAnAdversary(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		graph, _, options := drawCase(t)
		options.Good, options.Bad = nil, nil
		search, below := cuttest.Must(cut.New(graph, options)), testkit.Below(graph)
		var good, bad uint64
		cuttest.Finish(t, search, options.Jobs, func(question cut.Question) cut.Verdict {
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
	})
}

func TestOneOriginHasAnExactWorstCase(t *testing.T) {
	testkit.Check(t, 100, func(t *rapid.T) {
		inner := testkit.Below(testkit.DrawGraph(t, 40, 40))
		graph := testkit.Build(41, func(from, to int) bool {
			return from < 40 && (to == 40 || inner[from]>>to&1 == 1)
		})
		options := cut.Options{Bad: []string{"v40"}, Origins: 1}
		search, worst := cuttest.Must(cut.New(graph, options)), 0
		for _, bad := range testkit.Below(graph) {
			worst = max(worst, checkSearch(t, graph, search, options, bad))
		}
		if promised := *search.Plan().WorstCase; promised != worst {
			t.Fatalf("promised %d, but the dearest culprit takes %d", promised, worst)
		}
	})
}

// Section 5 takes a binary search for each cut edge, counting the edges from
// the added source and to the added sink.
func TestEdgesStaysWithinItsOwnBound(t *testing.T) {
	for graph := range testkit.Orders(5) {
		options := cut.Options{Strategy: cut.Edges}
		search := cuttest.Must(cut.New(graph, options))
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
				t.Fatalf("%s, bad set %b: %d tests, bound %d", cuttest.JSON(graph), bad, tests, bound)
			}
		}
	}
}

func TestListedUntestablesKeepThePromise(t *testing.T) {
	testkit.Check(t, 400, func(t *rapid.T) {
		graph, bad, options := drawCase(t)
		for _, v := range testkit.DrawVertices(t, graph, 1, 8, "untestable") {
			options.Untestable = append(options.Untestable, graph.Name(v))
		}
		search := cuttest.Must(cut.New(graph, options))
		bound := cuttest.Finish(t, search, options.Jobs, cuttest.Truthful(graph, bad))
		if result := search.Result(); result.Tests > min(bound, *result.WorstCase) {
			t.Fatalf("%s, bad set %b, %+v: %+v", cuttest.JSON(graph), bad, options, result)
		}
	})
}

func TestWhatASkippedPresumedEndHadDecidedIsSearchedWithinThePromise(t *testing.T) {
	for graph := range testkit.Orders(5) {
		end := graph.Name(graph.Len() - 1)
		options := cut.Options{Strategy: cut.Chains, Presumed: []cut.Observation{{Vertex: end, Verdict: cut.Good}}}
		search := cuttest.Must(cut.New(graph, options))
		for _, bad := range testkit.Cuts(graph) {
			search.Reset()
			cuttest.Tell(t, search, end, cut.Skip)
			bound := cuttest.Finish(t, search, 1, cuttest.Truthful(graph, bad))
			if r := search.Result(); r.Tests > bound || (testkit.Set(graph, r.Bad...)^bad)&^testkit.Set(graph, end) != 0 {
				t.Fatalf("%s, bad set %b, bound %d: %+v", cuttest.JSON(graph), bad, bound, r)
			}
		}
	}
}
