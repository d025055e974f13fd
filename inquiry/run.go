package inquiry

import (
	"context"
	"errors"
)

// Answerer gets answers to questions.
type Answerer[Q Question, A any] interface {
	// Answer is given every question now open, and returns once it has at
	// least one fact. A question that an earlier call listed and this one does
	// not is no longer wanted. Facts returned beside an error still count.
	Answer(ctx context.Context, open []Asked[Q]) ([]Fact[Q, A], error)
}

// An Answerer returns one of these to steer the loop.
var (
	// ErrUndo takes back the latest answer.
	ErrUndo = errors.New("undo")
	// ErrStop ends the run and keeps what is known.
	ErrStop = errors.New("stop")
)

// Run asks until the search is over, the budget is spent, the answerer stops
// or ctx ends. Progress tells which; only the last is an error.
func (in *Inquiry[Q, A]) Run(ctx context.Context, answerer Answerer[Q, A]) error {
	for {
		in.shareCosts(answerer)
		open := in.Open()
		if len(open) == 0 {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		facts, err := answerer.Answer(ctx, open)
		for _, fact := range facts {
			if err := in.Tell(fact); err != nil {
				return err
			}
		}
		switch {
		case errors.Is(err, ErrUndo):
			if err := in.Undo(0); err != nil && !errors.Is(err, ErrNothingToUndo) {
				return err
			}
		case errors.Is(err, ErrStop):
			return nil
		case err != nil:
			return err
		}
	}
}

// Func is an Answerer that answers one question at a time.
type Func[Q Question, A any] func(question Q) (A, error)

// Answer answers the first open question.
func (f Func[Q, A]) Answer(_ context.Context, open []Asked[Q]) ([]Fact[Q, A], error) {
	answer, err := f(open[0].Question)
	if err != nil {
		return nil, err
	}
	return []Fact[Q, A]{{ID: open[0].ID, Question: open[0].Question, Answer: answer}}, nil
}

// Run takes a learner to the end of its search, with a function that answers.
func Run[Q Question, A any](ctx context.Context, learner Learner[Q, A], answer func(Q) (A, error)) error {
	in, err := New(learner, Options[Q, A]{})
	if err != nil {
		return err
	}
	return in.Run(ctx, Func[Q, A](answer))
}
