package cpnet

import "slices"

// pruner tells which flips can lie on a way to a goal. What it knows rests on
// acyclicity, so for a cyclic net it rules nothing out.
type pruner struct {
	net     *Net
	tables  []*moves
	goal    Outcome
	acyclic bool
	// above and below hold each attribute's ancestors and descendants.
	above, below []set
	// decisive holds the attributes that may gain by leaving their goal, through a
	// tie, and coming back. Where there are any, no potential falls at every step.
	decisive   set
	potentials []potential
	patterns   []pattern
}

func newPruner(n *Net, tables []*moves, goal Outcome) *pruner {
	p := &pruner{net: n, tables: tables, goal: goal, above: make([]set, len(goal)), below: make([]set, len(goal))}
	order, acyclic := n.parentsFirst(0)
	if p.acyclic = acyclic; !acyclic {
		return p
	}
	for _, attribute := range order {
		if tables[attribute].decisive {
			p.decisive = p.decisive.With(attribute)
		}
		for _, parent := range tables[attribute].parents {
			p.above[attribute] |= p.above[parent].With(parent)
		}
		for ancestor := range p.above[attribute].All() {
			p.below[ancestor] = p.below[ancestor].With(attribute)
		}
	}
	if p.decisive == 0 {
		p.potentials = []potential{p.newPotential(penaltyWeights(tables, order)), p.newPotential(p.rankWeights())}
	}
	return p
}

func (p *pruner) differences(outcome Outcome) (wrong set) {
	for attribute, value := range outcome {
		if value != p.goal[attribute] {
			wrong = wrong.With(attribute)
		}
	}
	return wrong
}

// movable returns the attributes worth flipping, and those of them whose
// descendants are all at the goal. One that is at the goal with all its
// descendants need never move (suffix fixing); one that is there with all its
// ancestors could come back only by a tie, which is of no use unless it is decisive.
func (p *pruner) movable(outcome Outcome) (movable, last set) {
	wrong := p.differences(outcome)
	for attribute := range outcome {
		if !p.acyclic || p.above[attribute].With(attribute)&(wrong|p.decisive) != 0 && p.below[attribute].With(attribute)&wrong != 0 {
			if movable = movable.With(attribute); p.acyclic && p.below[attribute]&wrong == 0 {
				last = last.With(attribute)
			}
		}
	}
	return movable, last
}

// estimate guesses how far an outcome is from the goal, and reports false if it
// is sure not to lead there.
func (p *pruner) estimate(outcome Outcome) (distance int, alive bool) {
	wrong := p.differences(outcome)
	if !p.acyclic {
		return wrong.Size(), true
	}
	for attribute := range wrong.All() {
		// With its ancestors settled, an attribute has only its present row.
		t := p.tables[attribute]
		if p.above[attribute]&(wrong|p.decisive) == 0 && !t.up[t.at(outcome)+outcome[attribute]].Has(p.goal[attribute]) {
			return 0, false
		}
	}
	for _, pattern := range p.patterns {
		steps := pattern.distance[pattern.index(outcome)]
		if steps == unreached {
			return 0, false
		}
		distance += int(steps)
	}
	// Work is best done from the leaves up: a parent that is home cannot help.
	for attribute := range outcome {
		if p.below[attribute].With(attribute)&wrong != 0 {
			distance += 4
		}
	}
	return distance + wrong.Size(), p.potentials == nil || !p.tooGood(outcome, wrong)
}

// potential is a weighted sum of the depths of an outcome's values, with weights
// such that every improving flip lowers it. A tie that is not decisive leaves it as it is.
type potential struct {
	weights []float64
	// least holds the least that a flip of each attribute takes off.
	least  []float64
	atGoal float64
}

func (p *pruner) newPotential(weights []float64) potential {
	f := potential{weights: weights, least: slices.Clone(weights)}
	for attribute, t := range p.tables {
		f.atGoal += weights[attribute] * float64(t.depth[t.at(p.goal)+p.goal[attribute]])
		for _, parent := range t.parents {
			f.least[parent] -= weights[attribute] * float64(t.size-1)
		}
	}
	for attribute, t := range p.tables {
		if t.hasTies {
			f.least[attribute] = 0
		}
	}
	return f
}

// penaltyWeights are those of Li, Vo and Kowalczyk's penalty function.
func penaltyWeights(tables []*moves, parentsFirst []int) []float64 {
	weights := slices.Repeat([]float64{1}, len(tables))
	for _, attribute := range slices.Backward(parentsFirst) {
		for _, parent := range tables[attribute].parents {
			weights[parent] += weights[attribute] * float64(tables[attribute].size-1)
		}
	}
	return weights
}

// rankWeights are those of Laing, Thwaites and Gosling's outcome rank.
func (p *pruner) rankWeights() []float64 {
	order, _ := p.net.parentsFirst(0)
	paths, weights := slices.Repeat([]float64{1}, len(order)), make([]float64, len(order))
	for _, attribute := range slices.Backward(order) {
		weights[attribute] = paths[attribute] / float64(p.tables[attribute].size)
		for ancestor := range p.above[attribute].All() {
			weights[attribute] /= float64(p.tables[ancestor].size)
		}
		for _, parent := range p.tables[attribute].parents {
			paths[parent] += paths[attribute]
		}
	}
	return weights
}

// tooGood reports whether flipping each wrong attribute even once would take an
// outcome past the goal.
func (p *pruner) tooGood(outcome Outcome, wrong set) bool {
	var room, scale [2]float64
	for attribute, t := range p.tables {
		depth := float64(t.depth[t.at(outcome)+outcome[attribute]])
		for i, f := range p.potentials {
			room[i] += f.weights[attribute] * depth
			if scale[i] += f.weights[attribute]; wrong.Has(attribute) {
				room[i] -= f.least[attribute]
			}
		}
	}
	// The margin is far above any rounding, which must never cost a proof.
	return room[0] < p.potentials[0].atGoal-1e-10*scale[0] || room[1] < p.potentials[1].atGoal-1e-10*scale[1]
}

// pattern solves the problem exactly on a few attributes. Where one of them has
// a parent outside the pattern, it may flip as any value of that parent allows,
// so an outcome that cannot reach the goal here cannot at all.
type pattern struct {
	attributes, strides []int
	distance            []uint8
}

const (
	unreached = 255
	// patternDelay is how many steps a search takes before patterns are worth
	// their cost, and patternSize the most outcomes that one holds.
	patternDelay = 3000
	patternSize  = 1 << 15
)

func (pt *pattern) index(outcome Outcome) (index int) {
	for i, attribute := range pt.attributes {
		index += outcome[attribute] * pt.strides[i]
	}
	return index
}

// buildPatterns gives each attribute that must move a pattern of itself and its
// nearest ancestors.
func (p *pruner) buildPatterns(start Outcome) {
	if !p.acyclic {
		return
	}
	movable, _ := p.movable(start)
	var chosen []set
	for attribute := range (movable & p.differences(start)).All() {
		var members set
		size := 1
		for queue := []int{attribute}; len(queue) > 0; queue = queue[1:] {
			if t := p.tables[queue[0]]; movable.Has(queue[0]) && !members.Has(queue[0]) && size*t.size <= patternSize {
				members, size, queue = members.With(queue[0]), size*t.size, append(queue, t.parents...)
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
	var worse [][]set // by member, like moves.up
	for _, attribute := range pt.attributes {
		pt.strides, size = append(pt.strides, size), size*p.tables[attribute].size
		worse = append(worse, p.loosened(attribute, movable&^members))
	}
	pt.distance = slices.Repeat([]uint8{unreached}, size)
	outcome := slices.Clone(p.goal)
	pt.distance[pt.index(outcome)] = 0
	for queue := []int{pt.index(outcome)}; len(queue) > 0; queue = queue[1:] {
		for i, attribute := range pt.attributes {
			outcome[attribute] = queue[0] / pt.strides[i] % p.tables[attribute].size
		}
		for i, attribute := range pt.attributes {
			for value := range worse[i][p.tables[attribute].at(outcome)+outcome[attribute]].All() {
				if next := queue[0] + (value-outcome[attribute])*pt.strides[i]; pt.distance[next] == unreached {
					pt.distance[next] = min(pt.distance[queue[0]]+1, unreached-1)
					queue = append(queue, next)
				}
			}
		}
	}
	return pt
}

// loosened returns, by row and value, the values that are no better for some values
// of the free parents. It fills the rows in which those are at the goal.
func (p *pruner) loosened(attribute int, free set) []set {
	t := p.tables[attribute]
	worse := make([]set, len(t.up))
	context, merged := make(Outcome, len(p.goal)), slices.Clone(p.goal)
	for more := true; more; more = p.net.advance(context, t.parents) {
		for _, parent := range t.parents {
			if !free.Has(parent) {
				merged[parent] = context[parent]
			}
		}
		for value, above := range t.up[t.at(context):][:t.size] {
			for better := range above.All() {
				worse[t.at(merged)+better] |= 1 << value
			}
		}
	}
	return worse
}
