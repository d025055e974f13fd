package climb

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// bestValue plays the present value against each other one that is allowed. If it
// cannot yet say which wins, it sets the next question.
func (c *Climber) bestValue(attribute int) (best int, settled bool) {
	where, present := c.outcome.With(attribute, 0), c.outcome.Value(attribute)
	best, c.doubtful = present, c.doubtful.Without(attribute)
	known, rivals := c.ranking(attribute, where), c.options(attribute)
	for value := range rivals.Without(present).All() {
		if !c.resolve(pref.Swap{Attribute: attribute, Context: where, Pair: pref.PairOf(best, value)}, known) {
			return 0, false
		}
		if known.Beats(value, best) {
			best = value
		}
	}
	if rivals&^known[best] != 0 && !c.Given.Has(attribute) {
		c.doubtful = c.doubtful.With(attribute)
	}
	return best, true
}

// options returns the values that an attribute may take, the others being as they are.
func (c *Climber) options(attribute int) set {
	values := c.possible[attribute]
	for value := range values.All() {
		if c.Blocks(attribute, set(0).With(value), c.outcome, ^set(0)) {
			values = values.Without(value)
		}
	}
	return values
}

// resolve reports whether all that can be known of a swap is in its ranking. If
// not, it sets the next question.
func (c *Climber) resolve(s pref.Swap, known pref.Ranking) bool {
	if known.Relation(s.Pair) != pref.Unknown || c.unsure[s] || c.Given.Has(s.Attribute) {
		return true
	}
	if c.poll == nil {
		c.next, c.due = s, true
		return false
	}
	how, ballot, decided := c.poll.Decide(s, c.Candidates[s.Attribute], 0, 0)
	if !decided {
		c.next, c.due = ballot, true
		return false
	}
	c.add(pref.Fact{Swap: s, Relation: how})
	return c.conflict == nil
}

func (c *Climber) ranking(attribute int, where pref.Context) pref.Ranking {
	if c.Given.Has(attribute) {
		return c.Stated(attribute, where)
	}
	key := pref.Swap{Attribute: attribute, Context: where.On(c.Candidates[attribute])}
	switch {
	case c.known[key] != nil:
	case c.PartlyGiven.Has(attribute):
		c.known[key] = c.Stated(attribute, where)
	default:
		c.known[key] = pref.NewRanking(c.Domains[attribute])
	}
	return c.known[key]
}

func (c *Climber) add(f pref.Fact) {
	if c.unsure[f.Swap] = f.Relation == pref.Unknown; c.unsure[f.Swap] || c.conflict != nil {
		return
	}
	b := pref.Belief{Fact: f, Number: len(c.facts)}
	c.beliefs = append(c.beliefs, b)
	if cycle := c.steps.add(b); cycle != nil {
		c.conflict = c.conflictOf(cycle)
	} else if !c.ranking(f.Attribute, f.Context).Add(f.Pair, f.Relation) {
		// The spec says otherwise, or that contexts which disagree share an order.
		c.conflict = c.conflictOf(slices.DeleteFunc(slices.Clone(c.beliefs), func(other pref.Belief) bool {
			return other.Attribute != f.Attribute || other.Context.Differences(f.Context)&c.Candidates[f.Attribute] != 0
		}))
	}
}
