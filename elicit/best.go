package elicit

import (
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/inquiry"
)

// Climber finds only the best outcome. It improves one attribute at a time until
// none can be improved, which in an acyclic net is so of the best outcome alone.
// It needs no bound on the parents. It asks about a forbidden outcome only at the
// end, to see whether that leads to a better one that is allowed.
type Climber struct{ c *climber }

var _ inquiry.Learner[Question, Answer] = (*Climber)(nil)

type climber struct {
	*menu
	// possible holds, for each attribute, the values that some allowed outcome has.
	possible []set
	// acyclic lets it take for granted that no descendant is a parent.
	acyclic bool
	poll    *poll // nil unless answers may be wrong
	// told and facts hold the answers, and beliefs and steps the comparisons that they decide.
	told     []Comparison
	facts    []fact
	beliefs  []belief
	steps    steps
	conflict *Conflict
	// unsure has a key for each comparison, and says whether it went unanswered.
	unsure map[swap]bool
	known  map[swap]ranking // by attribute and context, with no pair

	outcome context
	// visited holds the outcome as it was when each attribute was last made best.
	visited []context
	// stale holds the attributes that have not been made best since another changed.
	stale, fresh set
	// descendants holds those that are proven to depend on each attribute.
	descendants []set
	// pull estimates, for each two attributes, the chance that a change of the
	// second moves the first.
	pull [][]float64
	// last is the attribute made best most recently, and spent counts the
	// comparisons that all those so far may have taken.
	last, spent int
	// explored holds the comparisons that looking past forbidden outcomes has taken.
	explored map[swap]bool
	// reachedByTies holds where that has led by way of ties, which can run in a circle.
	reachedByTies map[context]bool
	// doubtful holds the attributes that unsure answers left open, and unexplored
	// those whose change to a forbidden value may lead to something better.
	doubtful, unexplored set
	// unsettled holds those whose values were not shown to beat all others, so that
	// they may move though no parent has.
	unsettled set
	next      swap
	due       bool
}

// NewClimber returns a learner for the best outcome of a spec. Of the options it
// uses Seed, TolerateWrong and AllowCycles.
func NewClimber(spec *cpnet.Net, options Options) (*Climber, error) {
	m, err := newMenu(spec, trusted, options.Seed)
	if err != nil {
		return nil, err
	}
	c := &climber{menu: m, acyclic: !options.AllowCycles, possible: make([]set, len(m.domains))}
	for attribute, a := range spec.Feasible().Attributes() {
		for _, value := range a.Values {
			c.possible[attribute] = c.possible[attribute].With(slices.Index(m.spec.Attributes()[attribute].Values, value))
		}
	}
	if options.TolerateWrong {
		c.poll = &poll{}
	}
	l := &Climber{c}
	l.Reset()
	return l, nil
}

// firstPull is the chance, before any evidence, that one attribute moves another.
const firstPull = 0.1

// Reset forgets every fact that was told.
func (l *Climber) Reset() {
	m := l.c.menu
	c := &climber{
		menu: m, acyclic: l.c.acyclic, possible: l.c.possible, steps: steps{}, reachedByTies: map[context]bool{},
		explored: map[swap]bool{}, unsure: map[swap]bool{}, known: map[swap]ranking{},
		visited: make([]context, len(m.domains)), descendants: make([]set, len(m.domains)),
		stale: m.domains.varying(), fresh: m.domains.varying(),
	}
	for range m.domains {
		c.pull = append(c.pull, slices.Repeat([]float64{firstPull}, len(m.domains)))
	}
	if l.c.poll != nil {
		c.poll = &poll{menu: m, votes: map[swap][]relation{}}
	}
	l.c = c
	c.advance()
}

// sweep returns the comparisons that it takes to make each attribute best once.
func (c *climber) sweep() (comparisons int) {
	for attribute := range c.domains.varying().All() {
		comparisons += c.domains[attribute] - 1
	}
	return comparisons
}

// freeSweeps is for how many sweeps' worth the climber follows its estimates.
// After that it takes the attributes in turn, and each round settles one more.
const freeSweeps = 3

func (c *climber) limit() int { return (freeSweeps + c.domains.varying().Size() + 2) * c.sweep() }

// pick returns the stale attribute that is likeliest to change. The last sweep
// has to pass without a change, so changes should come early.
func (c *climber) pick() int {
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
		known, value := c.ranking(attribute, c.outcome.with(attribute, 0)), c.outcome.value(attribute)
		if known[value].Size() == len(known) || slices.ContainsFunc(known, func(below set) bool { return below.Has(value) && below != known[value] }) {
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
func (c *climber) stays(attribute int) float64 {
	chance := 1.0
	for changed := range c.changesSince(attribute).All() {
		chance *= 1 - c.pull[attribute][changed]
	}
	return chance
}

// advance climbs until it needs an answer.
func (c *climber) advance() {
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
		case c.bans != nil && c.explore():
			c.findStale()
		default:
			return
		}
	}
}

// giveUp ends a climb that is longer than any in an acyclic net, unless unsure
// answers or forbidden combinations have drawn it out.
func (c *climber) giveUp() {
	if c.acyclic && c.bans == nil && len(c.beliefs) == len(c.unsure) {
		c.conflict = &Conflict{
			Kind: Cycle, Attributes: c.names(c.domains.varying()), Comparisons: []Comparison{},
			Message: "each improvement calls for another, so the preferences depend on each other in a cycle",
		}
	}
}

// reopenBeaten makes stale the attributes whose values an answer has turned down
// in the present outcome. What was concluded of descendants is then not to be trusted.
func (c *climber) reopenBeaten() {
	for attribute := range c.domains.varying().All() {
		known := c.ranking(attribute, c.outcome.with(attribute, 0))
		for value := range c.options(attribute).All() {
			if known.beats(value, c.outcome.value(attribute)) {
				c.stale, c.unsettled = c.stale.With(attribute), c.unsettled.With(attribute)
				clear(c.descendants)
			}
		}
	}
}

func (c *climber) settle(attribute, value int) {
	if !(c.fresh | c.unsettled).Has(attribute) {
		c.learnFrom(attribute, value != c.outcome.value(attribute))
	}
	if c.unsettled = c.unsettled.Without(attribute); c.doubtful.Has(attribute) || c.options(attribute) != c.possible[attribute] {
		c.unsettled = c.unsettled.With(attribute)
	}
	c.outcome = c.outcome.with(attribute, value)
	c.visited[attribute], c.fresh, c.last = c.outcome, c.fresh.Without(attribute), attribute
	c.spent += c.domains[attribute] - 1
	c.findStale()
}

func (c *climber) findStale() {
	c.stale = c.fresh
	for attribute := range c.domains.varying().All() {
		if c.changesSince(attribute) != 0 {
			c.stale = c.stale.With(attribute)
		}
	}
}

// changesSince returns the attributes that have changed since one was made best,
// and that may bear on it.
func (c *climber) changesSince(attribute int) set {
	changes := c.visited[attribute].differences(c.outcome)
	if c.unsettled.Has(attribute) {
		return changes
	}
	return changes &^ c.descendants[attribute]
}

// learnFrom updates the estimates, and the descendants, by whether an attribute
// had to move.
func (c *climber) learnFrom(attribute int, moved bool) {
	causes, stays := c.changesSince(attribute), c.stays(attribute)
	for other := range c.domains {
		if pull := &c.pull[attribute][other]; causes.Has(other) && moved {
			*pull = min(0.7, *pull/(1-stays))
		} else if causes.Has(other) {
			*pull *= 0.3
		}
		// One of the causes is a parent, so what is above them all is an ancestor.
		if moved && c.acyclic && causes&^c.descendants[other].With(other) == 0 {
			c.descendants[other] |= c.descendants[attribute].With(attribute)
		}
	}
}

// bestValue plays the present value against each other one that is allowed. If it
// cannot yet say which wins, it sets the next question.
func (c *climber) bestValue(attribute int) (best int, settled bool) {
	where, present := c.outcome.with(attribute, 0), c.outcome.value(attribute)
	best, c.doubtful = present, c.doubtful.Without(attribute)
	known, rivals := c.ranking(attribute, where), c.options(attribute)
	for value := range rivals.Without(present).All() {
		if !c.resolve(swap{attribute, where, pairOf(best, value)}, known) {
			return 0, false
		}
		if known.beats(value, best) {
			best = value
		}
	}
	if rivals&^known[best] != 0 && !c.given.Has(attribute) {
		c.doubtful = c.doubtful.With(attribute)
	}
	return best, true
}

// options returns the values that an attribute may take, the others being as they are.
func (c *climber) options(attribute int) set {
	values := c.possible[attribute]
	for value := range values.All() {
		if c.blocks(attribute, set(0).With(value), c.outcome, ^set(0)) {
			values = values.Without(value)
		}
	}
	return values
}

// resolve reports whether all that can be known of a swap is in its ranking. If
// not, it sets the next question.
func (c *climber) resolve(s swap, known ranking) bool {
	if known.relation(s.pair) != unknown || c.unsure[s] || c.given.Has(s.attribute) {
		return true
	}
	if c.poll == nil {
		c.next, c.due = s, true
		return false
	}
	how, vote, decided := c.poll.decide(s, c.allowed[s.attribute], 0, 0)
	if !decided {
		c.next, c.due = vote, true
		return false
	}
	c.add(fact{s, how})
	return c.conflict == nil
}

func (c *climber) ranking(attribute int, where context) ranking {
	if c.given.Has(attribute) {
		return c.stated(attribute, where)
	}
	key := swap{attribute: attribute, context: where.on(c.allowed[attribute])}
	switch {
	case c.known[key] != nil:
	case c.partly.Has(attribute):
		c.known[key] = c.stated(attribute, where)
	default:
		c.known[key] = newRanking(c.domains[attribute])
	}
	return c.known[key]
}

func (c *climber) add(f fact) {
	if c.unsure[f.swap] = f.relation == unknown; c.unsure[f.swap] || c.conflict != nil {
		return
	}
	b := belief{fact: f, number: len(c.told)}
	c.beliefs = append(c.beliefs, b)
	if circle := c.steps.add(b); circle != nil {
		c.conflict = c.conflictOf(circle)
	} else if !c.ranking(f.attribute, f.context).add(f.pair, f.relation) {
		// The spec says otherwise, or that contexts which disagree share an order.
		c.conflict = c.conflictOf(slices.DeleteFunc(slices.Clone(c.beliefs), func(other belief) bool {
			return other.attribute != f.attribute || other.context.differences(f.context)&c.allowed[f.attribute] != 0
		}))
	}
}

// Ask proposes one question at a time.
func (l *Climber) Ask(n int, open []Question) []Question {
	if n < 1 || len(open) > 0 || !l.c.due {
		return nil
	}
	return []Question{l.c.question(l.c.next)}
}

// Needs reports whether a question is the one that the climber would ask.
func (l *Climber) Needs(question Question) bool {
	return l.c.due && question.String() == l.c.question(l.c.next).String()
}

// Tell adds a fact, asked for or not. Unless answers are votes, one to a question
// that was answered before replaces the earlier.
func (l *Climber) Tell(question Question, answer Answer) error {
	f, err := l.c.fact(question, answer)
	if err != nil {
		return err
	}
	question.A, question.B = slices.Clone(question.A), slices.Clone(question.B)
	told := append(l.c.told, Comparison{Number: len(l.c.told) + 1, Question: question, Answer: answer})
	facts := append(l.c.facts, f)
	if _, repeated := l.c.unsure[f.swap]; repeated && l.c.poll == nil {
		l.Reset()
	}
	for c := l.c; len(c.told) < len(told); {
		at := len(c.told)
		c.told, c.facts = told[:at+1], facts[:at+1]
		if c.poll != nil {
			c.poll.add(facts[at])
		} else if !slices.ContainsFunc(facts[at+1:], func(later fact) bool { return later.swap == facts[at].swap }) {
			c.add(facts[at])
		}
		c.advance()
	}
	return nil
}
