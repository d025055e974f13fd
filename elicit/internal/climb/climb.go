// Package climb finds only the best outcome, by improving one attribute at a time.
package climb

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/elicit/internal/vote"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Climber is the state of one climb.
type Climber struct {
	*space.Space
	// possible holds, for each attribute, the values that some allowed outcome has.
	possible []set
	// acyclic lets it take for granted that no descendant is a parent.
	acyclic bool
	poll    *vote.Poll // nil unless answers may be wrong
	// facts holds the answers, and beliefs and steps the comparisons that they decide.
	facts    []pref.Fact
	beliefs  []pref.Belief
	steps    steps
	conflict *space.Contradiction
	// unsure has a key for each comparison, and says whether it went unanswered.
	unsure map[pref.Swap]bool
	known  map[pref.Swap]pref.Ranking // by attribute and context, with no pair

	outcome pref.Context
	// visited holds the outcome as it was when each attribute was last made best.
	visited []pref.Context
	// stale holds the attributes that have not been made best since another changed.
	stale, fresh set
	// descendants holds those that are proven to depend on each attribute.
	descendants []set
	// influence estimates, for each two attributes, the chance that a change of the
	// second moves the first.
	influence [][]float64
	// last is the attribute made best most recently, and spent counts the
	// comparisons that all those so far may have taken.
	last, spent int
	// explored holds the comparisons that looking past forbidden outcomes has taken.
	explored map[pref.Swap]bool
	// reachedByTies holds where that has led by way of ties, which can run in a circle.
	reachedByTies map[pref.Context]bool
	// doubtful holds the attributes that unsure answers left open, and unexplored
	// those whose change to a forbidden value may lead to something better.
	doubtful, unexplored set
	// unsettled holds those whose values were not shown to beat all others, so that
	// they may move though no parent has.
	unsettled set
	next      pref.Swap
	due       bool
}

// New returns a climber that has been told nothing. With votes, it takes some answers to be wrong.
func New(sp *space.Space, acyclic, votes bool) *Climber {
	c := &Climber{Space: sp, acyclic: acyclic, possible: make([]set, len(sp.Domains))}
	for attribute, a := range sp.Original.Feasible().Attributes() {
		for _, value := range a.Values {
			c.possible[attribute] = c.possible[attribute].With(slices.Index(sp.Spec.Attributes()[attribute].Values, value))
		}
	}
	if votes {
		c.poll = vote.New(sp, 0)
	}
	c.Reset()
	return c
}

// Reset forgets every fact that was told.
func (c *Climber) Reset() {
	sp, votes := c.Space, c.poll != nil
	*c = Climber{
		Space: sp, acyclic: c.acyclic, possible: c.possible, steps: steps{}, reachedByTies: map[pref.Context]bool{},
		explored: map[pref.Swap]bool{}, unsure: map[pref.Swap]bool{}, known: map[pref.Swap]pref.Ranking{},
		visited: make([]pref.Context, len(sp.Domains)), descendants: make([]set, len(sp.Domains)),
		stale: sp.Domains.Varying(), fresh: sp.Domains.Varying(),
	}
	for range sp.Domains {
		c.influence = append(c.influence, slices.Repeat([]float64{firstInfluence}, len(sp.Domains)))
	}
	if votes {
		c.poll = vote.New(sp, 0)
	}
	c.advance()
}

// advance climbs until it needs an answer.
func (c *Climber) advance() {
	for c.due = false; !c.due && c.conflict == nil; {
		if c.stale == 0 {
			c.reopenBeaten()
		}
		switch {
		case c.stale != 0 && c.spent+len(c.explored) > c.limit():
			c.giveUp()
			return
		case c.stale != 0:
			attribute := c.pick()
			if value, settled := c.bestValue(attribute); settled {
				c.settle(attribute, value)
			}
		case c.Forbidden != nil && c.explore():
			c.findStale()
		default:
			return
		}
	}
}

// giveUp ends a climb that is longer than any in an acyclic net, unless unsure
// answers or forbidden combinations have drawn it out.
func (c *Climber) giveUp() {
	if c.acyclic && c.Forbidden == nil && len(c.beliefs) == len(c.unsure) {
		c.conflict = &space.Contradiction{
			Kind: space.Cycle, Attributes: c.Names(c.Domains.Varying()),
			Message: "each improvement calls for another, so the preferences depend on each other in a cycle",
		}
	}
}

// reopenBeaten makes stale the attributes whose values an answer has turned down
// in the present outcome. What was concluded of descendants is then not to be trusted.
func (c *Climber) reopenBeaten() {
	for attribute := range c.Domains.Varying().All() {
		known := c.ranking(attribute, c.outcome.With(attribute, 0))
		for value := range c.options(attribute).All() {
			if known.Beats(value, c.outcome.Value(attribute)) {
				c.stale, c.unsettled = c.stale.With(attribute), c.unsettled.With(attribute)
				clear(c.descendants)
			}
		}
	}
}

func (c *Climber) settle(attribute, value int) {
	if !(c.fresh | c.unsettled).Has(attribute) {
		c.learnFrom(attribute, value != c.outcome.Value(attribute))
	}
	if c.unsettled = c.unsettled.Without(attribute); c.doubtful.Has(attribute) || c.options(attribute) != c.possible[attribute] {
		c.unsettled = c.unsettled.With(attribute)
	}
	c.outcome = c.outcome.With(attribute, value)
	c.visited[attribute], c.fresh, c.last = c.outcome, c.fresh.Without(attribute), attribute
	c.spent += c.Domains[attribute] - 1
	c.findStale()
}

func (c *Climber) findStale() {
	c.stale = c.fresh
	for attribute := range c.Domains.Varying().All() {
		if c.changesSince(attribute) != 0 {
			c.stale = c.stale.With(attribute)
		}
	}
}

// Next returns the question to ask, or false if the climb is over.
func (c *Climber) Next() (pref.Swap, bool) { return c.next, c.due }

// Tell adds a fact, asked for or not. Unless answers are votes, one to a question
// that was answered before replaces the earlier.
func (c *Climber) Tell(f pref.Fact) {
	facts := append(c.facts, f)
	if _, repeated := c.unsure[f.Swap]; repeated && c.poll == nil {
		c.Reset()
	}
	for at := len(c.facts); at < len(facts); at++ {
		if c.facts = facts[:at+1]; c.poll != nil {
			c.poll.Add(facts[at])
		} else if !slices.ContainsFunc(facts[at+1:], func(later pref.Fact) bool { return later.Swap == facts[at].Swap }) {
			c.add(facts[at])
		}
		c.advance()
	}
}
