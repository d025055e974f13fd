package cpnet

import (
	"cmp"
	"slices"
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
		return s.net.rankingIn(s.outcome, attribute).bestFirst()
	}
	m := s.reasoner.full[attribute]
	row := m.at(s.outcome)
	values := ranking(m.better[row:][:m.size]).bestFirst()
	slices.SortStableFunc(values, func(a, b int) int { return cmp.Compare(m.depth[row+a], m.depth[row+b]) })
	return values
}

// losses says, for the attributes from a depth on, how far each value is from the best.
func (s *bestSweep) losses(depth int) (losses []uint8) {
	for _, attribute := range s.order[depth:] {
		m := s.reasoner.full[attribute]
		losses = append(losses, m.depth[m.at(s.outcome)+s.outcome[attribute]])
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
	m := s.reasoner.full[attribute]
	best, least := slices.Clone(s.outcome), s.losses(depth)
	for _, value := range others {
		if m.depth[m.at(best)+value] != least[0] || !slices.ContainsFunc(least[1:], func(loss uint8) bool { return loss > 0 }) {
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

// maxClimbed bounds the outcomes of a net in which [Net.Best] follows decisive ties.
const maxClimbed = 1 << 16

// unbeatenFrom climbs from an allowed outcome, through decisive ties too, to one that no
// other with its fixed values beats. In a large net, it stays.
func (r *reasoner) unbeatenFrom(start Outcome, fixed set) Outcome {
	if _, count := numberOutcomes(r.full); count > maxClimbed {
		return start
	}
	s, err := r.space()
	if err != nil {
		return start
	}
	rivals, scratch := []Outcome{start}, make(Outcome, len(start))
	for index := range s.full.of {
		same := !r.net.Forbids(s.full.load(index, scratch)) && !slices.Equal(scratch, start)
		for attribute := range fixed.All() {
			same = same && scratch[attribute] == start[attribute]
		}
		if same {
			rivals = append(rivals, slices.Clone(scratch))
		}
	}
	at, standings := 0, s.standings(rivals, false)
	for standings[at].Above != nil {
		at = standings[at].Above[0]
	}
	return rivals[at]
}
