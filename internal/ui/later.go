package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/plaintext"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

// This file holds what is done to a search between runs.

// Status prints the result so far, and writes it as a page to the file report, if that is named.
func Status(s *session.Session, report string) error {
	s.Settings.Report = report
	if err := console.CheckReportPath(report); err != nil {
		return err
	}
	waiting := s.Waiting()
	if err := errors.Join(s.Show(s.Result(waiting)), writeReport(s, waiting)); err != nil {
		return err
	}
	for _, question := range waiting {
		s.Say("waiting for %s %d: %s", s.Noun, question.ID, question.Name)
	}
	s.SayProgress()
	return nil
}

// Next prints the open questions, and lists them in the file sheet, if that is named.
func Next(ctx context.Context, s *session.Session, sheet string) error {
	if sheet != "" && s.Sheet == nil {
		return refuseSheet(s)
	}
	if _, err := os.Stat(sheet); err == nil {
		if results, _, err := s.Sheet.Read(sheet); err != nil || len(results) > 0 {
			return console.Refuse("%s is not an empty sheet; write to another file", sheet)
		}
	}
	return s.Work(ctx, func() error {
		if err := handOut(s); err != nil || sheet == "" || len(s.Open()) == 0 {
			return err
		}
		rows := [][]string{{s.Noun, s.Sheet.NameHeading, s.Sheet.AnswerHeading}}
		for _, question := range s.Open() {
			rows = append(rows, []string{strconv.Itoa(question.ID), question.Name, ""})
		}
		return s.WriteOut(sheet, console.CSV(rows), s.Path)
	})
}

// Tell takes the answers in the file sheet, if that is named, and in pairs of a
// question and its answer. It hands out new questions only afterwards, so that
// they rest on the whole batch.
func Tell(ctx context.Context, s *session.Session, sheet string, pairs []string) error {
	var replies []session.Reply
	if sheet != "" {
		if s.Sheet == nil {
			return refuseSheet(s)
		}
		read, notes, err := s.Sheet.Read(sheet)
		s.SayNotes(notes)
		if err != nil {
			return err
		}
		replies = read
		if len(replies) == 0 {
			return console.Refuse("%s holds no %ss", sheet, s.Sheet.AnswerHeading)
		}
	}
	for pair := range slices.Chunk(pairs, 2) {
		replies = append(replies, s.Identify(pair[0], pair[1]))
	}
	return s.Work(ctx, func() error {
		if err := s.Tell(replies...); err != nil {
			return err
		}
		return handOut(s)
	})
}

func refuseSheet(s *session.Session) error {
	const reason = "--sheet does not apply to this kind of search"
	if s.InsteadOfSheet != "" {
		return console.Refuse("%s; %s", reason, s.InsteadOfSheet)
	}
	return console.Refuse(reason)
}

// Undo takes back the answer to a question, or the latest if that is empty.
func Undo(ctx context.Context, s *session.Session, question string) error {
	return s.Work(ctx, func() error {
		if err := s.Undo(question); err != nil {
			return err
		}
		if s.Settings.Manual && s.Progress().Status == inquiry.Stopped {
			return handOut(s)
		}
		defer s.SayHowToGoOn(false)
		return s.Show(s.Result(nil))
	})
}

// handOut prints the open questions or, if there are none, the result.
func handOut(s *session.Session) error {
	open, err := s.HandOut()
	if err != nil {
		return err
	}
	if len(open) == 0 {
		return conclude(s)
	}
	var d view.Doc
	for _, question := range open {
		posed, err := question.Present()
		if err != nil {
			return err
		}
		d.Group(fmt.Sprint(s.Noun, " ", question.ID), func(d *view.Doc) { describeForTell(d, s, question.ID, posed) })
	}
	if err := writeReport(s, open); err != nil {
		return err
	}
	if s.JSON {
		return s.Show(s.Result(open))
	}
	_, err = io.WriteString(s.Out, plaintext.Layout(d))
	return err
}

func describeForTell(d *view.Doc, s *session.Session, id int, question view.Question) {
	var answers []string
	for _, step := range question.Steps {
		d.List(strings.Split(step.Text, "\n")...)
		words := make([]string, len(step.Choices))
		for i, choice := range step.Choices {
			words[i] = cmp.Or(choice.Form, choice.Word)
		}
		if step.Typed != "" {
			words = slices.Insert(words, 0, strings.ToUpper(step.Typed))
		}
		answers = append(answers, strings.Join(words, "|"))
	}
	if len(question.Steps) == 1 && answers[0] == "" {
		d.Add(s.Advise("only the command can answer:", "resume"))
		return
	}
	d.Add(s.Advise(fmt.Sprintf("answer %s with:", strings.Join(answers, ",")), "tell", strconv.Itoa(id), "ANSWER"))
}
