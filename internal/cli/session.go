package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/internal/runner"
	"github.com/sonde/sonde/journal"
)

// subject is one kind of search as the command line sees it: a learner, and the
// words for its questions, answers and result.
type subject[Q inquiry.Question, A any] interface {
	inquiry.Learner[Q, A]
	prompt.Form[Q, A]
	// noun is what a question is called.
	noun() string
	// named returns the question that a user means by a name.
	named(name string) (Q, error)
	// isName reports whether named would succeed.
	isName(text string) bool
	// describe writes a fact in a few words.
	describe(question Q, answer A) string
	// news returns what has been found since it was last called.
	news() []string
	// task returns the way in which the search's command answers a question.
	task(logs string, facts []inquiry.Fact[Q, A]) runner.Task[Q, A]
	report(facts []inquiry.Fact[Q, A], about runReport[Q]) report
	// enter is called before anything is asked, and leave after.
	enter(ctx context.Context) error
	leave() error
}

// runReport is the part of a result that is about the run.
type runReport[Q inquiry.Question] struct {
	Progress inquiry.Progress `json:"progress"`
	Journal  string           `json:"journal,omitempty"`
	Logs     string           `json:"logs,omitempty"`
	// Ask holds the questions that wait for `sonde tell`.
	Ask []prompt.Wire[Q] `json:"ask,omitempty"`
	// Spent is what the answers so far come to at --cost.
	Spent *spent `json:"spent,omitempty"`
	// EarlierAnswers counts those that another command gave than the present one.
	EarlierAnswers []earlierAnswers `json:"earlier_answers,omitempty"`

	// onPage says that the result is for a page, which shows tables by itself.
	onPage bool
}

// sessionOf is the session for one type of question and answer.
type sessionOf[Q inquiry.Question, A any] struct {
	*search
	subject subject[Q, A]
	history inquiry.History[Q, A]
	inquiry *inquiry.Inquiry[Q, A]
	logs    string
	// unsaved says that the output file may be behind the answers.
	unsaved bool
	// exhausted is set if the search is not over, yet has nothing left to ask.
	exhausted bool
}

func newSession[Q inquiry.Question, A any](search *search, subject subject[Q, A]) (session, error) {
	s := &sessionOf[Q, A]{search: search, subject: subject}
	var err error
	if s.contents != nil {
		s.history, err = journal.History[Q, A](s.contents)
		s.awaited = len(s.history.Open) > 0
	}
	return s, err
}

// replay tells the learner what the journal holds.
func (s *sessionOf[Q, A]) replay() (err error) {
	if s.inquiry != nil {
		return nil
	}
	options := inquiry.Options[Q, A]{
		Jobs: s.settings.Jobs, Budget: s.settings.Budget, History: s.history, Changed: s.narrate,
		// `sonde tell 7 bad` must not be able to mean two things.
		Reserved: func(id int) bool { return s.subject.isName(strconv.Itoa(id)) },
	}
	if s.writer != nil {
		options.Journal = journal.For[Q, A](s.writer)
	}
	if s.inquiry, err = inquiry.New(s.subject, options); err != nil {
		return badInput(fmt.Errorf("%s: %w", s.path, err))
	}
	s.subject.news()
	return nil
}

// working runs something that may ask, between the subject's enter and leave.
func (s *sessionOf[Q, A]) working(ctx context.Context, work func() error) error {
	if err := s.replay(); err != nil {
		return err
	}
	defer willTidy()()
	err := s.subject.enter(ctx)
	if err == nil {
		err = work()
	}
	if leaveErr := errors.Join(s.save(), s.subject.leave()); leaveErr != nil {
		if err == nil || errors.Is(err, errPartial) {
			return leaveErr
		}
		s.say("sonde: %s", leaveErr)
	}
	return err
}

// save writes the output file of a subject that has one. A command that only
// looks leaves it alone, since the user may have edited it.
func (s *sessionOf[Q, A]) save() error {
	if subject, ok := s.subject.(interface{ save() error }); ok && s.unsaved {
		return subject.save()
	}
	return nil
}

func (s *sessionOf[Q, A]) ask(ctx context.Context) error {
	// While a search waits in the user's checkout, that holds an old commit, which may lack the script.
	displaced := s.awaited && s.settings.Checkout == gitrepo.InPlace
	if s.who.byCommand(s.settings) && !displaced {
		if err := s.settings.Command.Check(); err != nil {
			return badInput(err)
		}
	}
	if s.replaced && !s.patternChanged {
		if progress, err := s.progress(); err != nil {
			return err
		} else if progress.Status != inquiry.Stopped {
			return badInput(errors.New("this search is over, so the new command would not run; start a new search with it"))
		}
	}
	if err := s.record(); err != nil {
		return err
	}
	return s.working(ctx, func() error {
		if s.who.byCommand(s.settings) && displaced {
			s.settings.ScriptSum = s.settings.Command.ScriptSum()
			if err := errors.Join(badInput(s.settings.Command.Check()), s.record()); err != nil {
				return err
			}
		}
		s.unsaved = len(s.history.Facts) > 0 || s.inquiry.Progress().Status == inquiry.Complete
		s.introduce()
		if subject, ok := s.subject.(interface {
			revise(*inquiry.Inquiry[Q, A]) error
		}); ok {
			if err := subject.revise(s.inquiry); err != nil {
				return err
			}
		}
		if s.who.manual {
			return s.handOut()
		}
		err := s.run(ctx)
		if err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, runner.ErrNoVerdict) {
			s.sayHowToGoOn()
			return err
		}
		if reportErr := s.conclude(); err == nil {
			return reportErr
		}
		return err
	})
}

// slowTest is how long a command may run before sonde says what it is doing.
const slowTest = 30 * time.Second

func (s *sessionOf[Q, A]) run(ctx context.Context) (err error) {
	stream, isStream := s.subject.(interface {
		feed(context.Context, *inquiry.Inquiry[Q, A]) error
	})
	switch {
	case isStream:
		return stream.feed(ctx, s.inquiry)
	case s.who.stdio:
		return s.inquiry.Run(ctx, prompt.NewProgram[Q, A](s.in, s.out))
	case s.who.byCommand(s.settings):
		if s.logs, err = s.logFolder(); err != nil {
			return err
		}
		task := runner.Watched(s.subject.task(s.logs, s.inquiry.Facts()), s.logs, slowTest, func(line string) { s.say("%s", line) })
		pool := runner.NewPool(s.settings.Jobs, task)
		defer pool.Close()
		if s.who.web {
			return s.browse(ctx, pool)
		}
		return s.inquiry.Run(ctx, pool)
	case s.who.web:
		return s.browse(ctx, nil)
	}
	return s.inquiry.Run(ctx, prompt.NewPerson(s.subject, s.in, s.log))
}

func (s *sessionOf[Q, A]) report(open []inquiry.Asked[Q]) report {
	earlier := s.earlierAnswers()
	return s.withCautions(s.subject.report(s.inquiry.Facts(), runReport[Q]{
		Progress: s.inquiry.Progress(), Journal: s.path, Logs: s.logs, Ask: prompt.NewAsk(open).Questions, EarlierAnswers: earlier,
		Spent: s.settings.Cost.spentOn(len(s.inquiry.Facts())),
	}), earlier)
}

// conclude prints the result, and returns its status as an error.
func (s *sessionOf[Q, A]) conclude() (err error) {
	if s.who.stdio {
		err = writeJSON(s.out, struct {
			Result report `json:"result"`
		}{s.report(nil)})
	} else {
		err = s.show(s.report(nil))
	}
	if err = errors.Join(err, s.writeReport(nil)); err != nil {
		return err
	}
	if answered := len(s.inquiry.Facts()); s.settings.Cost.Each > 0 {
		s.say("%s in all, at --cost: %s", count(answered, s.subject.noun()), s.settings.Cost.of(float64(answered)))
	}
	s.exhausted = len(s.inquiry.Open()) == 0
	s.sayHowToGoOn()
	return statusError(s.inquiry.Progress().Status)
}

func (s *sessionOf[Q, A]) cut() (cut.Result, error) {
	search, ok := s.subject.(interface{ Result() cut.Result })
	if !ok {
		return cut.Result{}, badInput(fmt.Errorf("%s is not the journal of a search for a cut", s.path))
	}
	err := s.replay()
	return search.Result(), err
}
