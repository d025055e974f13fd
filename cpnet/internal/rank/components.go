package rank

import (
	"iter"
	"math"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/dominance"
)

// components divides outcomes into the sets within which moves lead from each to each.
type components struct {
	numbering
	moves []*dominance.Moves
	// of is by outcome. Members lists the outcomes, with those of component c from starts[c] on.
	of, members, starts []int32
	// By component: the longest chain of others above it, and whether a move within it is no tie.
	height   []int32
	circular []bool
	scratch  []int
}

// newComponents is Tarjan's algorithm, with stacks of its own.
func newComponents(all []*dominance.Moves, numbers numbering, count int) *components {
	c := &components{
		numbering: numbers, moves: all, of: slices.Repeat([]int32{-1}, count), starts: []int32{0}, scratch: make([]int, len(all)),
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
func (c *components) steps(index int32, scratch []int) iter.Seq2[int32, bool] {
	return func(yield func(int32, bool) bool) {
		outcome := c.load(int(index), scratch)
		for attribute, m := range c.moves {
			cell := m.At(outcome) + outcome[attribute]
			for value := range m.Up[cell].All() {
				if !yield(index+int32((value-outcome[attribute])*c.strides[attribute]), m.Better[cell].Has(value)) {
					return
				}
			}
		}
	}
}

// anyGainWithin returns an improving flip that lies on a circle.
func (c *components) anyGainWithin() (worse, better []int, found bool) {
	worse = make([]int, len(c.moves))
	for _, index := range c.members {
		if !c.circular[c.of[index]] {
			continue
		}
		for next, gains := range c.steps(index, worse) {
			if gains && c.of[next] == c.of[index] {
				return worse, c.load(int(next), make([]int, len(worse))), true
			}
		}
	}
	return nil, nil, false
}

// above yields the components that are one move from one, some of them repeatedly.
func (c *components) above(component int) iter.Seq[int] {
	return func(yield func(int) bool) {
		scratch := make([]int, len(c.moves))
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
func (c *components) standings(outcomes [][]int, all bool) []Standing {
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
		shared := Standing{Unsure: found.Unsure}
		for _, above := range found.Above {
			shared.Above = append(shared.Above, sharing[nodes[above]]...)
		}
		if !all && shared.Above != nil {
			shared.Above = shared.Above[:1]
		}
		for _, position := range sharing[nodes[i]] {
			standings[position] = Standing{Above: slices.Clone(shared.Above), Unsure: shared.Unsure}
		}
	}
	return standings
}
