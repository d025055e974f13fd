package elicit

import (
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/inquiry"
)

// Climber finds only the best outcome. It improves one attribute at a time until
// none can be improved, which in an acyclic net is so of the best outcome alone.
// It needs no bound on the parents.
type Climber struct{ c *climber }

var _ inquiry.Learner[Question, Answer] = (*Climber)(nil)

type climber struct {
	*menu
	options Options
	poll    *poll
	asked   int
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
	doubtful    set
	next        swap
	due         bool
}

// NewClimber returns a learner for the best outcome of a spec. Of the options it
// uses Seed and TolerateWrong.
func NewClimber(spec *cpnet.Net, options Options) (*Climber, error) {
	m, err := newMenu(spec, options.Seed)
	if err != nil {
		return nil, err
	}
	c := &Climber{&climber{menu: m, options: options}}
	c.Reset()
	return c, nil
}

// firstPull is the chance, before any evidence, that one attribute moves another.
const firstPull = 0.1

// Reset forgets every fact that was told.
func (l *Climber) Reset() {
	m := l.c.menu
	c := &climber{
		menu: m, options: l.c.options, unsure: map[swap]bool{}, known: map[swap]ranking{},
		visited: make([]context, len(m.domains)), descendants: make([]set, len(m.domains)),
		stale: m.domains.varying(), fresh: m.domains.varying(),
	}
	for range m.domains {
		c.pull = append(c.pull, slices.Repeat([]float64{firstPull}, len(m.domains)))
	}
	if c.options.TolerateWrong {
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
	for c.due = false; c.stale != 0 && c.spent <= c.limit() && !c.due; {
		attribute := c.pick()
		value, settled := c.bestValue(attribute)
		if c.due = !settled; settled {
			c.settle(attribute, value)
		}
	}
}

func (c *climber) settle(attribute, value int) {
	moved := value != c.outcome.value(attribute)
	if !c.fresh.Has(attribute) {
		c.learnFrom(attribute, moved)
	}
	c.outcome = c.outcome.with(attribute, value)
	c.visited[attribute], c.fresh, c.last = c.outcome, c.fresh.Without(attribute), attribute
	c.spent += c.domains[attribute] - 1
	c.stale = c.fresh
	for other := range c.domains.varying().All() {
		if c.changesSince(other) != 0 {
			c.stale = c.stale.With(other)
		}
	}
}

// changesSince returns the attributes that have changed since one was made best,
// and that may be its parents.
func (c *climber) changesSince(attribute int) set {
	return c.visited[attribute].differences(c.outcome) &^ c.descendants[attribute]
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
		if moved && causes&^c.descendants[other].With(other) == 0 {
			c.descendants[other] |= c.descendants[attribute].With(attribute)
		}
	}
}

// bestValue plays the present value against each other one. If it cannot yet
// say which wins, it sets the next question.
func (c *climber) bestValue(attribute int) (best int, settled bool) {
	where := c.outcome.with(attribute, 0)
	best, c.doubtful = c.outcome.value(attribute), c.doubtful.Without(attribute)
	known := c.ranking(attribute, where)
	for value := range c.domains[attribute] {
		s := swap{attribute, where, pairOf(best, value)}
		if value == c.outcome.value(attribute) || c.spec.Forbids(c.domains.outcome(where.with(attribute, value))) {
			continue
		}
		if known.relation(s.pair) == unknown && !c.unsure[s] && !c.given.Has(attribute) {
			if c.next = s; c.poll == nil {
				return 0, false
			}
			how, vote, decided := c.poll.decide(s, c.allowed[attribute], 0, 0)
			if c.next = vote; !decided {
				return 0, false
			}
			c.add(fact{s, how})
		}
		if known.beats(value, best) {
			best = value
		} else if known.relation(s.pair) == unknown && !c.given.Has(attribute) {
			c.doubtful = c.doubtful.With(attribute)
		}
	}
	return best, true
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
	if c.unsure[f.swap] = f.relation == unknown; !c.unsure[f.swap] {
		c.ranking(f.attribute, f.context).add(f.pair, f.relation)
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

// Tell adds a fact, asked for or not.
func (l *Climber) Tell(question Question, answer Answer) error {
	c := l.c
	f, err := c.fact(question, answer)
	if err != nil {
		return err
	}
	if c.asked++; c.poll != nil {
		c.poll.add(f)
	} else {
		c.add(f)
	}
	c.advance()
	return nil
}

// Plan returns the cost. A lucky guess takes the lower bound to check.
func (l *Climber) Plan() Plan {
	c := l.c
	plan := Plan{WorstCase: c.limit() + slices.Max(c.domains)}
	for attribute := range c.menu.asked().All() {
		plan.LowerBound += c.domains[attribute] - 1
	}
	// No question is asked twice, and a small spec does not have that many.
	distinct := 0
	for attribute := range c.menu.asked().All() {
		questions := c.domains[attribute] * (c.domains[attribute] - 1) / 2
		for other := range c.domains.varying().Without(attribute).All() {
			questions = min(plan.WorstCase, questions*c.domains[other])
		}
		distinct += questions
	}
	if plan.WorstCase = min(plan.WorstCase, distinct); c.poll != nil {
		plan.WorstCase *= repeats
	}
	return plan
}

// Progress counts as decided the attributes that are best in the present outcome.
func (l *Climber) Progress() inquiry.Progress {
	c := l.c
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: c.asked, Decided: len(c.domains) - (c.stale | c.doubtful).Size(), Total: len(c.domains)}
	if c.due {
		progress.Status, progress.Remaining = inquiry.Stopped, max(1, l.Plan().WorstCase-c.asked)
	} else if c.stale != 0 {
		progress.Status = inquiry.Contradiction
	} else if c.doubtful != 0 {
		progress.Status = inquiry.Stopped // with nothing left to ask
	}
	return progress
}

// Result returns the best outcome so far. Its net holds only what the spec gave.
func (l *Climber) Result() Result {
	c, progress := l.c, l.Progress()
	result := Result{
		Status: progress.Status, Questions: c.asked, WorstCase: l.Plan().WorstCase, Net: c.net(nil), Best: c.assignment(c.outcome),
		Condition: "exact if the answers were right, and the dependencies form no cycle", Unverified: c.names(c.stale | c.doubtful), Unknown: []Gap{},
	}
	if len(c.spec.Constraints().Forbidden) > 0 {
		result.Condition = "an outcome that no allowed change of one attribute improves"
	}
	if progress.Status == inquiry.Contradiction {
		result.Best, result.Conflict = nil, &Conflict{
			Kind: Cycle, Attributes: c.names(c.domains.varying()), Comparisons: []Comparison{},
			Message: "each improvement calls for another, so the preferences depend on each other in a cycle",
		}
	}
	return result
}
