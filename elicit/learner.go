package elicit

import (
	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/interview"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/inquiry"
)

// Learner is one interview. It is not safe for concurrent use.
type Learner struct {
	options Options
	// current is usual, unless a fact has shown a value that cannot be had.
	usual, current *interview.Interview
	transcript     transcript
}

var _ inquiry.Learner[Question, Answer] = (*Learner)(nil)

// New returns a learner for a spec, which has been told nothing. It does not ask
// what the spec's statements answer, unless they are unverified, nor about a value
// that no allowed outcome has.
func New(spec *cpnet.Net, options Options) (*Learner, error) {
	sp, err := space.New(spec, space.Feasible)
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
	if l.usual, err = l.newInterview(sp); err != nil {
		return nil, err
	}
	l.use(l.usual)
	return l, nil
}

func (l *Learner) newInterview(sp *space.Space) (*interview.Interview, error) {
	o := l.options
	return interview.New(sp, interview.Options{
		Parents: o.Parents, Adaptive: o.Strategy == Auto, AllowCycles: o.AllowCycles, TolerateWrong: o.TolerateWrong,
		MaxWrong: o.MaxWrong, Recheck: o.Recheck, Check: o.Check, Seed: o.Seed, Carried: o.Carried,
	})
}

// use goes over to an interview that has been told nothing.
func (l *Learner) use(fresh *interview.Interview) {
	l.current, l.transcript = fresh, transcript{space: fresh.Space, seed: l.options.Seed, votes: l.options.TolerateWrong}
}

// Reset forgets every fact that was told.
func (l *Learner) Reset() {
	l.usual.Reset()
	l.use(l.usual)
}

// Ask proposes one question at a time, since each answer shapes the next: none
// while another is open, or once the interview is over.
func (l *Learner) Ask(n int, open []Question) []Question {
	return l.transcript.ask(n, open, l.current.Next)
}

// Tell adds a fact, asked for or not. It returns an error, and changes nothing,
// if the answer is unknown or the outcomes are not two of the spec's that differ
// in one attribute.
func (l *Learner) Tell(question Question, answer Answer) error {
	if l.transcript.lacks(question) {
		if err := l.widen(question, answer); err != nil {
			return err
		}
	}
	f, err := l.transcript.fact(question, answer)
	if err != nil {
		return err
	}
	l.transcript.add(question, answer)
	l.current.Tell(f)
	return nil
}

// widen goes over to all the values of the spec, so as to take a fact that shows
// one which cannot be had.
func (l *Learner) widen(question Question, answer Answer) error {
	sp, err := space.NewWide(l.usual.Original)
	if err != nil {
		return err
	}
	if _, err := (&transcript{space: sp}).fact(question, answer); err != nil {
		return err
	}
	wide, err := l.newInterview(sp)
	if err != nil {
		return err
	}
	told := l.transcript.told
	l.use(wide)
	for _, earlier := range told {
		_ = l.Tell(earlier.Question, earlier.Answer) // it was taken before
	}
	return nil
}

// Needs reports whether an open question is still worth waiting for.
func (l *Learner) Needs(question Question) bool {
	f, err := l.transcript.fact(question, Unsure)
	return err == nil && l.current.Needs(f.Swap)
}

// Progress counts an attribute as decided once its parents and orders are all
// known. If unsure answers, a missed check or too many wrong votes leave some
// undecided, the status stays Stopped with nothing left to ask. Remaining holds
// as long as no further answer is Unsure.
func (l *Learner) Progress() inquiry.Progress { return l.current.Progress() }

// Plan returns the interview's cost as it stood before the first fact or, once
// they are told, after those of Options.Carried.
func (l *Learner) Plan() (plan Plan) {
	plan.LowerBound, plan.WorstCase = l.current.Plan()
	plan.UnsureAnswers, plan.WrongAnswers = l.current.Tolerance()
	return plan
}

// Conflict returns the answers that conflict, if some do. With Options.Recheck
// the interview goes on while it asks them again.
func (l *Learner) Conflict() *Conflict { return l.transcript.conflict(l.current.Contradiction()) }

// Result returns the net as far as it is known.
func (l *Learner) Result() Result {
	result := l.transcript.result(l.Progress(), l.current.Findings())
	result.WorstCase = l.current.WorstCase()
	result.UnsureAnswers, result.WrongAnswers = l.current.Tolerance()
	if l.options.Check > 0 {
		predicted, missed := l.current.Checks()
		result.Check = &Check{Asked: predicted + len(missed), Predicted: predicted, Missed: []Comparison{}}
		for _, number := range missed {
			result.Check.Missed = append(result.Check.Missed, l.transcript.told[number-1])
		}
	}
	return result
}
