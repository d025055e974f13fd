package cut

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// FlakySearch finds origins with a test that sometimes errs. It takes every verdict
// as evidence, may test a vertex many times, and stops when it is sure enough.
// It is an [inquiry.Learner].
type FlakySearch struct{ f *flaky }

type flaky struct {
	*problem
	noise     Noise
	sightings []sighting
	tests     int
	skipped   []bool
	// model takes the rates as given, and learnt does not.
	model, learnt *rateModel
	// These are made when needed: belief anew after any verdict, and the rest
	// after a skip.
	belief   *belief
	evidence *evidence
	testable []bool // by node: what is worth testing
	edges    edges
}

// NewFlakySearch starts a search. Options.Known counts as evidence, not as certain.
// The ends are tested whenever that is informative, so Options.Verify has no
// effect; the strategy must be Auto.
func NewFlakySearch(graph *dag.Graph, options Options, noise Noise) (*FlakySearch, error) {
	noise, err := noise.withDefaults()
	if err != nil {
		return nil, err
	}
	p, err := newProblem(graph, options)
	if err != nil {
		return nil, err
	}
	if p.options.Strategy != Auto {
		return nil, fmt.Errorf("strategy %s needs a reliable test", p.options.Strategy)
	}
	ends := *p
	ends.known = nil
	if conflict := newKnowledge(&ends).conflict; conflict != nil {
		return nil, conflict
	}
	f := &flaky{problem: p, noise: noise, model: newRateModel(noise, options.Fix), learnt: newRateModel(Noise{}, options.Fix)}
	return &FlakySearch{f.restarted()}, nil
}

// restarted returns the same search with no verdict told.
func (f *flaky) restarted() *flaky {
	return &flaky{
		problem: f.problem, noise: f.noise, model: f.model, learnt: f.learnt,
		sightings: slices.Clone(f.known), skipped: slices.Clone(f.untestable),
	}
}

// Tell adds a verdict.
func (f *FlakySearch) Tell(question Question, verdict Verdict) error {
	seen, err := f.f.sight(Observation{Vertex: question.Vertex, Verdict: verdict}, false)
	if err == nil {
		f.f.tell(seen)
	}
	return err
}

func (f *flaky) tell(seen sighting) {
	f.sightings, f.tests, f.belief = append(f.sightings, seen), f.tests+1, nil
	switch {
	case seen.verdict == Skip:
		f.skipped[seen.vertex], f.evidence = true, nil
	case f.evidence != nil:
		f.evidence.add(f.NodeOf(seen.vertex), tallyOf(seen.verdict))
	}
}

// Needs reports true of any vertex that can be tested: every verdict helps.
func (f *FlakySearch) Needs(question Question) bool {
	vertex, ok := f.f.Graph.Index(question.Vertex)
	return ok && !f.f.skipped[vertex]
}

// Reset forgets every verdict that was told.
func (f *FlakySearch) Reset() { f.f = f.f.restarted() }

// Progress counts as decided the vertices that are all but ruled out as the
// origin being pursued.
func (f *FlakySearch) Progress() inquiry.Progress {
	b := f.f.believe()
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: f.f.tests, Decided: f.f.Len(), Total: f.f.Len()}
	switch {
	case f.f.learntNothing():
		progress.Status, progress.Remaining, progress.Decided = inquiry.Stopped, inquiry.Unbounded, 0
	case !b.done:
		progress.Status, progress.Remaining = inquiry.Stopped, inquiry.Unbounded
		progress.Decided -= credibleCount(b.focus.mass, f.f.noise.Confidence)
	}
	return progress
}

// learntNothing reports whether skips have ended a search with every node that was
// suspect at the start still suspect.
func (f *flaky) learntNothing() bool {
	b := f.believe()
	if len(f.edges.first) == 0 {
		return true
	}
	if !b.done || len(b.suspects) != 1 || len(b.suspects[0].nodes) == 1 {
		return false
	}
	nodes := b.suspects[0].nodes
	above := f.Upstream(append(f.endNodes(Bad), nodes...)...)
	return len(nodes) == len(f.Select(func(v node) bool { return above[v] && f.evidence.classOf[v] >= 0 }))
}

// credibleCount returns the fewest nodes that hold a share of the mass.
func credibleCount(mass []float64, share float64) int {
	count, left := 0, share*sum(mass)
	for _, part := range slices.Backward(slices.Sorted(slices.Values(mass))) {
		if left <= 0 {
			break
		}
		count, left = count+1, left-part
	}
	return count
}

// Ask proposes the tests that tell most of the origin least sure so far. One
// vertex may appear several times.
func (f *FlakySearch) Ask(n int, open []Question) []Question { return f.f.ask(n, f.f.nodesOf(open)) }

func (f *flaky) ask(n int, open []node) []Question {
	b := f.believe()
	if b.done || len(f.edges.first) == 0 {
		return nil
	}
	worlds := f.evidence.imagine(b.focus, rand.New(rand.NewPCG(f.options.Seed, uint64(f.tests))))
	worlds.lean = f.model.lean()
	prices := f.pricesAfter(f.sightings)
	whole := region{nodes: f.Select(func(node) bool { return true })}
	var questions []Question
	for taken := 0; len(questions) < n; {
		v := b.check
		if v == none || slices.Contains(open, v) {
			for ; taken < len(open); taken++ {
				worlds.take(open[taken])
			}
			gains := worlds.gains()
			v = whole.best(func(v node) bool { return f.testable[v] && gains[v] > leastGain },
				func(v node) float64 { return gains[v] / prices[v] })
		}
		if v == none && len(open) > 0 {
			break
		}
		if v == none { // no test tells of the place, but any tells of the rates
			v = f.leastTested(slices.Concat(f.edges.last, f.edges.first))
		}
		open, questions = append(open, v), append(questions, Question{f.Graph.Name(f.probe(v, f.skipped))})
	}
	return questions
}

// scope marks the nodes at which the search looks for origins.
func (f *flaky) scope() []bool {
	scope, cleared := f.Upstream(f.endNodes(Bad)...), f.Upstream(f.endNodes(Good)...)
	everywhere := f.options.Origins != 1 || len(f.endNodes(Bad)) == 0
	for v := range scope {
		scope[v] = (scope[v] || everywhere) && !cleared[v]
	}
	return scope
}

// worthTesting marks what can be tested in scope, and the good ends.
func (f *flaky) worthTesting() []bool {
	marks := f.scope()
	for _, end := range f.endNodes(Good) {
		marks[end] = true
	}
	for v := range marks {
		marks[v] = marks[v] && f.probe(node(v), f.skipped) >= 0
	}
	return marks
}

// gather arranges the verdicts for weighing. An origin with nothing testable
// downstream would never show, and is left out.
func (f *flaky) gather() {
	f.testable = f.worthTesting()
	possible := f.scope()
	for v, visible := range f.Upstream(append(f.Marked(f.testable), f.endNodes(Bad)...)...) {
		possible[v] = possible[v] && visible
	}
	f.evidence = newEvidence(f.problem, possible)
	for _, seen := range f.sightings {
		if seen.verdict != Skip {
			f.evidence.add(f.NodeOf(seen.vertex), tallyOf(seen.verdict))
		}
	}
	f.edges = f.findEdges()
}

// Plan gives the graph's measures. No number of flaky tests is sure to suffice,
// so the worst case is nil; the lower bound is that of a reliable test.
func (f *FlakySearch) Plan() Plan {
	p := *f.f.problem
	p.known, p.options.Verify = nil, false
	plan := (&Search{newSearch(newKnowledge(&p))}).Plan()
	plan.WorstCase, plan.Allowance = nil, 0
	return plan
}
