package elicit

import (
	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/climb"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/inquiry"
)

// Climber finds only the best outcome. It improves one attribute at a time until
// none can be improved, which in an acyclic net is so of the best outcome alone.
// It needs no bound on the parents. It asks about a forbidden outcome only at the
// end, to see whether that leads to a better one that is allowed.
type Climber struct {
	climb      *climb.Climber
	transcript *transcript
}

var _ inquiry.Learner[Question, Answer] = (*Climber)(nil)

// NewClimber returns a learner for the best outcome of a spec. Of the options it
// uses Seed, TolerateWrong and AllowCycles.
func NewClimber(spec *cpnet.Net, options Options) (*Climber, error) {
	sp, err := space.New(spec, space.Trusted)
	if err != nil {
		return nil, err
	}
	return &Climber{
		climb:      climb.New(sp, !options.AllowCycles, options.TolerateWrong),
		transcript: &transcript{space: sp, seed: options.Seed, votes: options.TolerateWrong},
	}, nil
}

// Reset forgets every fact that was told.
func (l *Climber) Reset() {
	l.climb.Reset()
	l.transcript.told = nil
}

// Ask proposes one question at a time.
func (l *Climber) Ask(n int, open []Question) []Question {
	return l.transcript.ask(n, open, l.climb.Next)
}

// Needs reports whether a question is the one that the climber would ask.
func (l *Climber) Needs(question Question) bool {
	next := l.Ask(1, nil)
	return len(next) > 0 && next[0].String() == question.String()
}

// Tell adds a fact, asked for or not. Unless answers are votes, one to a question
// that was answered before replaces the earlier.
func (l *Climber) Tell(question Question, answer Answer) error {
	f, err := l.transcript.fact(question, answer)
	if err != nil {
		return err
	}
	l.transcript.add(question, answer)
	l.climb.Tell(f)
	return nil
}

// Plan returns the cost. A lucky guess takes the lower bound to check.
func (l *Climber) Plan() (plan Plan) {
	plan.LowerBound, plan.WorstCase = l.climb.Plan()
	return plan
}

// Progress counts as decided the attributes that are best in the present outcome.
// The status is Stopped, with nothing left to ask, if answers leave some open.
func (l *Climber) Progress() inquiry.Progress { return l.climb.Progress() }

// Result returns the best outcome so far, without the attributes of which nothing
// is known. Its net holds only what the spec gave.
func (l *Climber) Result() Result {
	result := l.transcript.result(l.Progress(), l.climb.Findings())
	result.WorstCase = l.Plan().WorstCase
	return result
}
