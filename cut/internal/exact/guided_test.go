package exact_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func drawPriors(t *rapid.T, graph *dag.Graph) (priors []float64) {
	for _, power := range rapid.SliceOfN(rapid.IntRange(-6, 6), graph.Len(), graph.Len()).Draw(t, "log10 of the priors") {
		priors = append(priors, math.Pow10(power))
	}
	return priors
}

func TestPriorsThatKeepChangingCostAtMostThreeTests(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		graph := testkit.DrawGraph(t, 2, 61)
		below, end := testkit.Below(graph), testkit.DrawVertices(t, graph, 1, 1, "end")[0]
		bad := below[end] | testkit.DrawCut(t, graph, 2)
		options := cut.Options{Bad: []string{graph.Name(end)}, Origins: 1}
		plain := *cuttest.Must(cut.New(graph, options)).Plan().WorstCase
		options.Priors = drawPriors(t, graph)
		search, answer := cuttest.Must(cut.New(graph, options)), cuttest.Truthful(graph, bad)
		promised := *search.Plan().WorstCase
		for asked := search.Ask(1, nil); len(asked) > 0; asked = search.Ask(1, nil) {
			cuttest.Tell(t, search, asked[0].Vertex, answer(asked[0]))
			if err := search.SetPriors(drawPriors(t, graph)); err != nil {
				t.Fatal(err)
			}
		}
		result := search.Result()
		found := cuttest.Found(graph, result)
		if found == 0 || found&^testkit.Origins(graph, bad) != 0 || result.Tests > promised || promised > plain+3 {
			t.Fatalf("%s, bad set %b, promised %d, or %d without priors: %+v", cuttest.JSON(graph), bad, promised, plain, result)
		}
	})
}

// onLine returns the tests that a search of a line takes, and its result. The test fails from culprit on.
func onLine(t *testing.T, length, culprit int, options cut.Options) cut.Result {
	line := testkit.Line(length + 1)
	options.Good, options.Bad, options.Origins = []string{line.Name(0)}, []string{line.Name(length)}, 1
	search := cuttest.Must(cut.New(line, options))
	cuttest.Finish(t, search, 1, func(question cut.Question) cut.Verdict {
		if v, _ := line.Index(question.Vertex); v < culprit {
			return cut.Good
		}
		return cut.Bad
	})
	return search.Result()
}

func TestARightPriorSavesTestsAndAWrongOneCostsFew(t *testing.T) {
	priors := slices.Repeat([]float64{1}, 129)
	priors[40] = 1000
	for culprit := 1; culprit <= 128; culprit++ {
		result := onLine(t, 128, culprit, cut.Options{Priors: priors})
		if culprit == 40 && result.Tests != 2 || result.Tests > 10 || *result.WorstCase != 10 {
			t.Errorf("culprit %d: %d tests, of at most %d", culprit, result.Tests, *result.WorstCase)
		}
	}
}
