package exact

import (
	"math/bits"

	"github.com/sonde/sonde/internal/poset"
)

// promise is the worst case that a search is held to, and the means of keeping it.
type promise struct {
	// limit is the bound on tests in force. A skip, or a fact that leaves the
	// tree, replaces it; announced stays as it was given.
	limit, announced int
	// The chains hold every node that may still be tested.
	chainOf    []int32
	chainCount int
	// tree, if set, is followed instead of a strategy.
	tree *decisionTree
}

// partition puts the testable nodes on chains, and returns a minimum cover of them.
func (s *Search) partition() poset.Cover {
	cover, chains := s.Open().Chains()
	s.chainOf, s.chainCount = make([]int32, s.Len()), len(chains)
	for i, chain := range chains {
		for _, v := range chain {
			s.chainOf[v] = int32(i)
		}
	}
	return cover
}

// chainSum returns the tests that finishing by chains takes at worst, where
// relevant marks the nodes of a region that may still need one.
func (s *Search) chainSum(r poset.Region, relevant []bool) int {
	lengths := make([]uint, s.chainCount)
	for v, global := range r.Nodes {
		if relevant[v] {
			lengths[s.chainOf[global]]++
		}
	}
	sum := 0
	for _, length := range lengths {
		sum += bits.Len(length)
	}
	return sum
}

// allowance returns how many tests a strategy may add to the chain sum.
func (s *Search) allowance(now *state) int {
	halvings := bits.Len(uint(now.relevantCount))
	published := max(0, len(s.cover.Chains)*halvings-now.chainSum)
	switch s.strategy {
	case Chains:
		return 0
	case Edges:
		return published
	}
	room := float64(s.Jobs - 1)
	if s.Weighted() {
		room += roomForWeights
	}
	if s.skips > 0 {
		room += roomForSkips
	}
	return min(published, halvings) + int(room*float64(halvings)) + s.roomForPriors(now)
}

// roomForPriors is less among few suspects, so that priors never double a binary search.
func (s *Search) roomForPriors(now *state) int {
	if !s.Guided {
		return 0
	}
	return min(roomForPriors, max(0, bits.Len(uint(now.relevantCount))-2))
}

// renew promises a worst case from what is known now.
func (s *Search) renew() {
	now := s.state()
	s.tree = nil
	most := min(now.relevantCount, now.chainSum+s.allowance(now))
	if tree := s.buildTree(now); tree != nil && tree.depth <= most {
		s.tree, most = tree, min(most, tree.depth+s.roomForPriors(now))
	}
	s.limit = s.tests + now.checks() + most
}

// leaveTree follows a verdict that the tree did not ask for. The room for priors that is spent stays so.
func (s *Search) leaveTree() {
	promised := s.limit
	if s.renew(); s.tree != nil {
		s.limit = min(s.limit, max(promised, s.tests+s.state().checks()+s.tree.depth))
	}
}
