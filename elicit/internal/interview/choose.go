package interview

import (
	"iter"
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// choose returns the next question, or false if the interview is over.
func (l *Interview) choose() (pref.Swap, bool) {
	if l.known.fault != nil {
		return pref.Swap{}, false
	}
	open := slices.DeleteFunc(slices.Clone(l.updatedSchedules()), (*schedule).finished)
	spare := l.spare()
	if l.options.Adaptive {
		// One order of each attribute comes first, so that an interview that is
		// cut short says something about all of them.
		for _, c := range open {
			if question, ok := l.firstAskable(c, spare, c.sorting(c.rows[:1])); ok && !l.Forbids(question) {
				return question, true
			}
		}
		// An attribute gets cheaper with each descendant found, so those that
		// have many wait. The one in hand gains none, and stays in front.
		slices.SortStableFunc(open, func(a, b *schedule) int {
			return l.known.descendants[a.table.Attribute].Size() - l.known.descendants[b.table.Attribute].Size()
		})
	}
	// Forbidden questions wait, since other answers may make them needless.
	var hypothetical pref.Swap
	found := false
	for _, c := range open {
		if question, ok := l.firstAskable(c, spare, l.candidatesFor(c)); ok && !l.Forbids(question) {
			return question, true
		} else if ok && !found {
			hypothetical, found = question, true
		}
	}
	return hypothetical, found
}

// candidatesFor yields the questions worth asking about an attribute, best first. They
// end with those of the fixed schedule, which the promise can always afford.
func (l *Interview) candidatesFor(c *schedule) iter.Seq[pref.Swap] {
	halving := func(yield func(pref.Swap) bool) {
		if question, ok := c.halving(); ok {
			yield(question)
		}
	}
	switch {
	case !l.options.Adaptive:
		return chain(c.sorting(c.rows), halving)
	case c.table.Unexplained:
		return chain(l.probing(c), halving, c.sorting(c.rows))
	}
	return chain(l.ordering(c.table), l.checking(c), c.sorting(c.rows))
}

func chain(sequences ...iter.Seq[pref.Swap]) iter.Seq[pref.Swap] {
	return func(yield func(pref.Swap) bool) {
		for _, sequence := range sequences {
			for question := range sequence {
				if !yield(question) {
					return
				}
			}
		}
	}
}

// firstAskable returns the first candidate, or stand-in for one, that keeps the
// promise: either a question is to spare, or this one is paid for by the reserve.
func (l *Interview) firstAskable(c *schedule, spare int, candidates iter.Seq[pref.Swap]) (pref.Swap, bool) {
	t, free := c.table, min(spare, l.spareOf(c)) > 0
	patient := l.guaranteeHolds(t)
	var hypothetical []pref.Swap
	for candidate := range candidates {
		question, ok := candidate, false
		switch {
		case !patient && givenUp(t, candidate):
		case !t.WasUnsure(candidate):
			ok = free || l.reserved(c, candidate)
		case free:
			question, ok = l.standIn(t, candidate)
		}
		if !ok {
			continue
		}
		if question = c.detour(question); !l.Forbids(question) {
			return question, true
		}
		if hypothetical = append(hypothetical, question); len(hypothetical) == maxHypothetical {
			break
		}
	}
	if hypothetical == nil {
		return pref.Swap{}, false
	}
	return hypothetical[0], true
}

// reserved reports whether every answer to a question lowers the reserve.
func (l *Interview) reserved(c *schedule, question pref.Swap) bool {
	if c.advances(question) {
		return true
	}
	halving, ok := c.halving()
	return ok && halving == question && l.searchCost(c.table.Attribute, c.disagreement.Between.Size()) > 0
}
