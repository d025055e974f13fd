// Package contexts finds a cut when there are two, and an unseen context decides
// which answers each run. A question is a panel: several vertices of one run. See
// section 4.3 of Gärtner and Garriga, "The Cost of Learning Directed Cuts", ECML 2007.
package contexts

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

const none = poset.None

// Search is one search. Its methods are those of cut.ContextsSearch, by vertex number.
type Search struct {
	*problem.Problem
	given  *deduce.Knowledge // what holds in both contexts
	arity  int
	width  int
	chains [][]node
	runs   []run
	// conflict is a run that no cut fits. Misfit is set if each fits a cut, but
	// no two cuts fit them all.
	conflict *problem.Conflict
	misfit   bool
	steps    *steps
	// announced is the worst case that was promised.
	announced int
}

// run is one answered panel.
type run struct {
	facts []problem.Fact
	nodes []node
}

func (r run) says(v node, label problem.Label) bool {
	at := slices.Index(r.nodes, v)
	return at >= 0 && r.facts[at].Label == label
}

// New starts a search from what holds in both contexts. All that is undecided
// must be testable, and the arity at least 3.
func New(given *deduce.Knowledge, arity int) *Search {
	cover, cheap := given.Open().Chains()
	s := &Search{Problem: given.Problem, given: given, arity: arity, width: len(cover.Chains), chains: cover.Chains}
	if worstCase(cheap, arity) < worstCase(cover.Chains, arity) {
		s.chains = cheap
	}
	s.announced = worstCase(s.chains, arity)
	s.Reset()
	return s
}

// Reset forgets every run that was told.
func (s *Search) Reset() {
	s.runs, s.conflict, s.misfit, s.steps = nil, nil, false, newSteps(s.chains, s.arity, s.Len())
}

// Wanted returns the panels that would help now: one or, while checking, up to one a job.
func (s *Search) Wanted() (panels [][]int) {
	if s.status() != inquiry.Stopped {
		return nil
	}
	for nodes := range s.steps.wanted(s.Jobs) {
		nodes = slices.Clone(nodes)
		slices.Sort(nodes)
		panels = append(panels, s.VerticesToTest(slices.Compact(nodes), s.given.Skipped))
	}
	return panels
}

// Tell adds the facts of one run. None may be a skip.
func (s *Search) Tell(facts []problem.Fact) {
	r := run{facts, make([]node, len(facts))}
	for i, fact := range facts {
		r.nodes[i] = s.NodeOf(fact.Vertex)
	}
	s.runs = append(s.runs, r)
	if s.conflict == nil {
		s.conflict = s.given.With(facts).Conflict
	}
	if s.conflict == nil {
		s.steps.learn(r)
		s.misfit = s.steps.found != nil && !s.fits(s.steps.found)
	}
}

// labelling returns the cut with the given number of good nodes on each chain.
func (s *Search) labelling(goodCounts []int) *deduce.Knowledge {
	var boundary []problem.Fact
	for i, chain := range s.chains {
		for at := max(0, goodCounts[i]-1); at < min(len(chain), goodCounts[i]+1); at++ {
			fact := problem.Fact{Vertex: s.VertexToTest(chain[at], s.given.Skipped), Label: problem.Good}
			if at == goodCounts[i] {
				fact.Label = problem.Bad
			}
			boundary = append(boundary, fact)
		}
	}
	return s.given.With(boundary)
}

// fits reports whether a labelling is a cut, and one other cut explains every
// run that it does not. That fails only if there are more than two contexts.
func (s *Search) fits(goodCounts []int) bool {
	found := s.labelling(goodCounts)
	var others []problem.Fact
	for _, r := range s.runs {
		for i, v := range r.nodes {
			if (r.facts[i].Label == problem.Bad) != (found.Labels[v] == problem.Bad) {
				others = append(others, r.facts...)
				break
			}
		}
	}
	return found.Conflict == nil && s.given.With(others).Conflict == nil
}

func (s *Search) status() inquiry.Status {
	switch {
	case s.conflict != nil, s.misfit:
		return inquiry.Contradiction
	case s.steps.found != nil:
		return inquiry.Complete
	}
	return inquiry.Stopped
}

// Progress counts no vertex as decided until the end.
func (s *Search) Progress() inquiry.Progress {
	progress := inquiry.Progress{Status: s.status(), Answered: len(s.runs), Decided: s.given.Decided, Total: s.Len()}
	switch progress.Status {
	case inquiry.Complete:
		progress.Decided = progress.Total
	case inquiry.Stopped:
		progress.Remaining = s.announced - s.steps.answered
	}
	return progress
}

// Report returns the cut of one context once the search is complete.
func (s *Search) Report() problem.Report {
	k, status := s.given, s.status()
	if status == inquiry.Complete {
		k = s.labelling(s.steps.found)
	}
	report := problem.Report{
		Status: status, Labels: k.Labels, MorePossible: status != inquiry.Complete,
		Tests: len(s.runs), WorstCase: new(s.announced), Conflict: s.conflict,
	}
	for _, v := range k.Select(k.IsOrigin) {
		report.Origins = append(report.Origins, problem.Origin{Nodes: []node{v}, Confidence: 1})
	}
	return report
}

// BothWays returns the nodes that were good in one run and bad in another.
func (s *Search) BothWays() []node {
	passed, failed := make([]bool, s.Len()), make([]bool, s.Len())
	for _, r := range s.runs {
		for i, v := range r.nodes {
			passed[v], failed[v] = passed[v] || r.facts[i].Label == problem.Good, failed[v] || r.facts[i].Label == problem.Bad
		}
	}
	return s.Select(func(v node) bool { return passed[v] && failed[v] })
}
