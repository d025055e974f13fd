package climb

import "slices"

// sweep returns the comparisons that it takes to make each attribute best once.
func (c *Climber) sweep() (comparisons int) {
	for attribute := range c.Domains.Varying().All() {
		comparisons += c.Domains[attribute] - 1
	}
	return comparisons
}

func (c *Climber) limit() int { return (freeSweeps + c.Domains.Varying().Size() + 2) * c.sweep() }

// pick returns the stale attribute that is likeliest to change. The last sweep
// has to pass without a change, so changes should come early.
func (c *Climber) pick() int {
	if c.fresh != 0 {
		return c.fresh.First()
	}
	if max(c.spent, len(c.unsure)) >= freeSweeps*c.sweep() {
		if later := c.stale &^ (1<<(c.last+1) - 1); later != 0 {
			return later.First()
		}
		return c.stale.First()
	}
	best, highest := -1, -1.0
	for attribute := range c.stale.All() {
		known, value := c.ranking(attribute, c.outcome.With(attribute, 0)), c.outcome.Value(attribute)
		beaten := slices.ContainsFunc(known, func(below set) bool { return below.Has(value) && below != known[value] })
		if known[value].Size() == len(known) || beaten {
			return attribute // it is settled, or sure to change
		}
		if chance := 1 - c.stays(attribute); chance > highest {
			best, highest = attribute, chance
		}
	}
	return best
}

// stays estimates the chance that the changes since an attribute was made best
// have left its order alone.
func (c *Climber) stays(attribute int) float64 {
	chance := 1.0
	for changed := range c.changesSince(attribute).All() {
		chance *= 1 - c.influence[attribute][changed]
	}
	return chance
}

// changesSince returns the attributes that have changed since one was made best,
// and that may bear on it.
func (c *Climber) changesSince(attribute int) set {
	changes := c.visited[attribute].Differences(c.outcome)
	if c.unsettled.Has(attribute) {
		return changes
	}
	return changes &^ c.descendants[attribute]
}

// learnFrom updates the estimates, and the descendants, by whether an attribute
// had to move.
func (c *Climber) learnFrom(attribute int, moved bool) {
	causes, stays := c.changesSince(attribute), c.stays(attribute)
	for other := range c.Domains {
		if influence := &c.influence[attribute][other]; causes.Has(other) && moved {
			*influence = min(mostInfluence, *influence/(1-stays))
		} else if causes.Has(other) {
			*influence *= influenceKept
		}
		// One of the causes is a parent, so what is above them all is an ancestor.
		if moved && c.acyclic && causes&^c.descendants[other].With(other) == 0 {
			c.descendants[other] |= c.descendants[attribute].With(attribute)
		}
	}
}
