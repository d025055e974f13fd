package rank

import "iter"

// climber climbs a graph without cycles, from listed nodes to other listed ones.
type climber struct {
	above func(node int) iter.Seq[int]
	// marks holds, by node, the position of a listed one that is at or above it, or noneAbove.
	marks map[int]int32
	steps int // left
}

const (
	noneAbove = -1 // nothing listed is above
	tooFar    = -2 // the steps ran out
)

// climb returns the standings of distinct nodes, which are listed best first.
func climb(above func(node int) iter.Seq[int], listed []int, all bool, steps int) []Standing {
	c, standings := &climber{above, make(map[int]int32, len(listed)), steps}, make([]Standing, len(listed))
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

// anyAbove returns a listed node above one, or noneAbove or tooFar. It marks each
// node on its way, so later climbs soon meet an answer.
func (c *climber) anyAbove(node int) int32 {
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
		if above != noneAbove {
			return above
		}
	}
	return noneAbove
}

// nearestAbove returns the listed nodes that can be reached from one without
// passing another. It spends about a hundredth of the steps left.
func (c *climber) nearestAbove(node int) (standing Standing) {
	floor, seen := c.steps-max(stepsEach, c.steps/stepShares), map[int]bool{}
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
