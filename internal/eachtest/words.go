package eachtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/culprits"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/view"
)

// words is the session.Words of a search, and says what happens as it runs.
type words struct {
	search   *Search
	learner  *culprits.Search
	complete func(*Report) view.Report
	// announced holds what is no longer news.
	announced []string
}

// Pose implements session.Words.
func (w *words) Pose(question cut.Question) view.Question {
	title := w.search.Site.Title(question.Vertex)
	return view.Question{Steps: []view.Step{{Text: "Run the suite at " + title}}, Title: title, Vertices: []string{question.Vertex}}
}

// ParseAnswer implements session.Words.
func (w *words) ParseAnswer(cut.Question, string) (suite.Run, error) {
	return suite.Run{}, errors.New("with --each-test, only the command answers; to go on, perhaps with --skip: " + w.search.Hint("resume"))
}

// Describe implements session.Words.
func (w *words) Describe(question cut.Question, run suite.Run) string {
	title := w.search.Site.Title(question.Vertex)
	if run.IsSkip() {
		return "skip " + title
	}
	return fmt.Sprintf("%d of %d fail at %s", run.Count(suite.Failed), len(run.Tests), title)
}

// begin says the worst case. An end without results has stopped the search, so it is run again: the user may have mended the cause.
func (w *words) begin(in *inquiry.Inquiry[cut.Question, suite.Run]) error {
	s := w.search
	for _, end := range w.emptyEnds(in.Facts()) {
		s.Say("running %s again, since it gave no results", s.Site.Title(end.Question.Vertex))
		if err := in.Undo(end.ID); err != nil {
			return err
		}
	}
	for _, f := range slices.Clone(in.Facts()) {
		if f.Reason != "" && !f.Time.After(s.Settings.PreparedSince) {
			s.Say("running %s again, now that it is built in another way", s.Site.Title(f.Question.Vertex))
			if err := in.Undo(f.ID); err != nil {
				return err
			}
		}
	}
	if len(in.Facts()) == 0 {
		s.Say("at most %d runs if the tests have one culprit, %d if two, %d if three",
			w.learner.WorstCase(1), w.learner.WorstCase(2), w.learner.WorstCase(3))
	}
	return nil
}

// emptyEnds returns the runs without results that keep the search from starting.
func (w *words) emptyEnds(facts []fact) []fact {
	if obstacle := w.learner.Obstacle(); obstacle != culprits.NoResultsAtBad && obstacle != culprits.NoResultsAtGood {
		return nil
	}
	bad, good := w.learner.Ends()
	return slices.DeleteFunc(slices.Clone(facts), func(f fact) bool {
		return !f.Answer.IsSkip() || f.Question.Vertex != bad && !slices.Contains(good, f.Question.Vertex)
	})
}

func (w *words) news(told *fact) (lines []string) {
	if told != nil && len(told.Answer.Gaps) > 0 {
		lines = append(lines, phrase.SomeOf(told.Answer.Gaps, 3)+"; see "+w.search.LogNow(told.Log))
	}
	var now []string
	if total := w.learner.Progress().Total; total > 0 {
		now = append(now, "searching for "+phrase.Count(total, "test")+" that broke between the ends")
	}
	now = append(now, w.found("found ")...)
	for _, line := range now {
		if !slices.Contains(w.announced, line) {
			lines = append(lines, line)
		}
	}
	w.announced = now
	return lines
}

// found returns a line for each culprit so far.
func (w *words) found(prefix string) (lines []string) {
	for _, c := range culpritsOf(w.learner.Findings()) {
		lines = append(lines, prefix+w.search.title(c))
	}
	return lines
}

func (w *words) illustrate(bool) view.Illustration {
	return view.Illustration{Title: "Where did each test break?", Findings: w.found("")}
}

// title names a culprit.
func (s *Search) title(c Culprit) string {
	const most = 6
	titles := slices.Clone(c.Vertices)
	for i := range titles[:min(len(titles), most)] {
		titles[i] = s.Site.Title(titles[i])
	}
	lead := "culprit of " + phrase.Count(len(c.Tests), "test") + ": "
	switch {
	case len(titles) == 1:
		return lead + titles[0]
	case c.Suspects:
		return lead + fmt.Sprintf("one of %d suspects that runs cannot tell apart: %s", len(titles), phrase.SomeOf(titles, most))
	}
	return lead + "the loop of " + phrase.SomeOf(titles, most)
}
