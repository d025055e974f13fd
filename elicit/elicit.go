// Package elicit learns a CP-net by asking which of two outcomes is better.
//
// [New] returns a [Learner] for the ask/tell loop of package inquiry. Its
// [Learner.Plan] promises a worst case before the first question, and its
// [Learner.Result] gives the net as far as it is known at any moment.
//
// The result is exact if, in each context, the values of each attribute fall
// into one order (ties allowed), no attribute depends on more than
// Options.Parents others and, unless Options.AllowCycles is set, the dependencies
// form no cycle. Answers that break these assumptions are reported as a
// [Conflict]. But [Auto] does not ask what the assumptions already imply, so
// its own questions will hardly ever show them to be false.
//
// The methods follow section 5 of Alanazi, Mouhoub and Zilles, "Interactive
// Learning of Acyclic Conditional Preference Networks".
package elicit

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/naming"
)

// Strategy is a way to choose questions. All make the same promise.
type Strategy string

// The strategies.
const (
	// Auto asks the fewest questions. It checks a known order instead of sorting
	// again, and skips whatever the earlier answers imply.
	Auto Strategy = "auto"
	// Tree is the paper's Algorithm 1, for at most one parent.
	Tree Strategy = "tree"
	// Bounded is the paper's Algorithm 2, repaired by a binary search for each
	// parent: it sorts each attribute in every row of a covering array.
	Bounded Strategy = "bounded"
)

// Options are a learner's settings.
type Options struct {
	// Parents is the most other attributes that one may depend on. 0 means that
	// the attributes are independent.
	Parents int
	// Strategy is Auto if empty.
	Strategy Strategy
	// AllowCycles lets attributes depend on each other in a cycle.
	AllowCycles bool
	// TolerateWrong takes some answers to be wrong, and decides each question by votes.
	TolerateWrong bool
	// MaxWrong, if positive, lowers how many wrong answers near any one question the
	// votes must withstand, and so their cost.
	MaxWrong int
	// Recheck has answers that conflict asked again before they end the interview.
	Recheck bool
	// Check is how many further questions test the net at the end.
	Check int
	// Seed decides which outcome of each question is A.
	Seed uint64
	// Carried is the number of leading facts that were gathered under other
	// settings. Once they are told, the worst case becomes that number plus the
	// most that can then remain.
	Carried int
}

// Learner is one interview. It is not safe for concurrent use.
type Learner struct {
	// layout is usual, unless a fact has shown a value that cannot be had.
	layout
	usual   layout
	options Options

	told []Comparison
	// beliefs holds the facts that known has, and checks those that only test it.
	beliefs, checks []belief
	// aside holds the facts on attributes that the spec states in full.
	aside []belief
	// repeated counts the answers that replaced earlier ones, and assumed the facts
	// that the spec gave.
	repeated, assumed int
	poll              *poll // nil unless answers may be wrong
	// strayed says that some vote was not the one asked for.
	strayed bool
	known   *knowledge
	courses []*course
	promise promise
	// next remembers the question to ask, until the next fact.
	next struct {
		swap        swap
		chosen, due bool
		isCheck     bool
	}
}

var _ inquiry.Learner[Question, Answer] = (*Learner)(nil)

// New returns a learner for a spec, which has been told nothing. It does not ask
// what the spec's statements answer, unless they are unverified, nor about a value
// that no allowed outcome has.
func New(spec *cpnet.Net, options Options) (*Learner, error) {
	m, err := newMenu(spec, feasible, options.Seed)
	if err != nil {
		return nil, err
	}
	if options.Strategy == "" {
		options.Strategy = Auto
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	l := &Learner{options: options}
	if l.usual, err = newLayout(m, options); err != nil {
		return nil, err
	}
	l.Reset()
	return l, nil
}

// layout is what an interview works out before its first question.
type layout struct {
	*menu
	class  class
	arrays [][]context // for each attribute, the rows of its fixed course
}

func newLayout(m *menu, options Options) (l layout, err error) {
	l = layout{m, newClass(m, options), make([][]context, len(m.domains))}
	for attribute := range m.asked().All() {
		// With one parent these are Algorithm 1's contexts: each value once.
		if l.arrays[attribute], err = m.rows(attribute, l.class.maxParents); err != nil {
			const advice = "allow fewer parents, attributes or values"
			return l, fmt.Errorf("an interview with %d parents would be too long; %s (%w)", options.Parents, advice, err)
		}
	}
	return l, nil
}

func (o Options) check() error {
	strategies := []string{string(Auto), string(Tree), string(Bounded)}
	switch {
	case !slices.Contains(strategies, string(o.Strategy)):
		return naming.Unknown("strategy", string(o.Strategy), slices.Values(strategies))
	case o.Parents < 0:
		return fmt.Errorf("the number of parents cannot be %d", o.Parents)
	case o.Carried < 0:
		return fmt.Errorf("the number of carried answers cannot be %d", o.Carried)
	case o.Check < 0 || o.MaxWrong < 0:
		return fmt.Errorf("a number of checks or wrong answers cannot be %d", min(o.Check, o.MaxWrong))
	case o.Strategy == Tree && o.Parents > 1:
		return fmt.Errorf("strategy tree allows one parent, not %d; use auto or bounded", o.Parents)
	}
	return nil
}

// Reset forgets every fact that was told.
func (l *Learner) Reset() { l.start(l.usual) }

// widen goes over to all the values of the spec, so as to take a fact that shows
// one which cannot be had.
func (l *Learner) widen(question Question, answer Answer) error {
	m, err := newWideMenu(l.original, l.seed)
	if err != nil {
		return err
	}
	if _, err := m.fact(question, answer); err != nil {
		return err
	}
	wide, err := newLayout(m, l.options)
	if err != nil {
		return err
	}
	told := l.told
	l.start(wide)
	for _, earlier := range told {
		_ = l.Tell(earlier.Question, earlier.Answer) // it was taken before
	}
	return nil
}

func (l *Learner) start(from layout) {
	l.layout, l.strayed, l.aside = from, false, nil
	l.told, l.checks, l.repeated, l.assumed, l.poll = nil, nil, 0, 0, nil
	if l.options.TolerateWrong {
		l.poll = &poll{menu: l.menu, maxWrong: l.tolerableWrong(), votes: map[swap][]relation{}}
	}
	l.forget()
	l.assumeStatements()
	l.renew()
}

func (l *Learner) tolerableWrong() int {
	maxWrong := tolerableWrong(l.domains.varying().Size(), l.class.maxParents)
	if l.options.MaxWrong > 0 {
		return min(maxWrong, l.options.MaxWrong)
	}
	return maxWrong
}

func (l *Learner) forget() {
	l.beliefs, l.known, l.courses, l.next.chosen = nil, newKnowledge(l.class), nil, false
	// Only a frugal course can take an allowed context in place of a forbidden one.
	frugal := l.options.Strategy == Auto || l.bans != nil
	for attribute, t := range l.known.tables {
		l.courses = append(l.courses, &course{menu: l.menu, table: t, array: l.arrays[attribute], frugal: frugal})
	}
}

func (l *Learner) updatedCourses() []*course {
	for _, c := range l.courses {
		c.update()
	}
	return l.courses
}

func (l *Learner) nextSwap() (swap, bool) {
	for !l.next.chosen {
		next := &l.next
		next.swap, next.due = l.choose()
		next.chosen, next.isCheck = true, false
		if next.due && l.assume(next.swap.attribute, next.swap.context) || !next.due && l.partly != 0 && l.assumeStatements() {
			continue
		}
		if next.due && l.poll != nil {
			t := l.known.tables[next.swap.attribute]
			how, vote, decided := l.poll.decide(next.swap, t.parents, t.suspects, t.room)
			if decided {
				l.believe(fact{next.swap, how})
			}
			next.swap = vote
		} else if doubts := l.doubted(); len(doubts) > 0 {
			next.swap, next.due = doubts[0].swap, true
		} else if !next.due {
			next.swap, next.isCheck = l.nextCheck()
			next.due = next.isCheck
		}
	}
	return l.next.swap, l.next.due
}

// Ask proposes one question at a time, since each answer shapes the next: none
// while another is open, or once the interview is over.
func (l *Learner) Ask(n int, open []Question) []Question {
	if n < 1 || len(open) > 0 {
		return nil
	}
	if next, due := l.nextSwap(); due {
		return []Question{l.question(next)}
	}
	return nil
}

// Tell adds a fact, asked for or not. It returns an error, and changes nothing,
// if the answer is unknown or the outcomes are not two of the spec's that differ
// in one attribute.
func (l *Learner) Tell(question Question, answer Answer) error {
	if l.lacks(question) {
		if err := l.widen(question, answer); err != nil {
			return err
		}
	}
	f, err := l.fact(question, answer)
	if err != nil {
		return err
	}
	isCheck := false
	if l.options.Check > 0 || l.poll != nil || l.partly != 0 {
		l.nextSwap() // what this answer is for depends on what the earlier ones settled
		// Only what the learnt net predicts can test it.
		isCheck = l.next.isCheck && l.asked().Has(f.attribute) && l.predict(f.swap) != unknown
	}
	l.assume(f.attribute, f.context)
	question.A, question.B = slices.Clone(question.A), slices.Clone(question.B)
	l.told = append(l.told, Comparison{Number: len(l.told) + 1, Question: question, Answer: answer})
	switch l.next.chosen = false; {
	case isCheck:
		l.checks = append(l.checks, belief{fact: f, number: len(l.told)})
	case l.poll != nil:
		l.poll.add(f)
		if l.strayed = l.strayed || f.swap != l.next.swap; l.strayed && l.bans != nil {
			l.countAround(f.swap)
		}
	case l.asked().Has(f.attribute):
		l.believe(f)
	case !l.options.Recheck:
		l.setAside(f)
	}
	if len(l.told) == l.options.Carried {
		l.renew()
	}
	return nil
}

// countAround takes in whatever a vote has helped to decide. Votes that were
// gathered on another way round the forbidden combinations would else be wasted.
func (l *Learner) countAround(vote swap) {
	t, centres := l.known.tables[vote.attribute], []swap{vote}
	for attribute := range l.domains.varying().Without(vote.attribute).All() {
		for value := range l.domains[attribute] {
			centres = append(centres, t.swap(vote.context.with(attribute, value), vote.pair))
		}
	}
	for _, centre := range centres {
		if !l.asked().Has(vote.attribute) || t.follows(centre) {
			continue
		}
		if how, _, decided := l.poll.decide(centre, t.parents, t.suspects, t.room); decided && how != unknown {
			l.believe(fact{centre, how})
		}
	}
}

// Needs reports whether an open question is still worth waiting for.
func (l *Learner) Needs(question Question) bool {
	f, err := l.fact(question, Unsure)
	next, due := l.nextSwap()
	if err != nil || !due {
		return false
	}
	t := l.known.tables[f.attribute]
	return f.swap == next || l.poll == nil && !l.next.isCheck && l.known.fault == nil && !t.wasUnsure(f.swap) && !t.follows(f.swap)
}

// Progress counts an attribute as decided once its parents and orders are all
// known. If unsure answers, a missed check or too many wrong votes leave some
// undecided, the status stays Stopped with nothing left to ask. Remaining holds
// as long as no further answer is Unsure.
func (l *Learner) Progress() inquiry.Progress {
	_, due := l.nextSwap()
	unverified, total := l.unverified(), len(l.courses)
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
func (l *Learner) unverified() (attributes set) {
	for _, c := range l.updatedCourses() {
		if attribute := c.table.attribute; !c.finished() || l.known.fault != nil && slices.Contains(l.known.fault.attributes, attribute) {
			attributes = attributes.With(attribute)
		}
	}
	for _, check := range l.checks {
		if check.relation != unknown && l.predict(check.swap) != check.relation {
			attributes = attributes.With(check.attribute)
		}
	}
	if l.poll != nil {
		attributes |= l.poll.disputed
	}
	return attributes
}
