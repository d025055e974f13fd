package elicit

import (
	"slices"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/naming"
)

// Plan returns the cost. A lucky guess takes the lower bound to check.
func (l *Climber) Plan() Plan {
	c := l.c
	plan := Plan{WorstCase: c.limit() + slices.Max(c.domains)}
	for attribute := range c.menu.asked().All() {
		plan.LowerBound += c.possible[attribute].Size() - 1
	}
	// No question is asked twice, and a small spec does not have that many.
	distinct := 0
	for attribute := range c.menu.asked().All() {
		values := c.possible[attribute].Size()
		questions := values * (values - 1) / 2
		for other := range c.domains.varying().Without(attribute).All() {
			questions = min(plan.WorstCase, questions*c.possible[other].Size())
		}
		distinct += questions
	}
	if plan.WorstCase = min(plan.WorstCase, distinct); c.poll != nil {
		plan.WorstCase *= repeats
	}
	return plan
}

// Progress counts as decided the attributes that are best in the present outcome.
// The status is Stopped, with nothing left to ask, if answers leave some open.
func (l *Climber) Progress() inquiry.Progress {
	c, total := l.c, len(l.c.domains)
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: len(c.told), Decided: total - c.open().Size(), Total: total}
	switch {
	case c.due:
		progress.Status, progress.Remaining = inquiry.Stopped, max(1, l.Plan().WorstCase-len(c.told))
	case c.conflict != nil:
		progress.Status = inquiry.Contradiction
	case c.open() != 0:
		progress.Status = inquiry.Stopped
	}
	return progress
}

// open returns the attributes whose values are not shown to be best.
func (c *climber) open() set { return c.stale | c.doubtful | c.unexplored }

// Result returns the best outcome so far, without the attributes of which nothing
// is known. Its net holds only what the spec gave.
func (l *Climber) Result() Result {
	c, progress := l.c, l.Progress()
	result := Result{
		Status: progress.Status, Questions: len(c.told), WorstCase: l.Plan().WorstCase, Net: c.net(nil, 0), Conflict: c.conflict,
		Condition: c.condition(), Unverified: c.names(c.open()), Unknown: []Gap{},
	}
	if c.conflict != nil {
		return result
	}
	if len(result.Unverified) > 0 { // any attribute may depend on one that is still open
		result.Unverified = c.names(c.domains.varying())
	}
	for attribute, setting := range c.assignment(c.outcome) {
		compared := c.ranking(attribute, c.outcome.with(attribute, 0))[c.outcome.value(attribute)].Size() > 1
		if compared || !(c.fresh | c.doubtful).Has(attribute) {
			result.Best = append(result.Best, setting)
		}
	}
	return result
}

func (c *climber) condition() string {
	switch {
	case !c.acyclic:
		return "an outcome that no allowed one beats, if the answers were right"
	case c.bans != nil:
		return "an outcome that no allowed one beats, if the answers were right and the dependencies form no cycle"
	}
	return "exact if the answers were right, and the dependencies form no cycle"
}

// conflictOf describes answers that no acyclic net gives.
func (c *climber) conflictOf(evidence []belief) *Conflict {
	conflict := &Conflict{Kind: Cycle, Message: "they lead round a circle, in which an outcome is better than itself"}
	var attributes set
	for _, b := range slices.SortedFunc(slices.Values(evidence), func(a, b belief) int { return a.number - b.number }) {
		comparison := c.comparison(b)
		if c.poll == nil {
			comparison = c.told[b.number-1]
		}
		attributes, conflict.Comparisons = attributes.With(b.attribute), append(conflict.Comparisons, comparison)
	}
	if conflict.Attributes = c.names(attributes); attributes.Size() == 1 {
		conflict.Kind, conflict.Message = Inconsistent, "the answers fit no order of "+naming.Printable(conflict.Attributes[0])
	}
	return conflict
}
