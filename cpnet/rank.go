package cpnet

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"
)

var errCyclic = errors.New("the preferences depend on each other in a cycle, so outcomes cannot be ranked")

func (n *Net) rankable(outcomes []Outcome) (tables []*table, parentsFirst []int, err error) {
	parentsFirst, acyclic := n.parentsFirst(0)
	if !acyclic {
		return nil, nil, errCyclic
	}
	for _, outcome := range outcomes {
		valid := len(outcome) == len(n.attributes)
		for i := 0; valid && i < len(outcome); i++ {
			valid = outcome[i] >= 0 && outcome[i] < len(n.attributes[i].Values)
		}
		if !valid {
			return nil, nil, errors.New("an outcome is not one of the net's")
		}
	}
	tables, err = n.tabulate()
	return tables, parentsFirst, err
}

// Rank returns the positions of some outcomes, best first: none comes before one
// that dominates it. Where the net does not order two, the one with the lower
// penalty comes first, in which a parent counts for more than all its children.
// The net must be acyclic.
func (n *Net) Rank(outcomes []Outcome) ([]int, error) {
	tables, parentsFirst, err := n.rankable(outcomes)
	if err != nil {
		return nil, err
	}
	weights := penaltyWeights(tables, parentsFirst)
	// Past this, a penalty is not exact, and the depths alone decide.
	exact := slices.Max(weights) < 1<<40
	penalties, depths, positions := make([]float64, len(outcomes)), make([][]uint8, len(outcomes)), make([]int, len(outcomes))
	for i, outcome := range outcomes {
		positions[i], depths[i] = i, make([]uint8, len(tables))
		for place, attribute := range parentsFirst {
			t := tables[attribute]
			if depths[i][place] = t.depth[t.at(outcome)+outcome[attribute]]; exact {
				penalties[i] += weights[attribute] * float64(depths[i][place])
			}
		}
	}
	slices.SortFunc(positions, func(i, j int) int {
		if order := cmp.Compare(penalties[i], penalties[j]); order != 0 {
			return order
		}
		return cmp.Or(slices.Compare(depths[i], depths[j]), slices.Compare(outcomes[i], outcomes[j]), i-j)
	})
	return positions, nil
}

// Standing says which of some other outcomes dominate one.
type Standing struct {
	// Above holds positions of outcomes that dominate it.
	Above []int
	// Unsure says that the search was cut short, so that there may be more.
	Unsure bool
}

// The work that Standings may do: flips tried in all and for each outcome, and
// outcomes visited in comparing one pair.
const standingSteps, stepsEach, pairVisits = 3_000_000, 30, 20_000

// Standings compares distinct outcomes with each other. Unless all is set, each
// Above holds at most one position; if it is, enough that the rest follow by
// transitivity. The net must be acyclic.
func (n *Net) Standings(outcomes []Outcome, all bool) ([]Standing, error) {
	ranked, err := n.Rank(outcomes)
	if err != nil {
		return nil, err
	}
	tables, _ := n.tabulate() // Rank has
	space := 1.0
	for _, t := range tables {
		space *= float64(t.size)
	}
	if count := float64(len(outcomes)); count <= 500 && space > 100*count {
		return n.standingsByPairs(tables, outcomes, ranked, all), nil
	}
	standings := make([]Standing, len(outcomes))
	if space >= math.MaxInt {
		for _, position := range ranked[min(1, len(ranked)):] {
			standings[position].Unsure = true
		}
		return standings, nil
	}
	c := newLookout(tables, outcomes)
	if len(c.marks) < len(outcomes) {
		return nil, errors.New("an outcome is listed twice")
	}
	for _, position := range ranked {
		outcome := slices.Clone(outcomes[position])
		c.steps += stepsEach
		if all {
			standings[position] = c.nearestAbove(outcome)
		} else if above := c.anyAbove(outcome, c.index(outcome)); above >= 0 {
			standings[position].Above = []int{int(above)}
		} else {
			standings[position].Unsure = above == tooFar
		}
	}
	return standings, nil
}

func (n *Net) standingsByPairs(tables []*table, outcomes []Outcome, ranked []int, all bool) []Standing {
	standings := make([]Standing, len(outcomes))
	beaten := make([][]bool, len(outcomes)) // by position: by whom, transitively
	for place, worse := range ranked {
		beaten[worse] = make([]bool, len(outcomes))
		for _, better := range slices.Backward(ranked[:place]) {
			if beaten[worse][better] || !all && len(standings[better].Above)+len(standings[worse].Above) > 0 {
				continue
			}
			flips, err := n.improve(context.Background(), tables, outcomes[worse], outcomes[better], pairVisits)
			if standings[worse].Unsure = standings[worse].Unsure || err != nil; flips != nil {
				standings[worse].Above = append(standings[worse].Above, better)
				for other, beats := range beaten[better] {
					beaten[worse][other] = beaten[worse][other] || beats
				}
			}
		}
	}
	return standings
}

// lookout climbs from listed outcomes, by improving flips, to other listed ones.
type lookout struct {
	tables  []*table
	strides []int
	// marks holds, by index, the position of a listed outcome that is at or
	// above it, or barren.
	marks map[int]int32
	steps int // left
}

const (
	barren = -1 // nothing listed is above
	tooFar = -2 // the steps ran out
)

func newLookout(tables []*table, listed []Outcome) *lookout {
	c, stride := &lookout{tables: tables, marks: make(map[int]int32, len(listed)), steps: standingSteps}, 1
	for _, t := range tables {
		c.strides, stride = append(c.strides, stride), stride*t.size
	}
	for position, outcome := range listed {
		c.marks[c.index(outcome)] = int32(position)
	}
	return c
}

func (c *lookout) index(outcome Outcome) (index int) {
	for attribute, value := range outcome {
		index += value * c.strides[attribute]
	}
	return index
}

// improvements yields the index of each outcome that is one flip better. While
// it is yielded, outcome is that one.
func (c *lookout) improvements(outcome Outcome, index int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for attribute, t := range c.tables {
			present := outcome[attribute]
			for value := range t.better[t.at(outcome)+present].All() {
				outcome[attribute] = value
				c.steps--
				more := yield(index + (value-present)*c.strides[attribute])
				if outcome[attribute] = present; !more {
					return
				}
			}
		}
	}
}

// anyAbove returns a listed outcome above one, or barren or tooFar. It marks
// each outcome on its way, so later climbs soon meet an answer.
func (c *lookout) anyAbove(outcome Outcome, index int) int32 {
	for next := range c.improvements(outcome, index) {
		above, known := c.marks[next]
		if !known {
			if c.steps < 0 {
				return tooFar
			}
			if above = c.anyAbove(outcome, next); above != tooFar {
				c.marks[next] = above
			}
		}
		if above != barren {
			return above
		}
	}
	return barren
}

// nearestAbove returns the listed outcomes that can be reached from one without
// passing another. It spends at most a hundredth of the steps left.
func (c *lookout) nearestAbove(outcome Outcome) (standing Standing) {
	floor, seen := c.steps-max(stepsEach, c.steps/100), map[int]bool{}
	var climb func(index int)
	climb = func(index int) {
		for next := range c.improvements(outcome, index) {
			switch position, listed := c.marks[next]; {
			case seen[next]:
			case listed:
				seen[next], standing.Above = true, append(standing.Above, int(position))
			case c.steps < floor:
				standing.Unsure = true
			default:
				seen[next] = true
				climb(next)
			}
		}
	}
	climb(c.index(outcome))
	return standing
}
