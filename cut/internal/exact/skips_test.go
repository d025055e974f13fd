package exact_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

// drawBroken draws a set that holds about a quarter of a graph's vertices.
func drawBroken(t *rapid.T, graph *dag.Graph) (broken uint64) {
	for _, v := range testkit.DrawVertices(t, graph, graph.Len()/4, 1+graph.Len()/2, "broken") {
		broken |= 1 << v
	}
	return broken
}

func TestSkipsLeaveOnlyWhatNoTestCanClear(t *testing.T) {
	testkit.Slow(t)
	testkit.Check(t, 600, func(t *rapid.T) {
		graph, _, options := drawCase(t)
		below, culprit := testkit.Below(graph), rapid.IntRange(0, graph.Len()-1).Draw(t, "culprit")
		broken, bad := drawBroken(t, graph), below[culprit]
		options.Good, options.Bad = nil, nil
		for v := range graph.Len() {
			if broken>>v&1 == 1 && rapid.IntRange(0, 2).Draw(t, "listed") == 2 {
				options.Untestable = append(options.Untestable, graph.Name(v))
			}
		}
		search := cuttest.Must(cut.New(graph, options))
		cuttest.Finish(t, search, options.Jobs, func(question cut.Question) cut.Verdict {
			if testkit.Set(graph, options.Untestable...)&testkit.Set(graph, question.Vertex) != 0 {
				t.Fatalf("asked about %s, which is listed as untestable", question)
			}
			return cuttest.Truthful(graph, bad).Skipping(graph, broken)(question)
		})
		var twins uint64
		for v := range below {
			if below[v]&^broken == bad&^broken {
				twins |= 1 << v
			}
		}
		result := search.Result()
		named := cuttest.Found(graph, result)
		if visible := bad&^broken != 0; visible && (len(result.Origins) != 1 || named != twins) || !visible && named != 0 {
			t.Fatalf("%s, culprit %d, broken %b, %+v: %+v", cuttest.JSON(graph), culprit, broken, options, result)
		}
	})
}

// With several faults and skips, a group of suspects may be a guess. It must
// then say so.
func TestCertainSuspectsHoldAnOrigin(t *testing.T) {
	testkit.Slow(t)
	testkit.Check(t, 600, func(t *rapid.T) {
		graph, bad, options := drawCase(t)
		broken, origins := drawBroken(t, graph), testkit.Origins(graph, bad)
		search := cuttest.Must(cut.New(graph, options))
		cuttest.Finish(t, search, options.Jobs, cuttest.Truthful(graph, bad).Skipping(graph, broken))
		for _, origin := range search.Result().Origins {
			named := testkit.Set(graph, slices.Concat(origin.Otherwise, origin.Vertices)...)
			if named&origins == 0 || (origin.Confidence == 1) != (origin.Otherwise == nil) {
				t.Fatalf("%s, bad set %b, %+v: %+v", cuttest.JSON(graph), bad, options, origin)
			}
		}
	})
}
