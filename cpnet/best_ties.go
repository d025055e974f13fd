package cpnet

import (
	"cmp"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
)

// This file keeps a tie from hiding an allowed outcome that beats the one found.

func (n *Net) statesTies() bool {
	return slices.ContainsFunc(n.Statements(), func(s Statement) bool {
		return slices.ContainsFunc(s.Order, func(tier []string) bool { return len(tier) > 1 })
	})
}

// bestFirst orders an attribute's values in the present outcome, through ties too.
func (s *bestSweep) bestFirst(attribute int) []int {
	if s.reasoner == nil {
		return s.net.rankingIn(s.outcome, attribute).BestFirst()
	}
	m := s.reasoner.Full[attribute]
	row := m.At(s.outcome)
	values := cpt.Ranking(m.Better[row:][:m.Size]).BestFirst()
	slices.SortStableFunc(values, func(a, b int) int { return cmp.Compare(m.Depth[row+a], m.Depth[row+b]) })
	return values
}

// losses says, for the attributes from a depth on, how far each value is from the best.
func (s *bestSweep) losses(depth int) (losses []uint8) {
	for _, attribute := range s.order[depth:] {
		m := s.reasoner.Full[attribute]
		losses = append(losses, m.Depth[m.At(s.outcome)+s.outcome[attribute]])
	}
	return losses
}

// tryEquals goes over to one of some other values for the attribute at a depth, if that
// is as near the best and lets later attributes have better ones.
func (s *bestSweep) tryEquals(depth int, others []int) {
	attribute := s.order[depth]
	if s.reasoner == nil || !s.net.restricts(attribute) {
		return
	}
	m := s.reasoner.Full[attribute]
	best, least := slices.Clone(s.outcome), s.losses(depth)
	for _, value := range others {
		if m.Depth[m.At(best)+value] != least[0] || !slices.ContainsFunc(least[1:], func(loss uint8) bool { return loss > 0 }) {
			break
		}
		for _, later := range s.order[depth:] {
			s.outcome[later] = unset
		}
		if s.outcome[attribute] = value; s.allowed(depth+1) && slices.Compare(s.losses(depth), least) < 0 {
			best, least = slices.Clone(s.outcome), s.losses(depth)
		}
	}
	copy(s.outcome, best)
}

// restricts reports whether an attribute is part of a forbidden combination.
func (n *Net) restricts(attribute int) bool {
	return slices.ContainsFunc(n.constraints.Forbidden, func(combination Assignment) bool {
		return slices.ContainsFunc(combination, func(s Setting) bool { return s.Attribute == n.attributes[attribute].Name })
	})
}
