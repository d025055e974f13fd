package cut

import (
	"math/bits"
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
