// Package culprits finds where each of a suite's failing tests broke, from runs of the whole suite.
//
// The tests are those that fail at the bad end and pass at a good one. Each is a search for
// one origin, as package cut would make it, and all follow the same tree of decisions. So
// tests with one culprit cost no more than one test, and the others share the top of the tree.
package culprits

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
	"github.com/sonde/sonde/internal/suite"
)

// place is a vertex with the nodes above and below it, its own among both.
type place struct {
	vertex       string
	node         poset.Node
	above, below []bool
}

// run is a fact.
type run struct {
	place
	suite.Run
}

// Search finds a culprit for each failing test. It is an [inquiry.Learner].
type Search struct {
	order *poset.Condensed
	// options are those of one test's search.
	options cut.Options
	plan    cut.Plan
	jobs    int
	// ends holds those that are run: the bad end, and then the good ones that can be.
	ends []string
	good []place
	// shared is the tree that every test starts on. Those that a skip has put off it have one in private.
	shared  *tree
	private map[string]*tree

	runs   []run
	cached *state // nil after each new fact
}

// New starts a search, with the options of a search for one origin. There must be one bad
// end and a good one. The ends are always run first, so Verify makes no difference.
func New(graph *dag.Graph, options cut.Options) (*Search, error) {
	s := &Search{jobs: max(1, options.Jobs)}
	options, err := forOneTest(options)
	if err != nil {
		return nil, err
	}
	if s.shared, err = newTree(graph, options, nil); err != nil {
		return nil, err
	}
	s.order, s.options, s.plan, s.ends = poset.Condense(graph), options, s.shared.search.Plan(), []string{options.Bad[0]}
	for _, end := range options.Good {
		s.good = append(s.good, s.placeOf(end))
		if !slices.Contains(options.Untestable, end) {
			s.ends = append(s.ends, end)
		}
	}
	return s, nil
}

// forOneTest returns the options of a search that asks one thing at a time, and leaves the ends to its caller.
func forOneTest(o cut.Options) (cut.Options, error) {
	ends := map[cut.Verdict][]string{cut.Good: slices.Clone(o.Good), cut.Bad: slices.Clone(o.Bad)}
	for _, end := range o.Presumed {
		ends[end.Verdict] = append(ends[end.Verdict], end.Vertex)
	}
	distinct := func(vertices []string) []string { return slices.Compact(slices.Sorted(slices.Values(vertices))) }
	o.Good, o.Bad = distinct(ends[cut.Good]), distinct(ends[cut.Bad])
	canRun := func(vertex string) bool { return !slices.Contains(o.Untestable, vertex) }
	const why = "the tests to search for are those that fail at the bad end and pass at a good one"
	switch {
	case len(o.Bad) != 1:
		return o, fmt.Errorf("%s, so there must be one bad end, not %d", why, len(o.Bad))
	case len(o.Good) == 0:
		return o, errors.New(why + ", so there must be a good end")
	case !canRun(o.Bad[0]) || !slices.ContainsFunc(o.Good, canRun):
		return o, errors.New(why + ", so those cannot be skipped")
	case o.Fix || o.Origins > 1 || len(o.Known) > 0:
		return o, errors.New("a search for each test's culprit finds one origin of each fault, and takes no verdicts on the whole suite")
	}
	o.Presumed, o.Verify, o.LazyGood, o.LazyBad, o.Origins, o.Jobs, o.Carried = nil, false, false, false, 1, 1, 0
	return o, nil
}

func (s *Search) nodeOf(vertex string) poset.Node {
	v, _ := s.order.Graph.Index(vertex)
	return s.order.NodeOf(v)
}

func (s *Search) placeOf(vertex string) place {
	node := s.nodeOf(vertex)
	return place{vertex, node, s.order.Upstream(node), s.order.Downstream(node)}
}

func (s *Search) hasRun(vertex string) bool {
	return slices.ContainsFunc(s.runs, func(r run) bool { return r.vertex == vertex })
}

// Ends returns the vertices whose runs say which tests to search for. The caller must not change them.
func (s *Search) Ends() (bad string, good []string) { return s.ends[0], s.ends[1:] }

// Tell adds a run. It keeps the run's maps, which the caller must not change afterwards.
func (s *Search) Tell(question cut.Question, results suite.Run) error {
	if _, err := s.order.Graph.Find(question.Vertex); err != nil {
		return err
	}
	if err := results.Check(); err != nil {
		return err
	}
	s.runs, s.cached = append(s.runs, run{s.placeOf(question.Vertex), results}), nil
	return nil
}

// Reset forgets every run.
func (s *Search) Reset() { s.runs, s.cached = nil, nil }

// Ask proposes the ends, and then the next run of each group of tests. Jobs that
// are left over go to the runs that may follow those.
func (s *Search) Ask(n int, open []cut.Question) (questions []cut.Question) {
	propose := func(vertex string) {
		question := cut.Question{Vertex: vertex}
		if len(questions) < n && s.Needs(question) && !slices.Contains(open, question) && !slices.Contains(questions, question) {
			questions = append(questions, question)
		}
	}
	now := s.state()
	for _, end := range now.endsLeft {
		propose(end)
	}
	for _, g := range now.open {
		propose(g.at.vertex)
	}
	if len(questions) == n {
		return questions
	}
	var ahead [][]string
	for _, g := range now.open {
		ahead = append(ahead, g.tree.nearest(g.at, s.jobs))
	}
	for rank := range s.jobs {
		for _, vertices := range ahead {
			if rank < len(vertices) {
				propose(vertices[rank])
			}
		}
	}
	return questions
}

// Needs reports whether a run could say something new of a test that is not settled.
func (s *Search) Needs(question cut.Question) bool {
	vertex, now := question.Vertex, s.state()
	if _, ok := s.order.Graph.Index(vertex); !ok || s.hasRun(vertex) {
		return false
	}
	return slices.Contains(now.endsLeft, vertex) ||
		slices.ContainsFunc(now.open, func(g *group) bool { return g.verdictAt(s.nodeOf(vertex)) == "" })
}

// Progress counts the tests that are searched for. A contradiction about one shows only
// once the others are settled. It is one too if the ends are not as they were said to be.
func (s *Search) Progress() inquiry.Progress {
	now := s.state()
	progress := inquiry.Progress{Status: inquiry.Stopped, Answered: len(s.runs), Total: now.tests, Decided: now.tests}
	for _, g := range now.open {
		progress.Decided -= len(g.tests)
	}
	contradicted := slices.ContainsFunc(now.groups, func(g *group) bool { return g.finding.Kind == Contradictory })
	switch {
	case len(now.endsLeft) > 0 || len(now.open) > 0:
		progress.Remaining = s.remaining()
	case contradicted, now.obstacle == NothingFails, now.obstacle == AllFailedBefore:
		progress.Status = inquiry.Contradiction
	case now.obstacle == "":
		progress.Status = inquiry.Complete
	}
	return progress
}
