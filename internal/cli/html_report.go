package cli

import (
	"slices"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/web"
)

// writeReport writes the search as one page, if --report asks for it.
func (s *sessionOf[Q, A]) writeReport(open []inquiry.Asked[Q]) error {
	if s.settings.Report == "" {
		return nil
	}
	if holdsData(s.settings.Report) && s.holdsNothing() {
		s.say("kept %s as it is, since this search has learnt nothing yet", s.settings.Report)
		return nil
	}
	view, err := s.view(nil)
	if err != nil {
		return err
	}
	report := web.Report{View: view}
	for _, asked := range open {
		report.Waiting = append(report.Waiting, web.Entry{ID: asked.ID, Text: asked.Question.String()})
	}
	if view.Search != nil {
		for _, asked := range report.Waiting {
			view.Search.Next = append(view.Search.Next, asked.Text)
		}
		report.Picture = view.Search.Picture()
	} else if subject, ok := s.subject.(interface{ picture() *draw.Picture }); ok {
		report.Picture = subject.picture()
	}
	// Telling the facts again leaves the learner as it was.
	s.subject.Reset()
	note := func() {
		progress := s.subject.Progress()
		report.Undecided = append(report.Undecided, progress.Total-progress.Decided)
	}
	note()
	for _, fact := range s.inquiry.Facts() {
		if err := s.subject.Tell(fact.Question, fact.Answer); err != nil {
			return err
		}
		note()
	}
	var page strings.Builder
	if err := report.Write(&page); err != nil {
		return err
	}
	return s.writeOut(s.settings.Report, page.String(), s.path)
}

// holdsNothing reports whether the search is unfinished, and no answer has said anything.
func (s *sessionOf[Q, A]) holdsNothing() bool {
	return s.inquiry.Progress().Status == inquiry.Stopped && !slices.ContainsFunc(s.inquiry.Facts(), func(fact inquiry.Fact[Q, A]) bool {
		switch answer := any(fact.Answer).(type) {
		case cut.Verdict:
			return answer != cut.Skip
		case elicit.Answer:
			return answer != elicit.Unsure
		}
		return true
	})
}
