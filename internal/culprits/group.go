package culprits

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/poset"
	"github.com/sonde/sonde/internal/suite"
)

// patience is how many of a test's suspects must have run without it before those between them are passed over.
const patience = 8

// sighting is one run as some tests saw it.
type sighting struct {
	*run
	outcome suite.Outcome
	// verdict is what that means to their search.
	verdict cut.Verdict
}

// decides reports whether the run settles the verdict on a node.
func (seen sighting) decides(node poset.Node) bool {
	return seen.verdict == cut.Good && seen.above[node] || seen.verdict == cut.Bad && seen.below[node]
}

// group is the tests that every run has treated alike, and their search.
type group struct {
	search *Search
	tests  []string
	seen   []sighting

	tree *tree
	// at is the step that waits for a run, or nil.
	at *step
	// skips counts the runs that were spent on these tests and said nothing.
	skips   int
	finding Finding
}

// newGroup returns a group without its tests, given their outcome in each run.
func (s *Search) newGroup(outcomes []suite.Outcome) *group {
	g := &group{search: s}
	for i, outcome := range outcomes {
		verdict := cut.Skip
		switch outcome {
		case suite.Passed:
			verdict = cut.Good
		case suite.Failed:
			verdict = cut.Bad
		}
		g.seen = append(g.seen, sighting{&s.runs[i], outcome, verdict})
	}
	return g
}

// verdictAt returns what the runs and the good ends imply of a node, or "".
func (g *group) verdictAt(node poset.Node) cut.Verdict { return g.verdictBy(g.seen, node) }

func (g *group) verdictBy(runs []sighting, node poset.Node) cut.Verdict {
	if at := slices.IndexFunc(runs, func(seen sighting) bool { return seen.decides(node) }); at >= 0 {
		return runs[at].verdict
	}
	if g.search.goodEndBelow(node) != "" {
		return cut.Good
	}
	return ""
}

// goodEndBelow returns a good end at or downstream of a node, or "".
func (s *Search) goodEndBelow(node poset.Node) string {
	if at := slices.IndexFunc(s.good, func(end place) bool { return end.above[node] }); at >= 0 {
		return s.good[at].vertex
	}
	return ""
}

// advance takes the search as far as the runs allow. It adds the tree to inUse if that is a private one.
func (g *group) advance(inUse map[string]*tree) {
	if evidence := g.conflict(); evidence != nil {
		g.finding = Finding{Kind: Contradictory, Evidence: evidence}
		return
	}
	g.chooseTree(inUse)
	at := g.tree.root
	for at.vertex != "" {
		verdict := g.verdictAt(g.search.nodeOf(at.vertex))
		if verdict == "" {
			g.at, g.finding = at, Finding{Kind: Open, Evidence: g.bounds()}
			return
		}
		at = g.tree.after(at, verdict)
	}
	g.finding = g.conclude(at.suspects)
}

// chooseTree gives the group the shared tree or, once a skip has been in its way, one that starts from all that it knows.
func (g *group) chooseTree(inUse map[string]*tree) {
	s := g.search
	var told []cut.Observation
	for i, seen := range g.seen {
		if seen.vertex == s.ends[0] || g.verdictBy(g.seen[:i], seen.node) != "" {
			continue
		}
		told = append(told, cut.Observation{Vertex: seen.vertex, Verdict: seen.verdict})
		if seen.verdict == cut.Skip {
			g.skips++
		}
	}
	g.tree = s.shared
	if g.skips == 0 {
		return
	}
	options := s.options
	options.Untestable = slices.Concat(options.Untestable, g.passedOver())
	key := fmt.Sprintf("%#v %q", told, options.Untestable)
	g.tree = inUse[key]
	if g.tree == nil {
		g.tree = s.private[key]
	}
	if g.tree == nil {
		g.tree, _ = newTree(s.order.Graph, options, told) // New has checked the options
	}
	inUse[key] = g.tree
}

// passedOver returns the suspects between others at which the suite ran without these tests, once there
// are many of those. A test can be switched off for hundreds of commits, which are not worth a run each.
func (g *group) passedOver() (vertices []string) {
	var without []poset.Node
	for _, seen := range g.seen {
		if seen.verdict == cut.Skip && !seen.IsSkip() && g.verdictAt(seen.node) == "" {
			without = append(without, seen.node)
		}
	}
	if len(without) < patience {
		return nil
	}
	order := g.search.order
	above := order.Upstream(without...)
	for _, node := range order.Marked(order.Downstream(without...)) {
		if above[node] {
			vertices = append(vertices, order.Names(node)...)
		}
	}
	return vertices
}
