package inquiry

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Journal makes an inquiry last. A change counts only once its method has
// returned nil.
type Journal[Q Question, A any] interface {
	// Asked records questions handed out to be answered later.
	Asked(questions []Asked[Q]) error
	// Answered records a fact.
	Answered(fact Fact[Q, A]) error
	// Undone records that the fact with an id is taken back.
	Undone(id int) error
}

// History is what an earlier run of an inquiry left.
type History[Q Question, A any] struct {
	Facts []Fact[Q, A]
	// Open holds the questions handed out and not yet answered.
	Open []Asked[Q]
	// LastID is the highest id ever used. No id is used twice.
	LastID int
}

// Options are an inquiry's settings. The zero value asks one question at a
// time, without limit, and keeps no record.
type Options[Q Question, A any] struct {
	// Jobs is the most questions that are open at once.
	Jobs int
	// Budget, if positive, is the most answers to ask for, History included.
	Budget  int
	History History[Q, A]
	Journal Journal[Q, A]
	// Reserved reports ids not to use, such as numbers that name a vertex.
	Reserved func(id int) bool
	// Changed is called after each fact that is told or taken back.
	Changed func(fact Fact[Q, A], undone bool)
}

// Inquiry runs one learner. It is not safe for concurrent use.
type Inquiry[Q Question, A any] struct {
	learner Learner[Q, A]
	options Options[Q, A]
	facts   []Fact[Q, A]
	open    []Asked[Q]
	lastID  int
	// handedOut is the highest id that the journal knows as a question.
	handedOut int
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
		lastID: history.LastID, handedOut: history.LastID,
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
			in.open = append(in.open, Asked[Q]{ID: in.nextID(), Question: question})
		}
	}
	return slices.Clone(in.open[:min(room, len(in.open))])
}

// HandOut is Open for questions that another run will get the answers to: the
// journal keeps their ids.
func (in *Inquiry[Q, A]) HandOut() ([]Asked[Q], error) {
	open := in.Open()
	fresh := slices.DeleteFunc(slices.Clone(open), func(asked Asked[Q]) bool { return asked.ID <= in.handedOut })
	if len(fresh) > 0 && in.options.Journal != nil {
		if err := in.options.Journal.Asked(fresh); err != nil {
			return nil, err
		}
		in.handedOut = fresh[len(fresh)-1].ID
	}
	return open, nil
}

func (in *Inquiry[Q, A]) nextID() int {
	in.lastID++
	for in.options.Reserved != nil && in.options.Reserved(in.lastID) {
		in.lastID++
	}
	return in.lastID
}

// Tell adds a fact, which need not have been asked for. It closes the open
// question with the fact's id or, if that is 0, one with the same question.
// After an error the fact does not count.
func (in *Inquiry[Q, A]) Tell(fact Fact[Q, A]) error {
	if err := in.learner.Tell(fact.Question, fact.Answer); err != nil {
		return fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	key := fact.Question.String()
	at := slices.IndexFunc(in.open, func(asked Asked[Q]) bool {
		return (fact.ID == 0 || fact.ID == asked.ID) && asked.Question.String() == key
	})
	if at >= 0 {
		fact.ID = in.open[at].ID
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
	if at >= 0 {
		in.open = slices.Delete(in.open, at, at+1)
	}
	in.facts = append(in.facts, fact)
	in.changed(fact, false)
	return nil
}

// Undo takes back the answer with an id, or the latest if id is 0. Open
// questions are withdrawn, since they may rest on it.
func (in *Inquiry[Q, A]) Undo(id int) error {
	at := len(in.facts) - 1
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
	in.open = nil
	if err := in.rebuild(); err != nil {
		return err
	}
	in.changed(fact, true)
	return nil
}

func (in *Inquiry[Q, A]) changed(fact Fact[Q, A], undone bool) {
	if in.options.Changed != nil {
		in.options.Changed(fact, undone)
	}
}
