package climb

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/naming"
)

// Plan returns the cost. A lucky guess takes the lower bound to check.
func (c *Climber) Plan() (lowerBound, worstCase int) {
	worstCase = c.limit() + slices.Max(c.Domains)
	for attribute := range c.Asked().All() {
		lowerBound += c.possible[attribute].Size() - 1
	}
	// No question is asked twice, and a small spec does not have that many.
	distinct := 0
	for attribute := range c.Asked().All() {
		values := c.possible[attribute].Size()
		questions := values * (values - 1) / 2
		for other := range c.Domains.Varying().Without(attribute).All() {
			questions = min(worstCase, questions*c.possible[other].Size())
		}
		distinct += questions
	}
	if worstCase = min(worstCase, distinct); c.poll != nil {
		worstCase *= c.poll.MostVotes()
	}
	return lowerBound, worstCase
}

// Progress counts as decided the attributes that are best in the present outcome.
// The status is Stopped, with nothing left to ask, if answers leave some open.
func (c *Climber) Progress() inquiry.Progress {
	total := len(c.Domains)
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: len(c.facts), Decided: total - c.open().Size(), Total: total}
	switch {
	case c.due:
		_, worstCase := c.Plan()
		progress.Status, progress.Remaining = inquiry.Stopped, max(1, worstCase-len(c.facts))
	case c.conflict != nil:
		progress.Status = inquiry.Contradiction
	case c.open() != 0:
		progress.Status = inquiry.Stopped
	}
	return progress
}

// open returns the attributes whose values are not shown to be best.
func (c *Climber) open() set { return c.stale | c.doubtful | c.unexplored }

// Findings returns the best outcome so far, without the attributes of which nothing
// is known. Its net holds only what the spec gave.
func (c *Climber) Findings() space.Findings {
	result := space.Findings{Net: c.Net(nil, 0), Contradiction: c.conflict, Condition: c.condition(), Unverified: c.Names(c.open())}
	if c.conflict != nil {
		return result
	}
	if len(result.Unverified) > 0 { // any attribute may depend on one that is still open
		result.Unverified = c.Names(c.Domains.Varying())
	}
	for attribute, setting := range c.Assignment(c.outcome) {
		compared := c.ranking(attribute, c.outcome.With(attribute, 0))[c.outcome.Value(attribute)].Size() > 1
		if compared || !(c.fresh | c.doubtful).Has(attribute) {
			result.Best = append(result.Best, setting)
		}
	}
	return result
}

func (c *Climber) condition() string {
	switch {
	case !c.acyclic:
		return "an outcome that no allowed one beats, if the answers were right"
	case c.Forbidden != nil:
		return "an outcome that no allowed one beats, if the answers were right and the dependencies form no cycle"
	}
	return "exact if the answers were right, and the dependencies form no cycle"
}

// conflictOf describes answers that no acyclic net gives.
func (c *Climber) conflictOf(evidence []pref.Belief) *space.Contradiction {
	conflict := &space.Contradiction{Kind: space.Cycle, Message: "they lead round a circle, in which an outcome is better than itself"}
	conflict.Evidence = slices.SortedFunc(slices.Values(evidence), func(a, b pref.Belief) int { return a.Number - b.Number })
	var attributes set
	for _, b := range evidence {
		attributes = attributes.With(b.Attribute)
	}
	if conflict.Attributes = c.Names(attributes); attributes.Size() == 1 {
		conflict.Kind, conflict.Message = space.Inconsistent, "the answers fit no order of "+naming.Printable(conflict.Attributes[0])
	}
	return conflict
}
