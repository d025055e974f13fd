package cut

import (
	"math/bits"
	"slices"
)

// This file keeps the promised worst case. Binary searches on the chains can
// always finish a search, at a cost that is easy to count: the reserve. Any
// test may be asked while the promise leaves more than the reserve; after that,
// only a test that lowers the reserve whatever its verdict.

// reserve returns the tests that finishing by chains takes at worst, where
// relevant marks the nodes of the field that may still need one.
func (s *search) reserve(f *field, relevant []bool) int {
	lengths := make([]uint, s.chainCount)
	for v, global := range f.nodes {
		if relevant[v] {
			lengths[s.chainOf[global]]++
		}
	}
	reserve := 0
	for _, length := range lengths {
		reserve += bits.Len(length)
	}
	return reserve
}

// allowance returns how many tests a strategy may add to the reserve.
func (s *search) allowance(a *aim) int {
	halvings := bits.Len(uint(a.relevantCount))
	published := max(0, len(s.cover.Chains)*halvings-a.reserve)
	switch s.options.Strategy {
	case Chains:
		return 0
	case Edges:
		return published
	}
	// Parallel tests, cheap tests and steps away from a skip all trade the
	// number of tests for something else, so they need room beyond the bound.
	extra := (s.options.Jobs - 1) * halvings
	if len(s.options.Weights) > 0 {
		extra += 2 * halvings
	}
	if s.skips > 0 {
		extra += halvings / 2
	}
	return min(published, halvings) + extra
}

// renew promises a worst case from what is known now.
func (s *search) renew() {
	a := s.aim()
	s.script = nil
	most := min(a.relevantCount, a.reserve+s.allowance(a))
	if script := s.writeScript(a); script != nil && script.depth <= most {
		s.script, most = script, script.depth
	}
	s.promise = s.tests + len(a.unverified) + most
}

// guard admits the tests of one round that keep the promise.
type guard struct {
	slack  int
	chains [][]node // the relevant nodes of each chain
	busy   []bool   // by chain: a test that lowers its reserve is under way
	place  []int32  // by node: its place among those of its chain, from 1; 0 bars it
	search *search
}

func (s *search) newGuard(a *aim) *guard {
	g := &guard{
		slack:  s.promise - s.tests - len(a.unverified) - a.reserve,
		chains: make([][]node, s.chainCount), busy: make([]bool, s.chainCount),
		place: make([]int32, s.Len()), search: s,
	}
	if s.tests+len(a.unverified)+a.relevantCount <= s.promise {
		g.slack = a.relevantCount // there is room to test everything
	}
	for v, global := range a.nodes {
		if a.relevant[v] {
			chain := &g.chains[s.chainOf[global]]
			*chain = append(*chain, global)
			g.place[global] = int32(len(*chain))
		}
	}
	return g
}

// safe reports whether either verdict on v lowers the reserve.
func (g *guard) safe(v node) bool {
	chain := g.search.chainOf[v]
	length, place := len(g.chains[chain]), int(g.place[v])
	return !g.busy[chain] && bits.Len(uint(max(place-1, length-place))) < bits.Len(uint(length))
}

func (g *guard) allows(v node) bool { return g.place[v] > 0 && (g.slack > 0 || g.safe(v)) }

func (g *guard) take(v node) {
	switch {
	case g.place[v] == 0:
		return
	case g.safe(v):
		g.busy[g.search.chainOf[v]] = true
	default:
		g.slack--
	}
	g.place[v] = 0
}

// midpoint returns the middle of the longest chain that is not being tested,
// or none. It is always safe.
func (g *guard) midpoint() node {
	var longest []node
	for chain, nodes := range g.chains {
		if len(nodes) > len(longest) && !g.busy[chain] && g.place[nodes[len(nodes)/2]] > 0 {
			longest = nodes
		}
	}
	if longest == nil {
		return none
	}
	return longest[len(longest)/2]
}

// script is a whole search for one origin, worked out beforehand. Its depth is
// the exact worst case, which on a wide graph is far below the reserve.
type script struct {
	test           node // none once the origin is proven
	depth          int
	passed, failed *script
}

// scriptWork bounds the nodes and edges that writing a script may visit.
const scriptWork = 6_000_000

// writeScript returns the script for the search as it stands, or nil if the
// search is of another kind or too large.
func (s *search) writeScript(a *aim) *script {
	if s.options.Strategy != Auto || s.options.Origins != 1 || s.options.Jobs > 1 || s.skips > 0 ||
		len(a.leads) != 1 || !a.narrowed {
		return nil
	}
	above := a.within(a.Marked(a.Upstream(a.leads[0])))
	if above.Size()*bits.Len(uint(above.Len())) > scriptWork {
		return nil
	}
	type task struct {
		suspects region // the last is known to be bad
		step     *script
	}
	root := &script{test: none}
	var written []*script
	for work, tasks := 0, []task{{above, root}}; len(tasks) > 0; {
		r, step := tasks[len(tasks)-1].suspects, tasks[len(tasks)-1].step
		tasks = tasks[:len(tasks)-1]
		if r.Len() == 1 {
			continue
		}
		if work += r.Size(); work > scriptWork {
			return nil
		}
		lead := r.nodes[r.Len()-1]
		everyNode := r.Select(func(node) bool { return true })
		step.test = singleFault(r, everyNode, s.prior).cheapestSplit(func(v node) bool { return v != lead }, s.cost)
		if step.test == none { // the prior leaves no world to the others
			step.test = r.nodes[r.Len()-2]
		}
		step.passed, step.failed = &script{test: none}, &script{test: none}
		upstream := r.Upstream(r.local(step.test))
		tasks = append(tasks,
			task{r.within(r.Marked(upstream)), step.failed},
			task{r.within(r.Select(func(v node) bool { return !upstream[v] })), step.passed})
		written = append(written, step)
	}
	for _, step := range slices.Backward(written) {
		step.depth = 1 + max(step.passed.depth, step.failed.depth)
	}
	return root
}
