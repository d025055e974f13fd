// Package cuttest plays the oracle against the learners of package cut, for the tests of
// the packages beneath it. As in package testkit, a set of vertices is a bit mask.
package cuttest

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
	"pgregory.net/rapid"
)

// Learner is one that asks about a vertex at a time.
type Learner = inquiry.Learner[cut.Question, cut.Verdict]

// Oracle answers a learner.
type Oracle func(cut.Question) cut.Verdict

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// JSON returns a graph for a failure's message.
func JSON(graph *dag.Graph) []byte { return Must(graph.MarshalJSON()) }

// Truthful returns the oracle of a bad set.
func Truthful(graph *dag.Graph, bad uint64) Oracle {
	return func(question cut.Question) cut.Verdict {
		if bad&testkit.Set(graph, question.Vertex) != 0 {
			return cut.Bad
		}
		return cut.Good
	}
}

// Skipping returns the same oracle, except that it skips some vertices.
func (o Oracle) Skipping(graph *dag.Graph, skipped uint64) Oracle {
	return func(question cut.Question) cut.Verdict {
		if skipped&testkit.Set(graph, question.Vertex) != 0 {
			return cut.Skip
		}
		return o(question)
	}
}

// Spelt answers vertex i by letter i of a word: good, bad or skip.
func Spelt(letters string) Oracle {
	line := testkit.Line(len(letters))
	return func(question cut.Question) cut.Verdict {
		v, _ := line.Index(question.Vertex)
		return map[byte]cut.Verdict{'g': cut.Good, 'b': cut.Bad, 's': cut.Skip}[letters[v]]
	}
}

// Tell gives a verdict that the learner must accept.
func Tell(t rapid.TB, learner Learner, vertex string, verdict cut.Verdict) {
	if err := learner.Tell(cut.Question{Vertex: vertex}, verdict); err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

// Finish answers the open questions one at a time, in a mixed order, and
// returns the lowest bound that Progress ever put on the whole search.
func Finish(t rapid.TB, learner Learner, jobs int, oracle Oracle) (leastBound int) {
	t.Helper()
	in := Must(inquiry.New(learner, inquiry.Options[cut.Question, cut.Verdict]{Jobs: jobs}))
	leastBound = math.MaxInt
	for open := in.Open(); len(open) > 0; open = in.Open() {
		progress := in.Progress()
		leastBound = min(leastBound, progress.Answered+progress.Remaining)
		asked := open[progress.Answered*7%len(open)]
		fact := inquiry.Fact[cut.Question, cut.Verdict]{ID: asked.ID, Question: asked.Question, Answer: oracle(asked.Question)}
		if err := in.Tell(fact); err != nil {
			t.Fatal(err)
		}
	}
	if progress := in.Progress(); progress.Status == inquiry.Stopped && progress.Remaining != 0 && progress.Decided > 0 {
		t.Fatal("no questions, but the search is not over")
	}
	return leastBound
}

// Found returns the vertices that a result names as origins or suspects.
func Found(graph *dag.Graph, result cut.Result) (set uint64) {
	for _, origin := range result.Origins {
		set |= testkit.Set(graph, origin.Vertices...)
	}
	return set
}

// BadSets lists the concepts of a shape. A window is one cut less another.
func BadSets(graph *dag.Graph, shape cut.Shape) []uint64 {
	cuts := testkit.Cuts(graph)
	if shape != cut.Window {
		return cuts
	}
	sets := slices.Clone(cuts)
	for _, reached := range cuts {
		for _, mended := range cuts {
			if !slices.Contains(sets, reached&^mended) {
				sets = append(sets, reached&^mended)
			}
		}
	}
	return sets
}
