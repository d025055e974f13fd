package online_test

import (
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

// mostMistakes tries every stream of vertices whose verdicts are still open.
func mostMistakes(t *testing.T, graph *dag.Graph, predictor *cut.Predictor, told []cut.Observation, fitting []uint64) int {
	replay := func() {
		predictor.Reset()
		for _, seen := range told {
			cuttest.Tell(t, predictor, seen.Vertex, seen.Verdict)
		}
	}
	replay()
	most := predictor.Mistakes()
	for v := range graph.Len() {
		sides := map[cut.Verdict][]uint64{}
		for _, bad := range fitting {
			verdict := cuttest.Truthful(graph, bad)(cut.Question{Vertex: graph.Name(v)})
			sides[verdict] = append(sides[verdict], bad)
		}
		replay()
		prediction := cuttest.Must(predictor.Predict(graph.Name(v)))
		if prediction.Proven != (len(sides) == 1) || sides[prediction.Verdict] == nil {
			t.Fatalf("%s after %v: v%d is %+v", cuttest.JSON(graph), told, v, prediction)
		}
		for verdict, side := range sides {
			if len(sides) > 1 {
				more := append(slices.Clip(told), cut.Observation{Vertex: graph.Name(v), Verdict: verdict})
				most = max(most, mostMistakes(t, graph, predictor, more, side))
			}
		}
	}
	return most
}

func TestPredictorAgainstEveryAdversary(t *testing.T) {
	for _, graph := range append(slices.Collect(testkit.Orders(4)), testkit.Line(6)) {
		for _, shape := range []cut.Shape{cut.Downstream, cut.Window} {
			predictor := cuttest.Must(cut.NewPredictor(graph, shape))
			if most := mostMistakes(t, graph, predictor, nil, cuttest.BadSets(graph, shape)); most > predictor.MistakeBound() {
				t.Fatalf("%s, %s: %d mistakes, bound %d", cuttest.JSON(graph), shape, most, predictor.MistakeBound())
			}
		}
	}
}
