package elicit

import (
	"iter"
	"slices"
)

// choose returns the next question, or false if the interview is over.
func (l *Learner) choose() (swap, bool) {
	if l.known.fault != nil {
		return swap{}, false
	}
	open := slices.DeleteFunc(slices.Clone(l.updatedCourses()), (*course).finished)
	spare := l.spare()
	if l.options.Strategy == Auto {
		// One order of each attribute comes first, so that an interview that is
		// cut short says something about all of them.
		for _, c := range open {
			if question, ok := l.firstAskable(c, spare, c.sorting(c.rows[:1])); ok && !l.forbids(question) {
				return question, true
			}
		}
		// An attribute gets cheaper with each descendant found, so those that
		// have many wait. The one in hand gains none, and stays in front.
		slices.SortStableFunc(open, func(a, b *course) int {
			return l.known.descendants[a.table.attribute].Size() - l.known.descendants[b.table.attribute].Size()
		})
	}
	// Forbidden questions wait, since other answers may make them needless.
	var hypothetical swap
	found := false
	for _, c := range open {
		if question, ok := l.firstAskable(c, spare, l.wishes(c)); ok && !l.forbids(question) {
			return question, true
		} else if ok && !found {
			hypothetical, found = question, true
		}
	}
	return hypothetical, found
}

// wishes yields the questions worth asking about an attribute, best first. They
// end with those of the fixed course, which the promise can always afford.
func (l *Learner) wishes(c *course) iter.Seq[swap] {
	halving := func(yield func(swap) bool) {
		if question, ok := c.halving(); ok {
			yield(question)
		}
	}
	switch {
	case l.options.Strategy != Auto:
		return chain(c.sorting(c.rows), halving)
	case c.table.torn:
		return chain(l.probing(c), halving, c.sorting(c.rows))
	}
	return chain(l.ordering(c.table), l.checking(c), c.sorting(c.rows))
}

func chain(sequences ...iter.Seq[swap]) iter.Seq[swap] {
	return func(yield func(swap) bool) {
		for _, sequence := range sequences {
			for question := range sequence {
				if !yield(question) {
					return
				}
			}
		}
	}
}

// firstAskable returns the first wish, or stand-in for one, that keeps the
// promise: either a question is to spare, or this one is paid for by the reserve.
func (l *Learner) firstAskable(c *course, spare int, wishes iter.Seq[swap]) (swap, bool) {
	t, free := c.table, min(spare, l.spareOf(c)) > 0
	patient := l.guaranteeHolds(t)
	var hypothetical []swap
	for wish := range wishes {
		question, ok := wish, false
		switch {
		case !patient && t.hopeless(wish):
		case !t.wasUnsure(wish):
			ok = free || l.reserved(c, wish)
		case free:
			question, ok = l.standIn(t, wish)
		}
		if !ok {
			continue
		}
		if question = c.detour(question); !l.forbids(question) {
			return question, true
		}
		if hypothetical = append(hypothetical, question); len(hypothetical) == maxHypothetical {
			break
		}
	}
	if hypothetical == nil {
		return swap{}, false
	}
	return hypothetical[0], true
}

// maxHypothetical is how many forbidden questions are passed over in looking for
// one that is not.
const maxHypothetical = 200

// reserved reports whether every answer to a question lowers the reserve.
func (l *Learner) reserved(c *course, question swap) bool {
	if c.advances(question) {
		return true
	}
	halving, ok := c.halving()
	return ok && halving == question && l.searchCost(c.table.attribute, c.rift.between.Size()) > 0
}
