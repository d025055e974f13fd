package culprits

import (
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
)

// tree holds the decisions of one cut.Search, each worked out when it is first reached.
//
// A test is told only what its own search asks, and never the runs made for others.
// Those still answer its questions, but cannot lead it off the tree, whose depth is the promise.
type tree struct {
	search *cut.Search
	root   *step
	// told is the step that search stands at.
	told *step
}

// step is a search after some verdicts.
type step struct {
	path []cut.Observation
	// vertex is the one to test, or "" if the search is over.
	vertex string
	// remaining is the most tests from here on.
	remaining int
	// suspects holds, once the search is over, the vertices among which an origin is, if it has found one.
	suspects []string
	next     map[cut.Verdict]*step
}

// newTree returns the tree of a search that has been told some verdicts.
func newTree(graph *dag.Graph, options cut.Options, told []cut.Observation) (*tree, error) {
	search, err := cut.New(graph, options)
	if err != nil {
		return nil, err
	}
	t := &tree{search: search}
	t.root = t.reach(told, 0)
	return t, nil
}

// after returns the step that follows a verdict.
func (t *tree) after(from *step, verdict cut.Verdict) *step {
	if from.next[verdict] == nil {
		known := len(from.path)
		if t.told != from {
			t.search.Reset()
			known = 0
		}
		from.next[verdict] = t.reach(append(slices.Clip(from.path), cut.Observation{Vertex: from.vertex, Verdict: verdict}), known)
	}
	return from.next[verdict]
}

// reach returns the step at the end of a path, whose first few verdicts the search knows.
func (t *tree) reach(path []cut.Observation, known int) *step {
	for _, seen := range path[known:] {
		_ = t.search.Tell(cut.Question{Vertex: seen.Vertex}, seen.Verdict) // the vertex is the graph's own
	}
	t.told = &step{path: path, remaining: t.search.Progress().Remaining, next: map[cut.Verdict]*step{}}
	if questions := t.search.Ask(1, nil); len(questions) > 0 {
		t.told.vertex = questions[0].Vertex
	} else if origins := t.search.Origins(); len(origins) > 0 {
		t.told.suspects = slices.Concat(origins[0].Vertices, origins[0].Otherwise)
	}
	return t.told
}

// nearest returns the first n tests at and below a step, level by level.
func (t *tree) nearest(from *step, n int) []string {
	steps, vertices := []*step{from}, []string{from.vertex}
	for i := 0; i < len(steps); i++ {
		for _, verdict := range []cut.Verdict{cut.Bad, cut.Good} {
			if len(steps) == n {
				return vertices
			}
			if next := t.after(steps[i], verdict); next.vertex != "" {
				steps, vertices = append(steps, next), append(vertices, next.vertex)
			}
		}
	}
	return vertices
}
