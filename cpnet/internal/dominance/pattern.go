package dominance

import (
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
)

// pattern solves the problem exactly on a few attributes. Where one of them has
// a parent outside the pattern, it may flip as any value of that parent allows,
// so an outcome that cannot reach the goal here cannot at all.
type pattern struct {
	attributes, strides []int
	distance            []uint8
}

// unreached is the distance of an outcome from which no flips lead to the goal.
const unreached = 255

func (pt *pattern) index(outcome []int) (index int) {
	for i, attribute := range pt.attributes {
		index += outcome[attribute] * pt.strides[i]
	}
	return index
}

// buildPatterns gives each attribute that must move a pattern of itself and its
// nearest ancestors.
func (p *pruner) buildPatterns(start []int) {
	if !p.acyclic {
		return
	}
	movable, _ := p.movable(start)
	var chosen []set
	for attribute := range (movable & p.differences(start)).All() {
		var members set
		size := 1
		for queue := []int{attribute}; len(queue) > 0; queue = queue[1:] {
			if t := p.tables[queue[0]]; movable.Has(queue[0]) && !members.Has(queue[0]) && size*t.Size <= patternSize {
				members, size, queue = members.With(queue[0]), size*t.Size, append(queue, t.Parents...)
			}
		}
		chosen = append(chosen, members)
	}
	for i, members := range chosen {
		covered := slices.ContainsFunc(chosen, func(other set) bool { return other != members && members&^other == 0 })
		if !covered && !slices.Contains(chosen[:i], members) {
			p.patterns = append(p.patterns, p.solve(members, movable))
		}
	}
}

// solve searches back from the goal over the members alone.
func (p *pruner) solve(members, movable set) pattern {
	pt, size := pattern{attributes: slices.Collect(members.All())}, 1
	var worse [][]set // by member, like Moves.Up
	for _, attribute := range pt.attributes {
		pt.strides, size = append(pt.strides, size), size*p.tables[attribute].Size
		worse = append(worse, p.relaxed(attribute, movable&^members))
	}
	pt.distance = slices.Repeat([]uint8{unreached}, size)
	outcome := slices.Clone(p.goal)
	pt.distance[pt.index(outcome)] = 0
	for queue := []int{pt.index(outcome)}; len(queue) > 0; queue = queue[1:] {
		for i, attribute := range pt.attributes {
			outcome[attribute] = queue[0] / pt.strides[i] % p.tables[attribute].Size
		}
		for i, attribute := range pt.attributes {
			for value := range worse[i][p.tables[attribute].At(outcome)+outcome[attribute]].All() {
				if next := queue[0] + (value-outcome[attribute])*pt.strides[i]; pt.distance[next] == unreached {
					pt.distance[next] = min(pt.distance[queue[0]]+1, unreached-1)
					queue = append(queue, next)
				}
			}
		}
	}
	return pt
}

// relaxed returns, by row and value, the values that are no better for some values
// of the free parents. It fills the rows in which those are at the goal.
func (p *pruner) relaxed(attribute int, free set) []set {
	t := p.tables[attribute]
	worse := make([]set, len(t.Up))
	context, merged := make([]int, len(p.goal)), slices.Clone(p.goal)
	size := func(parent int) int { return p.tables[parent].Size }
	for more := true; more; more = cpt.Advance(context, t.Parents, size) {
		for _, parent := range t.Parents {
			if !free.Has(parent) {
				merged[parent] = context[parent]
			}
		}
		for value, above := range t.Up[t.At(context):][:t.Size] {
			for better := range above.All() {
				worse[t.At(merged)+better] |= 1 << value
			}
		}
	}
	return worse
}
