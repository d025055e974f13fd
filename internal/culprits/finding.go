package culprits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/poset"
	"github.com/sonde/sonde/internal/suite"
)

// Kind says what is known of a test that is searched for.
type Kind string

// The kinds.
const (
	Broken        Kind = "broken"        // it fails from its culprit on
	Contradictory Kind = "contradictory" // it passes at or downstream of a vertex where it fails
	Open          Kind = "open"          // its search is not over
)

var kinds = []Kind{Broken, Contradictory, Open}

// Finding is what the same runs show of some tests.
type Finding struct {
	Kind  Kind
	Tests []string
	// Evidence holds the failure, and then the runs that it is set against.
	Evidence []Evidence
	// Vertices holds the culprit of broken tests, upstream first: one vertex, a
	// loop or, with Suspects, those that runs cannot tell apart.
	Vertices []string
	Suspects bool
}

// Evidence is some tests' outcome at a vertex. It is Skipped or Missing only at a
// good end that is taken on trust, since they passed at another.
type Evidence struct {
	Vertex  string
	Outcome suite.Outcome
}

func (seen sighting) evidence() Evidence { return Evidence{seen.vertex, seen.outcome} }

// Findings returns what is known of every test that is searched for: by kind, and upstream before downstream.
func (s *Search) Findings() (findings []Finding) {
	places := map[string]int{}
	for _, g := range s.state().groups {
		key := fmt.Sprintf("%#v", g.finding)
		at, known := places[key]
		if !known {
			at, places[key], findings = len(findings), len(findings), append(findings, g.finding)
		}
		findings[at].Tests = append(findings[at].Tests, g.tests...)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		byPlace := func(a, b string) int { return cmp.Compare(s.nodeOf(a), s.nodeOf(b)) }
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), slices.CompareFunc(a.Vertices, b.Vertices, byPlace))
	})
	for _, finding := range findings {
		slices.Sort(finding.Tests)
	}
	return findings
}

// conflict returns runs that no culprit explains, or nil.
func (g *group) conflict() []Evidence {
	for _, seen := range g.seen {
		if seen.outcome == suite.Mixed {
			return []Evidence{seen.evidence()}
		}
		if seen.verdict != cut.Bad {
			continue
		}
		if against, ok := g.clear(seen.node); ok {
			return []Evidence{seen.evidence(), against}
		}
	}
	return nil
}

// clear returns what shows that a node is good, if anything does: its own pass, one below it, or a good end.
func (g *group) clear(node poset.Node) (evidence Evidence, ok bool) {
	for _, seen := range g.seen {
		if seen.verdict == cut.Good && seen.above[node] && (!ok || seen.node == node) {
			evidence, ok = seen.evidence(), true
		}
	}
	end := g.search.goodEndBelow(node)
	if ok || end == "" {
		return evidence, ok
	}
	if at := slices.IndexFunc(g.seen, func(seen sighting) bool { return seen.vertex == end }); at >= 0 {
		return g.seen[at].evidence(), true
	}
	return Evidence{end, suite.Missing}, true
}

// bounds returns the first failures and the last passes.
func (g *group) bounds() (evidence []Evidence) {
	for _, verdict := range []cut.Verdict{cut.Bad, cut.Good} {
		for _, seen := range g.seen {
			implies := func(other sighting) bool { return other.node != seen.node && other.decides(seen.node) }
			if seen.verdict == verdict && !slices.ContainsFunc(g.seen, implies) && !slices.Contains(evidence, seen.evidence()) {
				evidence = append(evidence, seen.evidence())
			}
		}
	}
	return evidence
}

// conclude returns the finding of a search that has ended with some suspects.
func (g *group) conclude(suspects []string) Finding {
	s := g.search
	isCleared := func(vertex string) bool { return g.verdictAt(s.nodeOf(vertex)) == cut.Good }
	// Runs made for other tests may have cleared some.
	suspects = slices.DeleteFunc(slices.Clone(suspects), isCleared)
	if len(suspects) == 0 {
		// Package cut blames nothing if all that it asked was skipped, but the ends were run. An origin is at or above any failure.
		for _, node := range s.order.Marked(s.order.Upstream(s.nodeOf(g.bounds()[0].Vertex))) {
			suspects = append(suspects, s.order.Names(node)...)
		}
		suspects = slices.DeleteFunc(suspects, isCleared)
	}
	slices.SortStableFunc(suspects, func(a, b string) int { return cmp.Compare(s.nodeOf(a), s.nodeOf(b)) })
	var nodes []poset.Node
	for _, vertex := range suspects {
		nodes = append(nodes, s.nodeOf(vertex))
	}
	nodes = slices.Compact(nodes)
	below := s.order.Downstream(nodes...)
	evidence := slices.DeleteFunc(g.bounds(), func(e Evidence) bool { return e.Outcome != suite.Failed || !below[s.nodeOf(e.Vertex)] })
	for _, node := range nodes {
		for _, parent := range s.order.Parents(node) {
			if clearing, ok := g.clear(parent); ok && !slices.Contains(evidence, clearing) {
				evidence = append(evidence, clearing)
			}
		}
	}
	// A culprit may have nothing upstream, or only a good end without these tests. They have still passed somewhere.
	if !slices.ContainsFunc(evidence, func(e Evidence) bool { return e.Outcome == suite.Passed }) {
		pass := slices.IndexFunc(g.seen, func(seen sighting) bool { return seen.verdict == cut.Good })
		evidence = append(evidence, g.seen[pass].evidence())
	}
	return Finding{Kind: Broken, Evidence: evidence, Vertices: suspects, Suspects: len(nodes) > 1}
}
