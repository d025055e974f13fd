package cpnet

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
)

// MaxRankedOutcomes is the most outcomes that a cyclic net may have to be ranked.
// It also bounds the nets in which ranking follows [Net.DecisiveTies].
const MaxRankedOutcomes = 1 << 20

// numbering gives each outcome of a net an index.
type numbering struct{ sizes, strides []int }

// numberOutcomes also returns how many there are. Past math.MaxInt, indexes overflow.
func numberOutcomes(all []*moves) (n numbering, count float64) {
	stride, count := 1, 1.0
	for _, m := range all {
		n.sizes, n.strides = append(n.sizes, m.size), append(n.strides, stride)
		stride, count = stride*m.size, count*float64(m.size)
	}
	return n, count
}

func (n numbering) index(outcome Outcome) (index int) {
	for attribute, value := range outcome {
		index += value * n.strides[attribute]
	}
	return index
}

func (n numbering) load(index int, into Outcome) Outcome {
	for attribute, size := range n.sizes {
		into[attribute], index = index%size, index/size
	}
	return into
}

// space is all the outcomes of a net, in components under its plain and its full moves.
type space struct{ plain, full *components }

// newSpace refuses a net that has too many outcomes, or one that is better than itself.
func (r *reasoner) newSpace() (*space, error) {
	numbers, count := numberOutcomes(r.full)
	if count > MaxRankedOutcomes {
		return nil, fmt.Errorf("the preferences for %s depend on each other in a cycle; such a net can be ranked if it has at most %d "+
			"outcomes, and this has %.0f", strings.Join(r.net.parentCycle(), " and "), MaxRankedOutcomes, count)
	}
	s := &space{plain: newComponents(r.plain, numbers, int(count))}
	if worse, better, found := s.plain.anyGainWithin(); found {
		return nil, fmt.Errorf("the net is inconsistent, so outcomes cannot be ranked: %s is preferred to %s, "+
			"and other preferences lead back again", r.net.Assignment(better), r.net.Assignment(worse))
	}
	if s.full = s.plain; r.decisive {
		s.full = newComponents(r.full, numbers, int(count))
	}
	return s, nil
}

// place says where an outcome stands. Outcomes are equal if their places are.
func (s *space) place(outcome Outcome) []float64 {
	index := s.full.index(outcome)
	full, plain := s.full.of[index], s.plain.of[index]
	if !s.full.circular[full] {
		return []float64{float64(s.full.height[full]), 0, float64(full), 0}
	}
	return []float64{float64(s.full.height[full]), float64(s.plain.height[plain]), float64(full), float64(plain)}
}

// standings compares outcomes that have different places.
func (s *space) standings(outcomes []Outcome, all bool) []Standing {
	standings := s.full.standings(outcomes, all)
	if s.plain == s.full {
		return standings
	}
	for i, more := range s.plain.standings(outcomes, all) {
		if all || standings[i].Above == nil {
			standings[i].Above = slices.Compact(slices.Sorted(slices.Values(append(standings[i].Above, more.Above...))))
			standings[i].Unsure = standings[i].Unsure || more.Unsure
		}
	}
	return standings
}

// components divides outcomes into the sets within which moves lead from each to each.
type components struct {
	numbering
	moves []*moves
	// of is by outcome. Members lists the outcomes, with those of component c from starts[c] on.
	of, members, starts []int32
	// By component: the longest chain of others above it, and whether a move within it is no tie.
	height   []int32
	circular []bool
	scratch  Outcome
}

// newComponents is Tarjan's algorithm, with stacks of its own.
func newComponents(all []*moves, numbers numbering, count int) *components {
	c := &components{
		numbering: numbers, moves: all, of: slices.Repeat([]int32{-1}, count), starts: []int32{0}, scratch: make(Outcome, len(all)),
	}
	type call struct{ index, number, pendingFrom int32 }
	var calls []call
	var open, pending []int32
	low, visited := make([]int32, count), int32(0)
	enter := func(index int32) {
		visited++
		low[index], open, calls = visited, append(open, index), append(calls, call{index, visited, int32(len(pending))})
		for next := range c.steps(index, c.scratch) {
			if c.of[next] < 0 {
				pending = append(pending, next)
			}
		}
	}
	for root := range int32(count) {
		if low[root] == 0 {
			enter(root)
		}
		for len(calls) > 0 {
			top := calls[len(calls)-1]
			if last := len(pending) - 1; last >= int(top.pendingFrom) {
				next := pending[last]
				if low[next] == 0 {
					enter(next) // and look at it again on the way back
					continue
				}
				if pending = pending[:last]; c.of[next] < 0 {
					low[top.index] = min(low[top.index], low[next])
				}
				continue
			}
			if calls = calls[:len(calls)-1]; low[top.index] == top.number {
				first := len(open) - 1
				for open[first] != top.index {
					first--
				}
				c.add(open[first:])
				open = open[:first]
			}
		}
	}
	return c
}

// add makes a component. All those above it have been made.
func (c *components) add(members []int32) {
	component, height, circular := int32(len(c.height)), int32(0), false
	for _, member := range members {
		c.of[member] = component
	}
	for _, member := range members {
		for next, gains := range c.steps(member, c.scratch) {
			if c.of[next] != component {
				height = max(height, c.height[c.of[next]]+1)
			} else if gains {
				circular = true
			}
		}
	}
	c.members = append(c.members, members...)
	c.starts, c.height, c.circular = append(c.starts, int32(len(c.members))), append(c.height, height), append(c.circular, circular)
}

// steps yields each outcome that is one move from another, and whether it is better.
func (c *components) steps(index int32, scratch Outcome) iter.Seq2[int32, bool] {
	return func(yield func(int32, bool) bool) {
		outcome := c.load(int(index), scratch)
		for attribute, m := range c.moves {
			cell := m.at(outcome) + outcome[attribute]
			for value := range m.up[cell].All() {
				if !yield(index+int32((value-outcome[attribute])*c.strides[attribute]), m.better[cell].Has(value)) {
					return
				}
			}
		}
	}
}

// anyGainWithin returns an improving flip that lies on a circle.
func (c *components) anyGainWithin() (worse, better Outcome, found bool) {
	worse = make(Outcome, len(c.moves))
	for _, index := range c.members {
		if !c.circular[c.of[index]] {
			continue
		}
		for next, gains := range c.steps(index, worse) {
			if gains && c.of[next] == c.of[index] {
				return worse, c.load(int(next), make(Outcome, len(worse))), true
			}
		}
	}
	return nil, nil, false
}

// above yields the components that are one move from one, some of them repeatedly.
func (c *components) above(component int) iter.Seq[int] {
	return func(yield func(int) bool) {
		scratch := make(Outcome, len(c.moves))
		for _, member := range c.members[c.starts[component]:c.starts[component+1]] {
			for next := range c.steps(member, scratch) {
				if other := int(c.of[next]); other != component && !yield(other) {
					return
				}
			}
		}
	}
}

// standings finds, for each outcome, others in the components above its own.
func (c *components) standings(outcomes []Outcome, all bool) []Standing {
	var nodes []int
	sharing := map[int][]int{} // by component: the positions in it
	for position, outcome := range outcomes {
		node := int(c.of[c.index(outcome)])
		if sharing[node] = append(sharing[node], position); len(sharing[node]) == 1 {
			nodes = append(nodes, node)
		}
	}
	steps := standingSteps
	if !all {
		steps = math.MaxInt / 2 // one pass over the space settles every outcome
	}
	standings := make([]Standing, len(outcomes))
	for i, found := range climb(c.above, nodes, all, steps) {
		standing := Standing{Unsure: found.Unsure}
		for _, above := range found.Above {
			standing.Above = append(standing.Above, sharing[nodes[above]]...)
		}
		if !all && standing.Above != nil {
			standing.Above = standing.Above[:1]
		}
		for _, position := range sharing[nodes[i]] {
			standings[position] = Standing{Above: slices.Clone(standing.Above), Unsure: standing.Unsure}
		}
	}
	return standings
}
