package cutsearch

import (
	"cmp"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/testlog"
	"github.com/sonde/sonde/internal/view"
)

// This file makes sure that a search is about the failure that the user means.

// originFailure is how the test failed at an origin or, for a fix, just before it.
type originFailure struct {
	// Origin is the origin's first vertex, and Vertex the one whose test this is.
	Origin string `json:"origin"`
	Vertex string `json:"vertex"`
	Log    string `json:"log"`
	// LastLines is the end of the log.
	LastLines []string `json:"last_lines"`
	// AgainstBad compares it with the failure at the bad end. It is nil if that was not tested.
	AgainstBad *failure.Comparison `json:"against_bad,omitempty"`
}

const (
	shownLines = 8
	// mostFailures is how many origins have their failures shown, and mostLogs how
	// many logs of each kind are read for one comparison.
	mostFailures, mostLogs = 10, 3
)

// loggedRun is a test with its output.
type loggedRun struct {
	failure.Run
	log string
}

// runsOf returns the latest few runs that gave a verdict at some vertices.
func (s *Search) runsOf(facts []Fact, verdict cut.Verdict, at func(vertex string) bool) (runs []loggedRun) {
	for _, fact := range slices.Backward(facts) {
		if fact.Answer == verdict && fact.Log != "" && len(runs) < mostLogs && at(fact.Question.Vertex) {
			if output, _, err := testlog.Read(s.LogNow(fact.Log)); err == nil {
				runs = append(runs, loggedRun{failure.Run{Name: fact.Question.Vertex, Output: output}, s.LogNow(fact.Log)})
			}
		}
	}
	return runs
}

func (s *Search) failuresAt(origins []cut.Origin, facts []Fact) (failures []originFailure) {
	if len(origins) == 0 {
		return nil
	}
	isBadEnd := func(vertex string) bool { return slices.Contains(s.Cut.Bad, vertex) }
	wanted := s.runsOf(facts, cut.Bad, isBadEnd)
	var passes []failure.Run
	for _, pass := range s.runsOf(facts, cut.Good, func(string) bool { return len(wanted) > 0 }) {
		passes = append(passes, pass.Run)
	}
	for _, origin := range origins[:min(len(origins), mostFailures)] {
		at := slices.IndexFunc(origin.Evidence, func(seen cut.Observation) bool { return seen.Verdict == cut.Bad })
		runs := s.runsOf(facts, cut.Bad, func(vertex string) bool { return at >= 0 && vertex == origin.Evidence[at].Vertex })
		if len(runs) == 0 {
			continue
		}
		run, comparison := runs[0], (*failure.Comparison)(nil)
		if len(wanted) > 0 && !isBadEnd(run.Name) && s.Settings.Command.FailsWith == "" {
			run, comparison = mostAlike(runs, wanted, passes)
		}
		failures = append(failures, originFailure{origin.Vertices[0], run.Name, run.log, run.lastLines(), comparison})
	}
	return failures
}

// AddFailures adds how the test failed at further origins, which are not the graph's own.
func (r *Report) AddFailures(origins []cut.Origin) {
	added := r.search.failuresAt(origins, r.Answers)
	r.Failures, r.Notes = append(r.Failures, added...), append(r.Notes, r.search.differenceNotes(added)...)
}

func (r loggedRun) lastLines() []string {
	lines := failure.Lines(r.Output)
	return append([]string{}, lines[max(0, len(lines)-shownLines):]...)
}

// describeOutput shows how the latest test with some verdict at a vertex ended, if it printed anything.
func (r *Report) describeOutput(d *view.Doc, caption, vertex string, verdict cut.Verdict) {
	runs := r.search.runsOf(r.Answers, verdict, func(at string) bool { return at == vertex })
	if len(runs) > 0 && len(runs[0].lastLines()) > 0 {
		d.Add(view.Output{Caption: caption, Lines: runs[0].lastLines()})
	}
}

// mostAlike gives a flaky test, or several bad ends, every chance to agree.
func mostAlike(runs, wanted []loggedRun, passes []failure.Run) (best loggedRun, likeness *failure.Comparison) {
	for _, run := range runs {
		for _, other := range wanted {
			c := failure.Compare(run.Run, other.Run, passes)
			if likeness == nil || c.Likeness != failure.Different {
				best, likeness = run, &c
			}
			if c.Likeness == failure.Same {
				return best, likeness
			}
		}
	}
	return best, likeness
}

// describeFailure shows how the test failed at an origin, and says if that is not how it fails at the bad end.
func (r *Report) describeFailure(d *view.Doc, origin cut.Origin) {
	at := slices.IndexFunc(r.Failures, func(f originFailure) bool { return f.Origin == origin.Vertices[0] })
	if at < 0 {
		return
	}
	f := r.Failures[at]
	quote := func(caption string, lines []string) {
		if len(lines) > 0 {
			d.Add(view.Output{Caption: caption, Lines: lines})
		}
	}
	quote("the failing test's output ends:", f.LastLines)
	switch c := f.AgainstBad; {
	case c == nil, c.Likeness == failure.Unknown:
	case c.Likeness == failure.Same:
		d.Finding("It fails in the same way at the bad end.")
	default:
		if c.Likeness == failure.Different {
			d.Warning("WARNING: this is a different failure from the one at the bad end, so it may not be the fault that you are after.")
		} else {
			d.Warning("The bad end fails in further ways, which may have another origin.")
		}
		quote("only here:", c.OnlyHere)
		quote("only at the bad end:", c.OnlyWanted)
		d.Add(r.search.howToNarrow(c.Pattern))
	}
}

// howToNarrow says how to look for just the failure at the bad end.
func (s *Search) howToNarrow(pattern string) view.Note {
	const purpose = "To look for the bad end's failure alone, "
	pattern = cmp.Or(pattern, "REGEXP")
	if s.Path == "" {
		return view.Note{Text: purpose + "search with: " + phrase.Command("--fails-with", pattern)}
	}
	return s.Advise(purpose+"reusing the tests so far:", "resume", "--fails-with", pattern)
}

// failureNotes warns of an origin that fails differently, and of tests that --fails-with made skips.
func (r *Report) failureNotes() []view.Note {
	return append(r.search.differenceNotes(r.Failures), r.patternNotes()...)
}

func (s *Search) differenceNotes(failures []originFailure) (notes []view.Note) {
	for _, f := range failures {
		// The description of the origin says this, but the JSON has no such place.
		if c := f.AgainstBad; c != nil && c.Likeness == failure.Different {
			note := s.howToNarrow(c.Pattern)
			note.Text = f.Vertex + " fails differently from the bad end. " + note.Text
			note.OnlyInJSON = true
			notes = append(notes, note)
		}
	}
	return notes
}
