package dominance

// pruner tells which flips can lie on a way to a goal. What it knows rests on
// acyclicity, so for a cyclic net it rules nothing out.
type pruner struct {
	tables  []*Moves
	goal    []int
	acyclic bool
	// above and below hold each attribute's ancestors and descendants.
	above, below []set
	// decisive holds the attributes that may gain by leaving their goal, through a
	// tie, and coming back. Where there are any, no potential falls at every step.
	decisive   set
	potentials []potential
	patterns   []pattern
}

func newPruner(tables []*Moves, goal []int) *pruner {
	p := &pruner{tables: tables, goal: goal, above: make([]set, len(goal)), below: make([]set, len(goal))}
	order, acyclic := OrderOf(tables)
	if p.acyclic = acyclic; !acyclic {
		return p
	}
	for _, attribute := range order {
		if tables[attribute].Decisive {
			p.decisive = p.decisive.With(attribute)
		}
		for _, parent := range tables[attribute].Parents {
			p.above[attribute] |= p.above[parent].With(parent)
		}
		for ancestor := range p.above[attribute].All() {
			p.below[ancestor] = p.below[ancestor].With(attribute)
		}
	}
	if p.decisive == 0 {
		p.potentials = []potential{p.newPotential(PenaltyWeights(tables, order)), p.newPotential(p.rankWeights(order))}
	}
	return p
}

func (p *pruner) differences(outcome []int) (wrong set) {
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
func (p *pruner) movable(outcome []int) (movable, last set) {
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
func (p *pruner) estimate(outcome []int) (distance int, alive bool) {
	wrong := p.differences(outcome)
	if !p.acyclic {
		return wrong.Size(), true
	}
	for attribute := range wrong.All() {
		// With its ancestors settled, an attribute has only its present row.
		t := p.tables[attribute]
		if p.above[attribute]&(wrong|p.decisive) == 0 && !t.Up[t.At(outcome)+outcome[attribute]].Has(p.goal[attribute]) {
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
	for attribute := range outcome {
		if p.below[attribute].With(attribute)&wrong != 0 {
			distance += unfinishedCost
		}
	}
	return distance + wrong.Size(), p.potentials == nil || !p.tooGood(outcome, wrong)
}
