package deduce

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

// OpenRegion is where a search still has work: the undecided nodes, and the
// failures whose origin is not known.
type OpenRegion struct {
	poset.Region
	// Testable marks the nodes for which [Knowledge.CanTest] holds.
	Testable []bool
	// Failures holds the bad nodes with undecided ancestors and no bad one. An
	// origin lies at or above each.
	Failures []node
	// Proven holds the origins so far. They are outside the region, and numbered globally.
	Proven []node
}

// Open returns the region that is still open.
func (k *Knowledge) Open() *OpenRegion {
	r := &OpenRegion{}
	var nodes []node
	for v := range node(k.Len()) {
		switch {
		case k.Labels[v] == problem.Undecided:
			nodes = append(nodes, v)
		case k.IsOrigin(v):
			r.Proven = append(r.Proven, v)
		case k.FirstBad(v):
			r.Failures = append(r.Failures, node(len(nodes)))
			nodes = append(nodes, v)
		}
	}
	r.Region, r.Testable = k.Restrict(nodes), make([]bool, len(nodes))
	for i, v := range nodes {
		r.Testable[i] = k.CanTest(v)
	}
	return r
}

// Chains returns a minimum cover of the testable nodes, and a partition of them
// that is cheap to search. Both are numbered globally.
func (r *OpenRegion) Chains() (poset.Cover, [][]node) {
	cover := r.MinimumCover(r.Testable)
	global := func(chains [][]node) [][]node {
		renumbered := make([][]node, len(chains))
		for i, chain := range chains {
			renumbered[i] = r.Global(chain)
		}
		return renumbered
	}
	return poset.Cover{Chains: global(cover.Chains), Antichain: r.Global(cover.Antichain)}, global(r.CheapChains(r.Testable, cover))
}

// Exhausted returns the failures above which nothing is left to test.
func (r *OpenRegion) Exhausted() []node {
	if len(r.Failures) == 0 {
		return nil
	}
	below := r.Downstream(r.Marked(r.Testable)...)
	return slices.DeleteFunc(slices.Clone(r.Failures), func(failure node) bool { return below[failure] })
}

// CertificateSize counts the testable nodes that any method must test to prove a
// cut: the bad ones with no such node upstream, and the good ones with none
// downstream.
func (r *OpenRegion) CertificateSize(isBad []bool) int {
	var belowBad, aboveGood []node
	for _, v := range r.Marked(r.Testable) {
		if isBad[v] {
			belowBad = append(belowBad, r.Children(v)...)
		} else {
			aboveGood = append(aboveGood, r.Parents(v)...)
		}
	}
	impliedBad, impliedGood := r.Downstream(belowBad...), r.Upstream(aboveGood...)
	return len(r.Select(func(v node) bool { return r.Testable[v] && !impliedBad[v] && !impliedGood[v] }))
}
