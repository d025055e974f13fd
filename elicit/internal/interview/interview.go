// Package interview learns a whole net from swaps: the paper's Algorithms 1 and 2, repaired.
//
// Each attribute has a fixed schedule of questions, whose cost is the promised worst case. An
// adaptive interview asks cheaper ones for as long as finishing by the schedules still fits.
package interview

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/elicit/internal/vote"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Interview learns a whole net from swaps.
type Interview struct {
	*space.Space
	options Options
	class   class
	arrays  [][]pref.Context // for each attribute, the rows of its schedule

	told []pref.Swap
	// beliefs holds the facts that known has, and checks those that only test it.
	beliefs, checks []pref.Belief
	// aside holds the facts on attributes that the spec states in full.
	aside []pref.Belief
	// repeated counts the answers that replaced earlier ones, and assumed the facts
	// that the spec gave.
	repeated, assumed int
	poll              *vote.Poll // nil unless answers may be wrong
	// strayed says that some vote was not the one asked for.
	strayed   bool
	known     *knowledge
	schedules []*schedule
	promise   promise
	// next remembers the question to ask, until the next fact.
	next struct {
		swap        pref.Swap
		chosen, due bool
		isCheck     bool
	}
}

// Options are those of package elicit's Options, which says what they mean.
type Options struct {
	Parents, MaxWrong, Check, Carried int
	// Adaptive lets the interview leave the schedules, for as long as it keeps its promise.
	Adaptive                            bool
	AllowCycles, TolerateWrong, Recheck bool
	Seed                                uint64
}

// New returns an interview that has been told nothing.
func New(sp *space.Space, options Options) (*Interview, error) {
	l := &Interview{Space: sp, options: options, class: newClass(sp, options), arrays: make([][]pref.Context, len(sp.Domains))}
	for attribute := range sp.Asked().All() {
		// With one parent these are Algorithm 1's contexts: each value once.
		rows, err := sp.Rows(attribute, l.class.maxParents)
		if err != nil {
			const advice = "allow fewer parents, attributes or values"
			return nil, fmt.Errorf("an interview with %d parents would be too long; %s (%w)", options.Parents, advice, err)
		}
		l.arrays[attribute] = rows
	}
	l.Reset()
	return l, nil
}

// Reset forgets every fact that was told.
func (l *Interview) Reset() {
	l.strayed, l.aside = false, nil
	l.told, l.checks, l.repeated, l.assumed, l.poll = nil, nil, 0, 0, nil
	if l.options.TolerateWrong {
		l.poll = vote.New(l.Space, l.tolerableWrong())
	}
	l.forget()
	l.assumeStatements()
	l.renew()
}

func (l *Interview) forget() {
	l.beliefs, l.known, l.schedules, l.next.chosen = nil, newKnowledge(l.class), nil, false
	// Only a schedule that skips what is implied can take an allowed context in place of a forbidden one.
	skipsImplied := l.options.Adaptive || l.Forbidden != nil
	for attribute, t := range l.known.tables {
		l.schedules = append(l.schedules, &schedule{space: l.Space, table: t, array: l.arrays[attribute], skipsImplied: skipsImplied})
	}
}

func (l *Interview) updatedSchedules() []*schedule {
	for _, c := range l.schedules {
		c.update()
	}
	return l.schedules
}

// Next returns the question to ask, or false if the interview is over.
func (l *Interview) Next() (pref.Swap, bool) {
	for !l.next.chosen {
		next := &l.next
		next.swap, next.due = l.choose()
		next.chosen, next.isCheck = true, false
		if next.due && l.assume(next.swap.Attribute, next.swap.Context) || !next.due && l.PartlyGiven != 0 && l.assumeStatements() {
			continue
		}
		if next.due && l.poll != nil {
			t := l.known.tables[next.swap.Attribute]
			how, ballot, decided := l.poll.Decide(next.swap, t.Parents, t.Suspects, t.Room)
			if decided {
				l.believe(pref.Fact{Swap: next.swap, Relation: how})
			}
			next.swap = ballot
		} else if doubts := l.doubted(); len(doubts) > 0 {
			next.swap, next.due = doubts[0].Swap, true
		} else if !next.due {
			next.swap, next.isCheck = l.nextCheck()
			next.due = next.isCheck
		}
	}
	return l.next.swap, l.next.due
}

// Tell adds a fact, asked for or not.
func (l *Interview) Tell(f pref.Fact) {
	isCheck := false
	if l.options.Check > 0 || l.poll != nil || l.PartlyGiven != 0 {
		l.Next() // what this answer is for depends on what the earlier ones settled
		// Only what the learnt net predicts can test it.
		isCheck = l.next.isCheck && l.Asked().Has(f.Attribute) && l.predict(f.Swap) != pref.Unknown
	}
	l.assume(f.Attribute, f.Context)
	l.told = append(l.told, f.Swap)
	switch l.next.chosen = false; {
	case isCheck:
		l.checks = append(l.checks, pref.Belief{Fact: f, Number: len(l.told)})
	case l.poll != nil:
		l.poll.Add(f)
		if l.strayed = l.strayed || f.Swap != l.next.swap; l.strayed && l.Forbidden != nil {
			l.countAround(f.Swap)
		}
	case l.Asked().Has(f.Attribute):
		l.believe(f)
	case !l.options.Recheck:
		l.setAside(f)
	}
	if len(l.told) == l.options.Carried {
		l.renew()
	}
}

// Needs reports whether an open question is still worth waiting for.
func (l *Interview) Needs(s pref.Swap) bool {
	next, due := l.Next()
	if !due {
		return false
	}
	t := l.known.tables[s.Attribute]
	return s == next || l.poll == nil && !l.next.isCheck && l.known.fault == nil && !t.WasUnsure(s) && !t.Follows(s)
}

// Progress says how far the interview has come.
func (l *Interview) Progress() inquiry.Progress {
	_, due := l.Next()
	unverified, total := l.unverified(), len(l.schedules)
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: len(l.told), Decided: total - unverified.Size(), Total: total}
	switch {
	case due:
		progress.Status, progress.Remaining = inquiry.Stopped, l.options.Check-len(l.checks)
		if !l.next.isCheck {
			progress.Remaining += l.remaining()*l.votesEach() + len(l.doubted())
		}
	case l.known.fault != nil:
		progress.Status = inquiry.Contradiction
	case unverified != 0:
		progress.Status = inquiry.Stopped
	}
	return progress
}

// unverified returns the attributes that are not finished, or that some answers
// have put in doubt.
func (l *Interview) unverified() (attributes set) {
	for _, c := range l.updatedSchedules() {
		attribute := c.table.Attribute
		if !c.finished() || l.known.fault != nil && slices.Contains(l.known.fault.attributes, attribute) {
			attributes = attributes.With(attribute)
		}
	}
	for _, check := range l.checks {
		if check.Relation != pref.Unknown && l.predict(check.Swap) != check.Relation {
			attributes = attributes.With(check.Attribute)
		}
	}
	if l.poll != nil {
		attributes |= l.poll.Disputed
	}
	return attributes
}
