package inquiry

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
)

// Inquiry runs one learner. It is not safe for concurrent use.
type Inquiry[Q Question, A any] struct {
	learner   Learner[Q, A]
	options   Options[Q, A]
	facts     []Fact[Q, A]
	open      []Asked[Q]
	withdrawn []Asked[Q]
	lastID    int
	// handedOut holds the questions that the journal takes to be open.
	handedOut []Asked[Q]
}

// ErrNothingToUndo is returned by Undo when there is no such answer.
var ErrNothingToUndo = errors.New("no answer to take back")

// ErrMalformed wraps a learner's reason for refusing a fact.
var ErrMalformed = errors.New("cannot take the answer")

// New starts an inquiry, and tells the learner the facts of options.History.
func New[Q Question, A any](learner Learner[Q, A], options Options[Q, A]) (*Inquiry[Q, A], error) {
	options.Jobs = max(1, options.Jobs)
	history := options.History
	in := &Inquiry[Q, A]{
		learner: learner, options: options,
		facts: slices.Clone(history.Facts), open: slices.Clone(history.Open),
		withdrawn: slices.Clone(history.Withdrawn), lastID: history.LastID, handedOut: slices.Clone(history.Open),
	}
	return in, in.replay()
}

func (in *Inquiry[Q, A]) replay() error {
	for _, fact := range in.facts {
		if err := in.learner.Tell(fact.Question, fact.Answer); err != nil {
			return fmt.Errorf("answer %d: %w", fact.ID, err)
		}
	}
	return nil
}

func (in *Inquiry[Q, A]) rebuild() error {
	in.learner.Reset()
	return in.replay()
}

// Facts returns the answers that count, oldest first. The caller must not
// change them.
func (in *Inquiry[Q, A]) Facts() []Fact[Q, A] { return in.facts }

// Progress returns the learner's progress.
func (in *Inquiry[Q, A]) Progress() Progress { return in.learner.Progress() }

// Open returns the questions to answer now. It drops those whose answers have
// become known and adds new ones, as far as jobs and budget allow. It returns
// none when the search is over or the budget is spent.
func (in *Inquiry[Q, A]) Open() []Asked[Q] {
	for {
		if open := in.propose(); !slices.ContainsFunc(open, in.screenOut) {
			return open
		}
	}
}

// screenOut answers a question that cannot be put, and reports whether it did.
func (in *Inquiry[Q, A]) screenOut(asked Asked[Q]) bool {
	if in.options.Screen == nil {
		return false
	}
	answer, reason := in.options.Screen(asked.Question)
	// If the journal fails, the question stays open, and its answer meets the same error.
	return reason != "" && in.Tell(Fact[Q, A]{ID: asked.ID, Question: asked.Question, Answer: answer, Reason: reason}) == nil
}

func (in *Inquiry[Q, A]) propose() []Asked[Q] {
	room := in.options.Jobs
	if in.options.Budget > 0 {
		room = min(room, in.options.Budget-len(in.facts))
	}
	if room <= 0 || in.learner.Progress().Status != Stopped {
		in.open = nil
		return nil
	}
	in.open = slices.DeleteFunc(in.open, func(asked Asked[Q]) bool { return !in.learner.Needs(asked.Question) })
	if len(in.open) < room {
		waiting := make([]Q, len(in.open))
		for i, asked := range in.open {
			waiting[i] = asked.Question
		}
		for _, question := range in.learner.Ask(room-len(in.open), waiting) {
			in.open = append(in.open, in.number(question))
		}
	}
	return slices.Clone(in.open[:min(room, len(in.open))])
}

// HandOut is Open for questions that another run will get the answers to: the
// journal keeps their ids.
func (in *Inquiry[Q, A]) HandOut() ([]Asked[Q], error) {
	open := in.Open()
	if err := in.recordOpen(open); err != nil {
		return nil, err
	}
	return open, nil
}

func (in *Inquiry[Q, A]) recordOpen(open []Asked[Q]) error {
	if in.options.Journal == nil || slices.EqualFunc(open, in.handedOut, func(a, b Asked[Q]) bool { return a.ID == b.ID }) {
		return nil
	}
	err := in.options.Journal.Asked(open)
	if err == nil {
		in.handedOut = slices.Clone(open)
	}
	return err
}

// number gives a question the id that it had before, if any: that may be written
// on a sample by now.
func (in *Inquiry[Q, A]) number(question Q) Asked[Q] {
	at := slices.IndexFunc(in.withdrawn, func(asked Asked[Q]) bool { return reflect.DeepEqual(asked.Question, question) })
	if at < 0 {
		return Asked[Q]{ID: in.nextID(), Question: question}
	}
	asked := in.withdrawn[at]
	in.withdrawn = slices.Delete(in.withdrawn, at, at+1)
	return asked
}

func (in *Inquiry[Q, A]) nextID() int {
	in.lastID++
	for in.options.Reserved != nil && in.options.Reserved(in.lastID) {
		in.lastID++
	}
	return in.lastID
}

// Tell adds a fact, which need not have been asked for. It closes the open or
// withdrawn question with the fact's id or, if that is 0, one with the same
// question. After an error the fact does not count.
func (in *Inquiry[Q, A]) Tell(fact Fact[Q, A]) error {
	if err := in.learner.Tell(fact.Question, fact.Answer); err != nil {
		return fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	key, posed := fact.Question.String(), slices.Concat(in.open, in.withdrawn)
	at := slices.IndexFunc(posed, func(asked Asked[Q]) bool {
		return (fact.ID == 0 || fact.ID == asked.ID) && asked.Question.String() == key
	})
	if at >= 0 {
		fact.ID = posed[at].ID
	} else {
		fact.ID = in.nextID()
	}
	if fact.Time.IsZero() {
		fact.Time = time.Now().UTC().Truncate(time.Millisecond)
	}
	if in.options.Journal != nil {
		if err := in.options.Journal.Answered(fact); err != nil {
			return errors.Join(err, in.rebuild())
		}
	}
	for _, list := range []*[]Asked[Q]{&in.open, &in.withdrawn, &in.handedOut} {
		*list = slices.DeleteFunc(*list, func(asked Asked[Q]) bool { return asked.ID == fact.ID })
	}
	in.facts = append(in.facts, fact)
	in.changed(fact, false)
	return nil
}

// Undo takes back the answer with an id or, if id is 0, the latest that Screen did not give. If all
// the jobs are taken, the newest question is withdrawn, since it may rest on that
// answer. The others may be under way, and stay open.
func (in *Inquiry[Q, A]) Undo(id int) error {
	at := len(in.facts) - 1
	for at > 0 && in.facts[at].Reason != "" && in.facts[at].Log == "" {
		at-- // it was screened out, and would be again at once
	}
	if id != 0 {
		at = slices.IndexFunc(in.facts, func(fact Fact[Q, A]) bool { return fact.ID == id })
	}
	if at < 0 {
		return ErrNothingToUndo
	}
	fact := in.facts[at]
	if in.options.Journal != nil {
		if err := in.options.Journal.Undone(fact.ID); err != nil {
			return err
		}
	}
	in.facts = slices.Concat(in.facts[:at], in.facts[at+1:])
	kept := min(len(in.open), in.options.Jobs-1)
	in.withdrawn = slices.Concat(in.withdrawn, in.open[kept:], []Asked[Q]{{ID: fact.ID, Question: fact.Question}})
	in.open = in.open[:kept]
	if err := in.rebuild(); err != nil {
		return err
	}
	in.changed(fact, true)
	if len(in.handedOut) == 0 {
		return nil
	}
	return in.recordOpen(in.open)
}

func (in *Inquiry[Q, A]) changed(fact Fact[Q, A], undone bool) {
	if in.options.Changed != nil {
		in.options.Changed(fact, undone)
	}
}
