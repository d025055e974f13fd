package culprits_test

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/culprits"
	"github.com/sonde/sonde/internal/learnertest"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/testkit"
)

// project is a graph whose last vertex is the bad end, with tests that fail there.
type project struct {
	graph   *dag.Graph
	options cut.Options
	tests   map[string]truth
}

// truth holds sets of vertices: where a test fails, and where runs lack it.
type truth struct{ fails, hidden uint64 }

func drawProject(t *rapid.T) project {
	n := rapid.IntRange(2, 14).Draw(t, "vertices")
	edges := rapid.SliceOfN(rapid.IntRange(0, n*n-1), 0, 3*n).Draw(t, "edges")
	loops := rapid.IntRange(0, 3).Draw(t, "loops") == 0
	s := project{tests: map[string]truth{}, graph: testkit.Build(n, func(from, to int) bool {
		back := loops && to > 0 && from < n-1
		return from < to && (to == n-1 || from == 0 || slices.Contains(edges, to*n+from)) ||
			(from < to || back) && slices.Contains(edges, from*n+to)
	})}
	s.options = cut.Options{
		Good: []string{"v0"}, Bad: []string{testkit.Name(n - 1)}, Jobs: rapid.IntRange(1, 3).Draw(t, "jobs"),
		Strategy: rapid.SampledFrom([]cut.Strategy{cut.Auto, cut.Auto, cut.Chains, cut.Edges}).Draw(t, "strategy"),
	}
	if rapid.Bool().Draw(t, "weighted") {
		s.options.Weights = []cut.Weight{{Vertex: "v1", Prior: 50}}
	}
	if rapid.Bool().Draw(t, "guided") {
		s.options.Priors = rapid.SliceOfN(rapid.Float64Range(0.01, 100), n, n).Draw(t, "priors")
	}
	below := testkit.Below(s.graph)
	for i := range rapid.IntRange(1, 5).Draw(t, "tests") {
		origins := below
		if i == 0 {
			origins = below[1:] // so that there is a test to search for
		}
		var test truth
		for _, reached := range rapid.SliceOfN(rapid.SampledFrom(origins), 1, 2).Draw(t, "faults") {
			test.fails |= reached
		}
		s.tests[fmt.Sprint("t", i)] = test
	}
	return s
}

func (s project) run(question cut.Question) (results suite.Run) {
	v := testkit.Set(s.graph, question.Vertex)
	for name, test := range s.tests {
		switch {
		case test.hidden&v != 0:
		case test.fails&v != 0:
			results.Add(name, failed, suite.Failure{})
		default:
			results.Add(name, passed, suite.Failure{})
		}
	}
	return results
}

// wrong returns what is wrong with the findings of a search that is over, or "".
func (s project) wrong(search *culprits.Search) string {
	found := map[string]culprits.Finding{}
	for _, f := range search.Findings() {
		for _, name := range f.Tests {
			found[name] = f
		}
	}
	for name, test := range s.tests {
		f, searched := found[name]
		right := searched == ((test.fails|test.hidden)&1 == 0)
		if searched {
			exact, shown := test.hidden == 0 && len(s.options.Untestable) == 0, map[suite.Outcome]bool{}
			for _, e := range f.Evidence {
				shown[e.Outcome], right = true, right && s.run(cut.Question{Vertex: e.Vertex}).Outcome(name) == e.Outcome
			}
			blamesAnOrigin := testkit.Set(s.graph, f.Vertices...)&testkit.Origins(s.graph, test.fails) != 0
			right = right && f.Kind == culprits.Broken && blamesAnOrigin && shown[passed] && shown[failed] && !(exact && f.Suspects)
		}
		if !right {
			return fmt.Sprintf("%s is %+v, but found %+v", name, test, f)
		}
	}
	return ""
}

// search answers the open questions in any order, and returns the search once it is over.
func (s project) search(t *rapid.T) *culprits.Search {
	search, err := culprits.New(s.graph, s.options)
	if err != nil {
		t.Fatal(err)
	}
	in, _ := inquiry.New(search, inquiry.Options[cut.Question, suite.Run]{Jobs: s.options.Jobs})
	promised, skips := math.MaxInt, false
	for _, test := range s.tests {
		skips = skips || test.hidden != 0
	}
	for open := in.Open(); len(open) > 0; open = in.Open() {
		if now := search.Progress(); now.Remaining != inquiry.Unbounded && !skips {
			promised = min(promised, now.Answered+now.Remaining)
			if now.Answered == promised {
				t.Fatalf("asks for more than the %d runs that it said would do", promised)
			}
		}
		question := rapid.SampledFrom(open).Draw(t, "answered").Question
		if slices.Contains(s.options.Untestable, question.Vertex) {
			t.Fatalf("asked for %s, which is untestable", question)
		}
		if err := in.Tell(inquiry.Fact[cut.Question, suite.Run]{Question: question, Answer: s.run(question)}); err != nil {
			t.Fatal(err)
		}
	}
	if wrong := s.wrong(search); wrong != "" {
		t.Fatal(wrong)
	}
	return search
}

func TestRightWithinThePromise(t *testing.T) {
	testkit.Check(t, 500, func(t *rapid.T) {
		s, faults := drawProject(t), map[uint64]bool{}
		for _, v := range testkit.DrawVertices(t, s.graph, 0, 2, "untestable") {
			if v > 0 && v < s.graph.Len()-1 {
				s.options.Untestable = append(s.options.Untestable, testkit.Name(v))
			}
		}
		for _, test := range s.tests {
			if test.fails&1 == 0 {
				faults[test.fails] = true
			}
		}
		if search := s.search(t); search.Progress().Answered > search.WorstCase(len(faults)) {
			t.Fatalf("%d runs, against a promise of %d", search.Progress().Answered, search.WorstCase(len(faults)))
		}
	})
}

func TestRightThoughRunsMissTests(t *testing.T) {
	testkit.Check(t, 500, func(t *rapid.T) {
		s := drawProject(t)
		for i := range len(s.tests) {
			name := fmt.Sprint("t", i)
			test := s.tests[name]
			hidden := rapid.Uint64Range(0, 1<<(s.graph.Len()-1)-1)
			test.hidden = hidden.Draw(t, "hidden") & bits.RotateLeft64(hidden.Draw(t, "thinned"), i%2)
			s.tests[name] = test
		}
		s.search(t)
	})
}

func TestContract(t *testing.T) {
	type fact = inquiry.Fact[cut.Question, suite.Run]
	learnertest.Run(t, func(t *rapid.T) learnertest.Case[*culprits.Search, cut.Question, suite.Run] {
		s := drawProject(t)
		return learnertest.Case[*culprits.Search, cut.Question, suite.Run]{
			New: func() (*culprits.Search, error) { return culprits.New(s.graph, s.options) }, Truth: s.run,
			Lie: func(question cut.Question) suite.Run {
				results := s.run(question)
				results.Tests["t0"] = map[suite.Outcome]suite.Outcome{passed: failed, failed: passed}[results.Tests["t0"]]
				return results
			},
			Abstain: func(cut.Question) suite.Run { return suite.Run{} },
			Questions: rapid.Map(rapid.IntRange(0, s.graph.Len()-1),
				func(v int) cut.Question { return cut.Question{Vertex: testkit.Name(v)} }),
			Malformed: []fact{
				{Question: cut.Question{Vertex: "nowhere"}},
				{Question: cut.Question{Vertex: "v0"}, Answer: suite.Run{Tests: map[string]suite.Outcome{"t0": "maybe"}}},
			},
			Result: func(search *culprits.Search) any { return fmt.Sprint(search.Findings()) },
			Right:  func(search *culprits.Search) bool { return s.wrong(search) == "" },
		}
	})
}
