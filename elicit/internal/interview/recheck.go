package interview

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// believe takes in the latest answer. With Options.Recheck, one to a question
// that was answered before replaces the earlier.
func (l *Interview) believe(f pref.Fact) {
	b := pref.Belief{Fact: f, Number: len(l.told)}
	at := -1
	if l.options.Recheck && l.poll == nil {
		at = slices.IndexFunc(l.beliefs, func(held pref.Belief) bool { return held.Swap == f.Swap })
	}
	if l.next.chosen = false; at < 0 {
		l.beliefs = append(l.beliefs, b)
		l.known.add(f)
		return
	}
	b.Confirmed = true
	changed := l.beliefs[at].Relation != f.Relation
	l.beliefs[at], l.repeated = b, l.repeated+1
	if changed {
		beliefs := l.beliefs
		l.forget()
		for _, held := range beliefs {
			l.known.add(held.Fact)
		}
		l.beliefs = beliefs
		l.renew()
	}
}

// doubted returns the conflicting facts that have not been asked again.
func (l *Interview) doubted() (doubts []pref.Belief) {
	if l.known.fault == nil || !l.options.Recheck || l.poll != nil {
		return nil
	}
	positions, _ := l.known.evidence()
	for _, position := range slices.Backward(positions) {
		if !l.beliefs[position].Confirmed {
			doubts = append(doubts, l.beliefs[position])
		}
	}
	return doubts
}
