package exact

import "math/bits"

// budget admits the tests of one round that keep the promise.
type budget struct {
	slack  int
	chains [][]node // the relevant nodes of each chain
	busy   []bool   // by chain: a test that lowers its cost is under way
	place  []int32  // by node: its place among those of its chain, from 1; 0 bars it
	search *Search
}

func (s *Search) newBudget(now *state) *budget {
	b := &budget{
		slack:  s.limit - s.tests - now.checks() - now.chainSum,
		chains: make([][]node, s.chainCount), busy: make([]bool, s.chainCount),
		place: make([]int32, s.Len()), search: s,
	}
	if s.tests+now.checks()+now.relevantCount <= s.limit {
		b.slack = now.relevantCount // there is room to test everything
	}
	for v, global := range now.Nodes {
		if now.relevant[v] {
			chain := &b.chains[s.chainOf[global]]
			*chain = append(*chain, global)
			b.place[global] = int32(len(*chain))
		}
	}
	return b
}

// safe reports whether either verdict on v lowers the chain sum.
func (b *budget) safe(v node) bool {
	chain := b.search.chainOf[v]
	length, place := len(b.chains[chain]), int(b.place[v])
	return !b.busy[chain] && bits.Len(uint(max(place-1, length-place))) < bits.Len(uint(length))
}

func (b *budget) allows(v node) bool { return b.place[v] > 0 && (b.slack > 0 || b.safe(v)) }

func (b *budget) take(v node) {
	switch {
	case b.place[v] == 0:
		return
	case b.safe(v):
		b.busy[b.search.chainOf[v]] = true
	default:
		b.slack--
	}
	b.place[v] = 0
}

// midpoint returns the middle of the longest chain that is not being tested,
// or none. It is always safe.
func (b *budget) midpoint() node {
	var longest []node
	for chain, nodes := range b.chains {
		if len(nodes) > len(longest) && !b.busy[chain] && b.place[nodes[len(nodes)/2]] > 0 {
			longest = nodes
		}
	}
	if longest == nil {
		return none
	}
	return longest[len(longest)/2]
}
