package cutsearch

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/testlog"
	"github.com/sonde/sonde/internal/view"
)

// This file is about --fails-with.

// mostUnmatched is how many failures may miss the pattern, with none to match it,
// before a search pauses. A slip in the pattern would otherwise have every bad vertex tested.
const mostUnmatched = 5

// unmatchedEnd returns the test of a bad end, if neither that failure nor any other has matched the pattern.
func (s *Search) unmatchedEnd(facts []Fact) (end Fact, found bool) {
	if s.Settings.Command.FailsWith == "" || slices.ContainsFunc(facts, func(fact Fact) bool { return fact.Answer == cut.Bad }) {
		return end, false
	}
	at := slices.IndexFunc(facts, func(fact Fact) bool {
		return slices.Contains(s.Cut.Bad, fact.Question.Vertex) && s.isOtherFailure(fact)
	})
	if at < 0 {
		return end, false
	}
	return facts[at], true
}

// pauseForPattern returns a session's Pause. It pauses once for a pattern: to resume is to stand by it.
func (s *Search) pauseForPattern() func(facts []Fact) bool {
	var started, accepted bool
	return func(facts []Fact) bool {
		if accepted {
			return false
		}
		_, unmatched := s.unmatchedEnd(facts)
		doubtful := unmatched && len(s.otherFailures(facts)) >= mostUnmatched
		accepted, started = doubtful && !started && !s.PatternChanged, true
		return doubtful && !accepted
	}
}

// patternNotes tells of the tests that the pattern made skips.
func (r *Report) patternNotes() (notes []view.Note) {
	s := r.search
	if others := s.otherFailures(r.Answers); len(others) > 0 {
		notes = view.Notes(fmt.Sprintf("%s did not match --fails-with, and counted as a skip: %s",
			phrase.Count(len(others), "failure"), phrase.SomeTitles(others, r.title, 3)))
	}
	if _, unmatched := s.unmatchedEnd(r.Answers); unmatched {
		text := fmt.Sprintf("No failure matches %s, not even at the bad end. Check the pattern",
			phrase.Command(s.Settings.Command.FailsWith))
		if s.Path == "" {
			return append(notes, view.Note{Text: text + "."})
		}
		notes = append(notes, s.Advise(text+"; another reuses these tests:", "resume", "--fails-with", "REGEXP"))
	}
	return notes
}

// otherFailures returns the vertices that failed, but not as --fails-with says.
func (s *Search) otherFailures(facts []Fact) (vertices []string) {
	for _, fact := range facts {
		if s.isOtherFailure(fact) {
			vertices = append(vertices, fact.Question.Vertex)
		}
	}
	return vertices
}

func (s *Search) isOtherFailure(fact Fact) bool {
	if fact.Answer != cut.Skip || s.Settings.Command.FailsWith == "" {
		return false
	}
	_, other, _ := testlog.Read(s.LogNow(fact.Log)) // without its log, it is a skip like any other
	return other
}

// judgeAgain judges earlier failures by the present --fails-with, from their logs.
// One whose log has gone is taken back if the pattern is new, and tested again.
func (s *Search) judgeAgain(in *inquiry.Inquiry[cut.Question, cut.Verdict]) error {
	if !s.PatternChanged && s.Settings.Command.FailsWith == "" {
		return nil
	}
	changed := 0
	for _, fact := range slices.Clone(in.Facts()) {
		if fact.Log == "" {
			continue
		}
		verdict, err := s.Runnable().Judge(fact.Answer, s.LogNow(fact.Log))
		switch lost := errors.Is(err, fs.ErrNotExist); {
		case lost && s.PatternChanged:
			changed++
			err = in.Undo(fact.ID)
		case lost:
			err = nil
		case err == nil && verdict != fact.Answer:
			changed++
			fact.Answer = verdict
			if err = in.Undo(fact.ID); err == nil {
				err = in.Tell(fact)
			}
		}
		if err != nil {
			return err
		}
	}
	if changed > 0 {
		s.Say("judged the earlier failures by the present --fails-with, which changes %s", phrase.Count(changed, "verdict"))
	}
	return nil
}
