package exact

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/sampling"
	"github.com/sonde/sonde/cut/internal/versionspace"
	"github.com/sonde/sonde/internal/poset"
)

// guidedTest returns the test that best halves the guiding priors, if a tree that ignores
// them could still finish within the promise after either verdict. Otherwise it moves
// towards the tree's own test. So the promise does not depend on the priors.
func (s *Search) guidedTest(now *state) node {
	if !s.Guided || len(now.Failures) != 1 {
		return s.tree.test
	}
	suspects, left := now.suspects(), s.limit-s.tests-now.checks()-1
	likely, plain := poset.Pick(s.Likely, suspects.Nodes), poset.Pick(s.Prior, suspects.Nodes)
	likelySum, plainSum := sampling.Sum(likely), sampling.Sum(plain)
	failure, everyNode := suspects.Nodes[suspects.Len()-1], suspects.Select(func(node) bool { return true })
	fits := func(r poset.Region) bool {
		tree := s.treeFor(r)
		return tree != nil && tree.depth <= left
	}
	tried, mixed := []node{none}, make([]float64, len(likely))
	for _, even := range evenShares {
		for i := range mixed {
			mixed[i] = (1-even)*likely[i]/likelySum + even*plain[i]/plainSum
		}
		v := versionspace.SingleFaultByWeight(suspects, everyNode, mixed).CheapestSplit(func(v node) bool { return v != failure }, s.Cost)
		if slices.Contains(tried, v) {
			continue
		}
		if passed, failed := split(suspects, v); v == s.tree.test || fits(passed) && fits(failed) {
			return v
		}
		tried = append(tried, v)
	}
	return s.tree.test
}
