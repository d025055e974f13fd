package cut

import (
	"math/bits"
	"slices"

	"github.com/sonde/sonde/internal/poset"
)

// Plan says what a search will cost, before any test.
type Plan struct {
	Vertices int `json:"vertices"`
	Edges    int `json:"edges"`
	// Components counts each loop as one vertex.
	Components int `json:"components"`
	// ToTest counts the components that the options leave undecided and
	// testable. Width is the most undecided ones of which none reaches another.
	ToTest int `json:"to_test"`
	Width  int `json:"width"`
	// LowerBound is what some cut costs any method.
	LowerBound int `json:"lower_bound"`
	// WorstCase is a promise: no cut makes this search take more tests, unless
	// some are skipped. It is nil where none can be given.
	WorstCase *int `json:"worst_case"`
	// ChainSum is the worst case of binary searches on the chains, Allowance
	// what the promise adds to it, and Checks the tests that verify the ends.
	ChainSum  int `json:"chain_sum"`
	Allowance int `json:"allowance"`
	Checks    int `json:"checks"`
}

// Plan returns the search's cost as it stood before the first fact.
func (s *Search) Plan() Plan {
	start := s.s
	if start.tests > 0 {
		start = start.restarted()
	}
	a := start.aim()
	return Plan{
		Vertices: start.Graph.Len(), Edges: start.Graph.EdgeCount(), Components: start.Len(),
		ToTest: len(a.Marked(a.testable)), Width: len(start.fullCover().Chains),
		LowerBound: start.lowerBound(a), WorstCase: new(start.announced),
		ChainSum: a.reserve, Allowance: max(0, start.announced-len(a.unverified)-a.reserve), Checks: len(a.unverified),
	}
}

// fullCover returns a minimum cover of all that the options leave undecided,
// testable or not.
func (s *search) fullCover() poset.Cover {
	if !slices.Contains(s.untestable, true) {
		return s.cover
	}
	start := newKnowledge(s.problem)
	undecidedNodes := make([]bool, s.Len())
	for v, mark := range start.labels {
		undecidedNodes[v] = mark == undecided
	}
	return s.MinimumCover(undecidedNodes)
}

// Cover returns a minimum path cover of the undecided vertices, as disjoint chains,
// and an antichain of the same size that proves it minimal. A loop appears as
// its first member.
func (s *Search) Cover() (chains [][]string, antichain []string) {
	names := func(nodes []node) []string {
		first := make([]string, len(nodes))
		for i, v := range nodes {
			first[i] = s.s.Names(v)[0]
		}
		return first
	}
	cover := s.s.fullCover()
	chains = make([][]string, len(cover.Chains))
	for i, chain := range cover.Chains {
		chains[i] = names(chain)
	}
	return chains, names(cover.Antichain)
}

func (s *search) lowerBound(a *aim) int {
	if a.relevantCount == 0 {
		return 0
	}
	if s.options.Origins == 0 {
		// There are more cuts than nodes, and a test at best halves them.
		counting := bits.Len(uint(a.relevantCount))
		antichain := make([]node, len(s.cover.Antichain))
		for i, v := range s.cover.Antichain {
			antichain[i] = a.local(v)
		}
		return max(counting, a.certificate(a.Downstream(slices.Concat(antichain, a.leads)...)))
	}
	if len(a.leads) == 0 {
		// If nothing more is bad, each last node has to be tested to show it.
		return a.certificate(make([]bool, a.Len()))
	}
	// Any of the testable nodes that explain every lead may be the only origin.
	if trails := a.trails(a.leads); len(trails) == 1 {
		return bits.Len(uint(max(0, len(slices.DeleteFunc(trails[0].suspects, func(v node) bool {
			return !a.testable[v] && v != a.leads[0]
		}))-1)))
	}
	return 0
}

// certificate counts the testable nodes that any method must test to prove a
// cut: the bad ones with no such node upstream, and the good ones with none
// downstream.
func (f *field) certificate(isBad []bool) int {
	var belowBad, aboveGood []node
	for _, v := range f.Marked(f.testable) {
		if isBad[v] {
			belowBad = append(belowBad, f.Children(v)...)
		} else {
			aboveGood = append(aboveGood, f.Parents(v)...)
		}
	}
	impliedBad, impliedGood := f.Downstream(belowBad...), f.Upstream(aboveGood...)
	return len(f.Select(func(v node) bool { return f.testable[v] && !impliedBad[v] && !impliedGood[v] }))
}
