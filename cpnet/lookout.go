package cpnet

import (
	"iter"
	"slices"
)

// lookout climbs a graph without cycles, from listed nodes to other listed ones.
type lookout struct {
	above func(node int) iter.Seq[int]
	// marks holds, by node, the position of a listed one that is at or above it, or barren.
	marks map[int]int32
	steps int // left
}

const (
	barren = -1 // nothing listed is above
	tooFar = -2 // the steps ran out
)

// climb returns the standings of distinct nodes, which are listed best first.
func climb(above func(node int) iter.Seq[int], listed []int, all bool, steps int) []Standing {
	c, standings := &lookout{above, make(map[int]int32, len(listed)), steps}, make([]Standing, len(listed))
	for position, node := range listed {
		c.marks[node] = int32(position)
	}
	for position, node := range listed {
		if c.steps += stepsEach; all {
			standings[position] = c.nearestAbove(node)
		} else if above := c.anyAbove(node); above >= 0 {
			standings[position].Above = []int{int(above)}
		} else {
			standings[position].Unsure = above == tooFar
		}
	}
	return standings
}

// anyAbove returns a listed node above one, or barren or tooFar. It marks each
// node on its way, so later climbs soon meet an answer.
func (c *lookout) anyAbove(node int) int32 {
	for next := range c.above(node) {
		c.steps--
		above, known := c.marks[next]
		if !known {
			if c.steps < 0 {
				return tooFar
			}
			if above = c.anyAbove(next); above != tooFar {
				c.marks[next] = above
			}
		}
		if above != barren {
			return above
		}
	}
	return barren
}

// nearestAbove returns the listed nodes that can be reached from one without
// passing another. It spends about a hundredth of the steps left.
func (c *lookout) nearestAbove(node int) (standing Standing) {
	floor, seen := c.steps-max(stepsEach, c.steps/100), map[int]bool{}
	var rise func(node int)
	rise = func(node int) {
		for next := range c.above(node) {
			c.steps--
			switch position, listed := c.marks[next]; {
			case c.steps < floor-stepsPastFloor:
				standing.Unsure = true
				return
			case seen[next]:
			case listed:
				seen[next], standing.Above = true, append(standing.Above, int(position))
			case c.steps < floor:
				standing.Unsure = true
			default:
				seen[next] = true
				rise(next)
			}
		}
	}
	rise(node)
	return standing
}

// firstOfTies returns the outcome that stands for all those that plain ties join
// to one. Such a tie changes no other attribute's row.
func firstOfTies(plain []*moves, outcome Outcome) Outcome {
	first := slices.Clone(outcome)
	for attribute, m := range plain {
		if m.hasTies {
			first[attribute] = m.tied[m.at(outcome)+outcome[attribute]].First()
		}
	}
	return first
}

// improvements is the graph of an acyclic net's outcomes that are the first of their ties.
type improvements struct {
	numbering
	moves []*moves
	// tiedChildren holds, by attribute, those that depend on it and have ties.
	tiedChildren [][]int
}

func newImprovements(plain []*moves, numbers numbering) *improvements {
	g := &improvements{numbers, plain, make([][]int, len(plain))}
	for attribute, m := range plain {
		for _, parent := range m.parents {
			if m.hasTies {
				g.tiedChildren[parent] = append(g.tiedChildren[parent], attribute)
			}
		}
	}
	return g
}

// above yields the outcomes to which ties, and then one improving flip, lead.
func (g *improvements) above(index int) iter.Seq[int] {
	return func(yield func(int) bool) {
		both := make(Outcome, 2*len(g.moves))
		from, to := g.load(index, both[:len(g.moves)]), both[len(g.moves):]
		copy(to, from)
		for attribute, m := range g.moves {
			at := m.at(from)
			for value := range m.better[at+from[attribute]].All() {
				if to[attribute] = value; m.tied[at+value].First() != value {
					continue
				}
				if !g.spread(g.tiedChildren[attribute], from, to, index+(value-from[attribute])*g.strides[attribute], yield) {
					return
				}
			}
			to[attribute] = from[attribute]
		}
	}
}

// spread yields an outcome for each value that the children could take, by a tie,
// before their parent's flip: after it, those may be tied no more.
func (g *improvements) spread(children []int, from, to Outcome, index int, yield func(int) bool) bool {
	if len(children) == 0 {
		return yield(index)
	}
	child, m := children[0], g.moves[children[0]]
	var firsts set
	for value := range m.tied[m.at(from)+from[child]].All() {
		firsts = firsts.With(m.tied[m.at(to)+value].First())
	}
	for value := range firsts.All() {
		if !g.spread(children[1:], from, to, index+(value-from[child])*g.strides[child], yield) {
			return false
		}
	}
	return true
}
