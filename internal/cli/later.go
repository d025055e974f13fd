package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/prompt"
)

// This file holds what is done to a search between runs: status, next, tell and undo.

// handOut prints the open questions or, if there are none, the result.
func (s *sessionOf[Q, A]) handOut() error {
	open, err := s.inquiry.HandOut()
	if err != nil {
		return err
	}
	if len(open) == 0 {
		return s.conclude()
	}
	var text printer
	for _, asked := range open {
		// Steps also gets ready what the question needs, such as a checkout.
		steps, err := s.subject.Steps(asked.Question)
		if err != nil {
			return err
		}
		s.pose(&text, asked.ID, steps)
	}
	if err := s.writeReport(open); err != nil {
		return err
	}
	if s.json {
		return s.show(s.report(open))
	}
	_, err = fmt.Fprint(s.out, text.String())
	return err
}

func (s *sessionOf[Q, A]) status() error {
	if err := s.replay(); err != nil {
		return err
	}
	open := slices.DeleteFunc(s.history.Open, func(asked inquiry.Asked[Q]) bool {
		return s.inquiry.Progress().Status != inquiry.Stopped || !s.subject.Needs(asked.Question)
	})
	if err := errors.Join(s.show(s.report(open)), s.writeReport(open)); err != nil {
		return err
	}
	for _, asked := range open {
		s.say("waiting for %s %d: %s", s.subject.noun(), asked.ID, asked.Question)
	}
	if s.inquiry.Progress().Status == inquiry.Stopped {
		s.say("%s", s.progressLine())
	}
	return nil
}

func (s *sessionOf[Q, A]) progress() (inquiry.Progress, error) {
	if err := s.replay(); err != nil {
		return inquiry.Progress{}, err
	}
	return s.inquiry.Progress(), nil
}

func (s *sessionOf[Q, A]) next(ctx context.Context, sheet string) error {
	if sheet != "" && s.kind != kindCut {
		return badInput(errors.New("only a search for a cut has a sheet; for preferences, see 'sonde prefs survey'"))
	}
	if _, err := os.Stat(sheet); err == nil {
		if results, _, err := graphfile.ReadLabels(sheet, s.site().inTable); err != nil || len(results) > 0 {
			return badInput(fmt.Errorf("%s is not an empty sheet; write to another file", sheet))
		}
	}
	return s.working(ctx, func() error {
		if err := s.handOut(); err != nil || sheet == "" || len(s.inquiry.Open()) == 0 {
			return err
		}
		rows := [][]string{{"test", "vertex", "verdict"}}
		for _, asked := range s.inquiry.Open() {
			rows = append(rows, []string{strconv.Itoa(asked.ID), asked.Question.String(), ""})
		}
		return s.writeCSV(sheet, rows, s.path)
	})
}

// reply is an answer as the user wrote it.
type reply struct{ question, answer string }

// readSheet returns the results in a table of vertices and verdicts.
func (s *search) readSheet(path string) (replies []reply, err error) {
	if s.kind != kindCut {
		return nil, badInput(errors.New("--sheet is for a search for a cut; for preferences, see 'sonde prefs fit'"))
	}
	labels, notes, err := graphfile.ReadLabels(path, s.site().inTable)
	if s.sayNotes(notes); err == nil && len(labels) == 0 {
		err = badInput(fmt.Errorf("%s holds no verdicts", path))
	}
	for _, label := range labels {
		replies = append(replies, reply{label.Vertex, string(label.Verdict)})
	}
	return replies, err
}

// tell takes all the replies, or none if one cannot be understood. It hands out
// new questions only afterwards, so that they rest on the whole batch.
func (s *sessionOf[Q, A]) tell(ctx context.Context, replies []reply) error {
	return s.working(ctx, func() (err error) {
		facts := make([]inquiry.Fact[Q, A], len(replies))
		for i, reply := range replies {
			fact := &facts[i]
			if fact.ID, fact.Question, err = s.identify(reply.question); err != nil {
				return badInput(err)
			}
			if fact.Answer, err = s.subject.ParseAnswer(fact.Question, reply.answer); err != nil {
				return badInput(err)
			}
		}
		for _, fact := range facts {
			if s.isRecorded(fact) {
				s.say("already recorded: %s", s.subject.describe(fact.Question, fact.Answer))
			} else if err := s.inquiry.Tell(fact); err != nil {
				return err
			}
		}
		return s.handOut()
	})
}

// isRecorded reports whether a result given by name is old news. With a flaky
// test it never is, since each run counts.
func (s *sessionOf[Q, A]) isRecorded(fact inquiry.Fact[Q, A]) bool {
	isOpen := slices.ContainsFunc(s.history.Open, func(asked inquiry.Asked[Q]) bool { return asked.Question.String() == fact.Question.String() })
	return fact.ID == 0 && !isOpen && !s.settings.Cut.Flaky && slices.ContainsFunc(s.inquiry.Facts(), func(earlier inquiry.Fact[Q, A]) bool {
		return reflect.DeepEqual(earlier.Question, fact.Question) && reflect.DeepEqual(earlier.Answer, fact.Answer)
	})
}

// identify returns the question with a name or an id; the id is 0 for a name.
func (s *sessionOf[Q, A]) identify(text string) (id int, question Q, err error) {
	id, err = strconv.Atoi(text)
	if err != nil || s.subject.isName(text) {
		question, err = s.subject.named(text)
		return 0, question, err
	}
	for _, asked := range slices.Concat(s.history.Open, s.history.Withdrawn) {
		if asked.ID == id {
			return id, asked.Question, nil
		}
	}
	if slices.ContainsFunc(s.history.Facts, func(fact inquiry.Fact[Q, A]) bool { return fact.ID == id }) {
		return id, question, fmt.Errorf("%s %d is answered; to change the answer, first run:\n  %s", s.subject.noun(), id, s.hint("undo", text))
	}
	if _, err := s.subject.named(text); id > s.history.LastID && !errors.Is(err, errNotAnID) {
		return id, question, fmt.Errorf("no %s has id %d: %w", s.subject.noun(), id, err)
	}
	return id, question, fmt.Errorf("no open %s has id %d; see them with:\n  %s", s.subject.noun(), id, s.hint("next"))
}

func (s *sessionOf[Q, A]) undo(ctx context.Context, name string) error {
	return s.working(ctx, func() error {
		id, err := s.answerID(name)
		if err == nil {
			err = s.inquiry.Undo(id)
		}
		if errors.Is(err, inquiry.ErrNothingToUndo) {
			return badInput(err)
		}
		switch {
		case err != nil:
			return err
		case s.settings.Manual && s.inquiry.Progress().Status == inquiry.Stopped:
			return s.handOut()
		}
		defer s.sayHowToGoOn()
		return s.show(s.report(nil))
	})
}

// answerID returns the id of the latest answer about a name, an id as it is,
// or 0 for no text.
func (s *sessionOf[Q, A]) answerID(text string) (int, error) {
	if id, err := strconv.Atoi(text); text == "" || err == nil && id > 0 && !s.subject.isName(text) {
		return id, nil
	}
	question, err := s.subject.named(text)
	if err != nil {
		return 0, badInput(err)
	}
	for _, fact := range slices.Backward(s.inquiry.Facts()) {
		if fact.Question.String() == question.String() {
			return fact.ID, nil
		}
	}
	if slices.ContainsFunc(s.settings.Cut.Known, func(known cut.Observation) bool { return known.Vertex == question.String() }) {
		return 0, badInput(fmt.Errorf("%q came from --known; correct that file, then run:\n  %s", text, s.hint("resume", "--known", "FILE")))
	}
	return 0, fmt.Errorf("%w about %q", inquiry.ErrNothingToUndo, text)
}

// pose writes a question for `sonde tell` to answer.
func (s *sessionOf[Q, A]) pose(p *printer, id int, steps []prompt.Step) {
	p.line("%s %d", s.subject.noun(), id)
	var answers []string
	for _, step := range steps {
		p.line("  %s", strings.ReplaceAll(step.Text, "\n", "\n  "))
		words := make([]string, len(step.Choices))
		for i, choice := range step.Choices {
			if words[i] = choice.Word; choice.Prompt != "" {
				words[i] = "'A > B'"
			}
		}
		answers = append(answers, strings.Join(words, "|"))
	}
	p.line("  answer %s with: %s", strings.Join(answers, ","), s.hint("tell", strconv.Itoa(id), "ANSWER"))
}
