package ui_test

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
	"github.com/sonde/sonde/journal"
)

// This file is a whole kind of search, as small as one can be: it finds a number.

var numberKind = session.Kind{
	Commands: func(e *session.Engine) []*console.Command { return []*console.Command{numberCommand(e)} },
	Flags:    func(*pflag.FlagSet) {},
	Open: func(s *session.Search, contents *journal.Contents) (session.Problem, error) {
		if contents.Kind != "number" {
			return nil, nil
		}
		p := &numberProblem{search: s}
		return p, session.Decode(s, &p.record, &struct{}{})
	},
}

func numberCommand(e *session.Engine) *console.Command {
	c, s := &console.Command{Use: "number", Args: []string{"--"}}, e.NewSearch()
	p := &numberProblem{search: s}
	s.Problem = p
	s.Bind(c.Flags(), "auto")
	c.Flags().IntVar(&p.record.Most, "most", 8, "the greatest that the number can be")
	c.Run = func(ctx context.Context, args console.Args) error {
		s.Who.Command = args.Command
		if err := s.Settle(); err != nil {
			return err
		}
		return s.Start(ctx)
	}
	return c
}

// numberRecord is what the journal keeps.
type numberRecord struct {
	Most int `json:"most"`
}

type numberProblem struct {
	search *session.Search
	record numberRecord
}

func (p *numberProblem) About() string       { return "a number" }
func (p *numberProblem) Bind(*pflag.FlagSet) {}
func (p *numberProblem) Settle() error       { return nil }

func (p *numberProblem) Record() session.Record {
	return session.Record{Kind: "number", Problem: session.ObjectOf(p.record)}
}

func (p *numberProblem) Rejoin(earlier session.Problem) bool {
	other, ok := earlier.(*numberProblem)
	return ok && other.record == p.record
}

func (p *numberProblem) Session() (*session.Session, error) {
	learner := &halving{most: p.record.Most}
	learner.Reset()
	byCommand := func(ctx context.Context, job *command.Job, question above) (bool, error) {
		printed, err := job.Output(ctx, p.search.Runnable().Process(question.String(), "{}", question.String()))
		return printed == "yes", err
	}
	return session.New(p.search, session.Subject[above, bool]{
		Learner: learner, Words: numberWords{learner}, Noun: "question",
		Task: func([]inquiry.Fact[above, bool]) command.Task[above, bool] { return byCommand },
	})
}

type numberWords struct{ learner *halving }

func (numberWords) Pose(question above) view.Question {
	choices := []view.Choice{{Key: 'y', Word: "yes"}, {Key: 'n', Word: "no"}}
	return view.Question{Steps: []view.Step{{Text: fmt.Sprintf("Is it above %s?", question), Choices: choices}}}
}

func (numberWords) ParseAnswer(_ above, word string) (bool, error) {
	if word != "yes" && word != "no" {
		return false, fmt.Errorf("%q is neither yes nor no", word)
	}
	return word == "yes", nil
}

func (numberWords) Describe(question above, answer bool) string {
	return fmt.Sprintf("above %s: %t", question, answer)
}

func (w numberWords) Report(run session.Run, _ []inquiry.Fact[above, bool]) view.Report {
	return numberReport{run, w.learner.low, w.learner.high}
}

type numberReport struct {
	session.Run
	Low  int `json:"low"`
	High int `json:"high"`
}

func (r numberReport) Describe(d *view.Doc) { d.Headline("It is from %d to %d.", r.Low, r.High) }

// above asks whether the number is above N.
type above struct {
	N int `json:"above"`
}

func (a above) String() string { return strconv.Itoa(a.N) }

// halving is the learner.
type halving struct{ most, low, high, told int }

func (h *halving) Reset()                    { h.low, h.high, h.told = 1, h.most, 0 }
func (h *halving) Needs(question above) bool { return h.low <= question.N && question.N < h.high }

func (h *halving) Ask(n int, open []above) []above {
	if n < 1 || len(open) > 0 || h.low >= h.high {
		return nil
	}
	return []above{{(h.low + h.high) / 2}}
}

func (h *halving) Tell(question above, isAbove bool) error {
	h.told++
	if isAbove {
		h.low = max(h.low, question.N+1)
	} else {
		h.high = min(h.high, question.N)
	}
	return nil
}

func (h *halving) Progress() inquiry.Progress {
	progress := inquiry.Progress{Status: inquiry.Stopped, Answered: h.told, Total: 1, Remaining: inquiry.Unbounded}
	if h.low == h.high {
		progress.Status, progress.Decided = inquiry.Complete, 1
	} else if h.low > h.high {
		progress.Status = inquiry.Contradiction
	}
	return progress
}
