package measure

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

// Report is the result of a search on measurements.
type Report struct {
	cut.Result
	session.Run
	// Measure is what was measured, and Unit that of every level and answer.
	Measure string `json:"measure"`
	Unit    string `json:"unit"`
	// SmallestChange is the least that was looked for, in words.
	SmallestChange string      `json:"smallest_change"`
	Answers        []fact      `json:"answers"`
	Notes          []view.Note `json:"notes,omitempty"`

	// DescribeOrigin, if not nil, introduces an origin that is one vertex.
	DescribeOrigin func(d *view.Doc, vertex string) `json:"-"`

	search *Search
	runs   []run
}

func (w *words) report(result cut.Result) *Report {
	s, unit := w.search, w.gauge.unit()
	return &Report{Result: result, Measure: s.Measure.What, Unit: unit, SmallestChange: s.smallest(unit), search: s, runs: w.learner.runs}
}

// Report implements session.Words.
func (w *words) Report(run session.Run, facts []fact) view.Report {
	r := w.report(w.learner.Result())
	r.Run, r.Answers = run, facts
	r.Notes = slices.Concat(r.skipNotes(), r.advice())
	if warning := w.search.crowding(); warning != "" && slices.ContainsFunc(facts, func(f fact) bool { return f.Log != "" }) {
		r.Notes = append(r.Notes, view.Note{Text: "Note that " + warning + "."})
	}
	if doubt := w.gauge.doubt(); doubt != "" {
		r.Notes = append(r.Notes, view.Note{
			Text: "WARNING: " + doubt + ".", InReport: "WARNING: the runs' numbers come from unlike lines of output.",
		})
	}
	if w.search.Complete != nil {
		return w.search.Complete(r)
	}
	return r
}

// skipNotes lists the skips by their reasons.
func (r *Report) skipNotes() (notes []view.Note) {
	var reasons []string
	byReason, logs := map[string][]string{}, map[string]string{}
	for _, f := range r.Answers {
		if f.Reason == "" {
			continue
		}
		if byReason[f.Reason] == nil {
			reasons = append(reasons, f.Reason)
		}
		if logs[f.Reason] = r.search.LogNow(f.Log); !slices.Contains(byReason[f.Reason], f.Question.Vertex) {
			byReason[f.Reason] = append(byReason[f.Reason], f.Question.Vertex)
		}
	}
	for _, reason := range reasons {
		some := phrase.SomeTitles(byReason[reason], r.search.Site.Title, 3)
		notes = append(notes, view.Note{Text: fmt.Sprintf("Skipped because %s: %s", reason, some)})
		if r.Status != inquiry.Complete && logs[reason] != "" {
			notes = append(notes, view.Note{Text: "The output of the last is in", Log: logs[reason]})
		}
	}
	return notes
}

// advice says how to go on, where the result leaves something to find.
func (r *Report) advice() []view.Note {
	s, l := r.search, r.Levels
	switch {
	case s.Path == "":
	case len(r.runs) == 0 && r.Skipped > 0 && len(s.Settings.Command.Args) > 0:
		return []view.Note{s.Advise("No run has given a number. Once the command or its setup is mended, they are tried again:", "resume")}
	case l == nil || r.Status != inquiry.Complete:
	case l.Trend == cut.Gradual:
		return []view.Note{s.Advise("To look for smaller steps, reusing these runs:", "resume", "--smallest-change", "SIZE")}
	case l.Explained != nil && *l.Explained < 1 && r.MorePossible && s.Options.Origins > 0:
		return []view.Note{s.Advise("To look for the other steps, reusing these runs:", "resume", "--origins", "all")}
	}
	return nil
}

func (s *Search) originTitle(origin cut.Origin) string { return view.OriginTitle(origin, s.Site.Title) }
