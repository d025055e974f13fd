package learnertest_test

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/learnertest"
	"github.com/sonde/sonde/internal/testkit"
	"pgregory.net/rapid"
)

// fault is a graph and its bad vertices.
type fault struct {
	graph *dag.Graph
	bad   uint64
}

func drawGraph(t *rapid.T, most int) *dag.Graph {
	n := rapid.IntRange(2, most).Draw(t, "vertices")
	edges := rapid.SliceOfN(rapid.IntRange(0, n*n-1), 0, 2*n).Draw(t, "edges")
	loops := rapid.Bool().Draw(t, "loops")
	return testkit.Build(n, func(from, to int) bool {
		return from < to && slices.Contains(edges, to*n+from) || (loops || from < to) && slices.Contains(edges, from*n+to)
	})
}

// drawCut returns all that lies downstream of a few vertices.
func drawCut(t *rapid.T, graph *dag.Graph) fault {
	f, below := fault{graph: graph}, testkit.Below(graph)
	for _, reached := range rapid.SliceOfN(rapid.SampledFrom(below), 0, 3).Draw(t, "faults") {
		f.bad |= reached
	}
	return f
}

func (f fault) verdict(question cut.Question) cut.Verdict {
	if f.bad&testkit.Set(f.graph, question.Vertex) != 0 {
		return cut.Bad
	}
	return cut.Good
}

func (f fault) lie(question cut.Question) cut.Verdict {
	return fault{f.graph, ^f.bad}.verdict(question)
}

func (f fault) is(result cut.Result) bool {
	return testkit.Set(f.graph, result.Bad...) == f.bad && len(result.Undecided) == 0
}

func (f fault) vertices() *rapid.Generator[string] {
	return rapid.Map(rapid.IntRange(0, f.graph.Len()-1), testkit.Name)
}

type vertexLearner = inquiry.Learner[cut.Question, cut.Verdict]

// vertexCase leaves Result and Right to the caller.
func vertexCase[L vertexLearner](f fault, start func() (L, error)) learnertest.Case[L, cut.Question, cut.Verdict] {
	return learnertest.Case[L, cut.Question, cut.Verdict]{
		New: start, Truth: f.verdict, Lie: f.lie, Abstain: func(cut.Question) cut.Verdict { return cut.Skip },
		Questions: rapid.Map(f.vertices(), func(name string) cut.Question { return cut.Question{Vertex: name} }),
		Malformed: []inquiry.Fact[cut.Question, cut.Verdict]{
			{Question: cut.Question{Vertex: "nowhere"}, Answer: cut.Bad},
			{Question: cut.Question{Vertex: "v0"}, Answer: "maybe"},
		},
	}
}

func searchCase[L interface {
	vertexLearner
	Result() cut.Result
}](f fault, start func() (L, error)) learnertest.Case[L, cut.Question, cut.Verdict] {
	c := vertexCase(f, start)
	c.Result = func(l L) any { return l.Result() }
	c.Right = func(l L) bool { return f.is(l.Result()) }
	return c
}

func search(options cut.Options) func(*rapid.T) learnertest.Case[*cut.Search, cut.Question, cut.Verdict] {
	return func(t *rapid.T) learnertest.Case[*cut.Search, cut.Question, cut.Verdict] {
		f := drawCut(t, drawGraph(t, 14))
		return searchCase(f, func() (*cut.Search, error) { return cut.New(f.graph, options) })
	}
}

func windowSearch(t *rapid.T) learnertest.Case[*cut.WindowSearch, cut.Question, cut.Verdict] {
	f := drawCut(t, drawGraph(t, 14))
	f.bad &^= drawCut(t, f.graph).bad
	return searchCase(f, func() (*cut.WindowSearch, error) { return cut.NewWindowSearch(f.graph, cut.Options{}) })
}

func flakySearch(t *rapid.T) learnertest.Case[*cut.FlakySearch, cut.Question, cut.Verdict] {
	f := drawCut(t, drawGraph(t, 5))
	noise := cut.Noise{MissRate: new(0.1), FalseRate: new(0.01)}
	c := searchCase(f, func() (*cut.FlakySearch, error) { return cut.NewFlakySearch(f.graph, cut.Options{}, noise) })
	c.Forgives, c.Repeats = true, true
	return c
}

func measuredSearch(t *rapid.T) learnertest.Case[*cut.MeasuredSearch, cut.Question, cut.Reading] {
	graph := testkit.Line(rapid.IntRange(2, 7).Draw(t, "vertices"))
	f := fault{graph, testkit.Below(graph)[rapid.IntRange(1, graph.Len()-1).Draw(t, "origin")]}
	reading := func(verdict func(cut.Question) cut.Verdict) func(cut.Question) cut.Reading {
		return func(question cut.Question) cut.Reading {
			if verdict(question) == cut.Bad {
				return cut.Reading{Value: 12}
			}
			return cut.Reading{Value: 10}
		}
	}
	return learnertest.Case[*cut.MeasuredSearch, cut.Question, cut.Reading]{
		New:   func() (*cut.MeasuredSearch, error) { return cut.NewMeasuredSearch(graph, cut.Options{}, cut.Measure{}) },
		Truth: reading(f.verdict), Lie: reading(f.lie), Abstain: func(cut.Question) cut.Reading { return cut.Reading{Skipped: true} },
		Questions: rapid.Map(f.vertices(), func(name string) cut.Question { return cut.Question{Vertex: name} }),
		Malformed: []inquiry.Fact[cut.Question, cut.Reading]{
			{Question: cut.Question{Vertex: "nowhere"}}, {Question: cut.Question{Vertex: "v0"}, Answer: cut.Reading{Value: math.NaN()}},
		},
		Result: func(l *cut.MeasuredSearch) any { return l.Result() },
		Right:  func(l *cut.MeasuredSearch) bool { return f.is(l.Result()) }, Forgives: true, Repeats: true,
	}
}

func predictor(t *rapid.T) learnertest.Case[*cut.Predictor, cut.Question, cut.Verdict] {
	f, shape := drawCut(t, drawGraph(t, 14)), rapid.SampledFrom([]cut.Shape{cut.Downstream, cut.Window}).Draw(t, "shape")
	c := vertexCase(f, func() (*cut.Predictor, error) { return cut.NewPredictor(f.graph, shape) })
	predictions := func(l *cut.Predictor) (all []cut.Prediction) {
		for v := range f.graph.Len() {
			prediction, _ := l.Predict(testkit.Name(v)) // the name is the graph's
			all = append(all, prediction)
		}
		return all
	}
	c.Result = func(l *cut.Predictor) any { return []any{predictions(l), l.Mistakes(), l.Conflict()} }
	c.Right = func(l *cut.Predictor) bool {
		for v, prediction := range predictions(l) {
			if prediction.Proven && prediction.Verdict != f.verdict(cut.Question{Vertex: testkit.Name(v)}) {
				return false
			}
		}
		return true
	}
	return c
}

func contextsSearch(t *rapid.T) learnertest.Case[*cut.ContextsSearch, cut.Panel, []cut.Verdict] {
	graph := drawGraph(t, 10)
	contexts := []fault{drawCut(t, graph), drawCut(t, graph)}
	// The panel decides which context answers, so that it is always the same one.
	verdicts := func(of func(fault, cut.Question) cut.Verdict) func(cut.Panel) []cut.Verdict {
		return func(panel cut.Panel) (all []cut.Verdict) {
			f := contexts[testkit.Set(graph, panel.Vertices...)%3%2]
			for _, vertex := range panel.Vertices {
				all = append(all, of(f, cut.Question{Vertex: vertex}))
			}
			return all
		}
	}
	return learnertest.Case[*cut.ContextsSearch, cut.Panel, []cut.Verdict]{
		New:   func() (*cut.ContextsSearch, error) { return cut.NewContextsSearch(graph, cut.Options{Jobs: 2}, 3) },
		Truth: verdicts(fault.verdict), Lie: verdicts(fault.lie), Forgives: true,
		Questions: rapid.Map(rapid.SliceOfNDistinct(contexts[0].vertices(), 1, 3, rapid.ID), func(names []string) cut.Panel {
			return cut.Panel{Vertices: names}
		}),
		Malformed: []inquiry.Fact[cut.Panel, []cut.Verdict]{
			{},
			{Question: cut.Panel{Vertices: []string{"v0", "v1"}}, Answer: []cut.Verdict{cut.Bad}},
			{Question: cut.Panel{Vertices: []string{"v0", "v1"}}, Answer: []cut.Verdict{cut.Bad, cut.Skip}},
			{Question: cut.Panel{Vertices: []string{"v0", "nowhere"}}, Answer: []cut.Verdict{cut.Bad, cut.Bad}},
		},
		Result: func(l *cut.ContextsSearch) any { return l.Result() },
		Right:  func(l *cut.ContextsSearch) bool { return contexts[0].is(l.Result()) || contexts[1].is(l.Result()) },
	}
}
