package fit_test

import (
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
	"pgregory.net/rapid"
)

func TestFitMakesTheFewestCorrections(t *testing.T) {
	testkit.Check(t, 400, func(t *rapid.T) {
		graph, shape := testkit.DrawGraph(t, 1, 7), rapid.SampledFrom([]cut.Shape{cut.Downstream, cut.Window}).Draw(t, "shape")
		var labels []cut.Observation
		for _, v := range testkit.DrawVertices(t, graph, 0, 11, "labelled") {
			verdict := rapid.SampledFrom([]cut.Verdict{cut.Good, cut.Bad}).Draw(t, "verdict")
			labels = append(labels, cut.Observation{Vertex: graph.Name(v), Verdict: verdict})
		}
		wrongUnder := func(bad uint64) (wrong int) {
			for _, label := range labels {
				if cuttest.Truthful(graph, bad)(cut.Question{Vertex: label.Vertex}) != label.Verdict {
					wrong++
				}
			}
			return wrong
		}
		fewest := wrongUnder(slices.MinFunc(cuttest.BadSets(graph, shape), func(a, b uint64) int { return wrongUnder(a) - wrongUnder(b) }))
		fitted := cuttest.Must(cut.Fit(graph, labels, shape))
		if len(fitted.Corrections) != fewest || wrongUnder(testkit.Set(graph, fitted.Bad...)) != fewest {
			t.Fatalf("%s, %s, %v: %+v, want %d", cuttest.JSON(graph), shape, labels, fitted, fewest)
		}
	})
}
