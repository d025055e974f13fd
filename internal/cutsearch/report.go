package cutsearch

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

// Report is the result of a search for origins.
type Report struct {
	cut.Result
	session.Run
	Answers []Fact `json:"answers"`
	// Notes hold warnings and, after a contradiction, the ways out.
	Notes    []view.Note `json:"notes,omitempty"`
	Frontier *frontier   `json:"frontier,omitempty"`
	// Failures shows how the test failed at the first origins, if a command answered.
	Failures []originFailure `json:"failures,omitempty"`

	// DescribeOrigin, if not nil, introduces an origin before its evidence.
	// DescribeRest says what is known of the other vertices.
	DescribeOrigin func(d *view.Doc, origin cut.Origin) `json:"-"`
	DescribeRest   func(d *view.Doc)                    `json:"-"`

	search *Search
}

// Report implements session.Words.
func (w *findWords) Report(run session.Run, facts []Fact) view.Report {
	s := w.Search
	r := &Report{Result: w.learner.Result(), Run: run, Answers: facts, search: s}
	r.Failures, r.Frontier, r.DescribeRest = s.failuresAt(r.Origins, facts), frontierOf(s.File, r.Result), r.describeRest
	seen := func(verdict cut.Verdict) bool {
		return slices.ContainsFunc(facts, func(fact Fact) bool { return fact.Answer == verdict })
	}
	switch _, unmatched := s.unmatchedEnd(facts); {
	case r.Conflict != nil:
		r.Notes = append(w.explain(r.Conflict), r.waysOut()...)
	case unmatched: // patternNotes has the likelier cause
	case r.Obstacle != "":
		r.Notes = r.pastSkips()
	case len(r.Origins) == 0 || len(facts) == 0 || len(s.Settings.Command.Args) == 0:
	case !seen(cut.Good):
		r.Notes = view.Notes("No test passed. A command that always fails gives this same result, so check that it can pass.")
	case !seen(cut.Bad):
		r.Notes = view.Notes("No test failed. A command that always passes gives this same result, so check that it can fail.")
	}
	if r.Notes = slices.Concat(r.Notes, r.failureNotes(), r.unreadyNotes()); w.wording.Report != nil {
		return w.wording.Report(r)
	}
	return r
}

// pastSkips says what to do about a search that skips have stopped.
func (r *Report) pastSkips() (notes []view.Note) {
	s := r.search
	for _, fact := range slices.Backward(r.Answers) {
		if fact.Answer == cut.Skip && fact.Log != "" {
			notes = append(notes, view.Note{Text: "The last test to be skipped may say why:", Log: s.LogNow(fact.Log)})
			break
		}
	}
	isEnd := func(vertex string) bool {
		return slices.Contains(s.Cut.Good, vertex) || slices.Contains(s.Cut.Bad, vertex)
	}
	if s.Cut.Verify && r.Skipped < r.Tests && slices.ContainsFunc(r.untested(), isEnd) && s.Path != "" {
		notes = append(notes, s.Advise("If you are sure of the ends, and of the test:", "resume", "--no-verify"))
	}
	return notes
}

// explain says what a conflict may mean.
func (w *findWords) explain(conflict *cut.Conflict) []view.Note {
	if w.wording.Explain != nil {
		if text := w.wording.Explain(conflict); text != "" {
			return view.Notes(text)
		}
	}
	switch c := w.Search.Cut; {
	case conflict.Bad.Vertex != conflict.Good.Vertex || !c.Verify:
	case slices.Contains(c.Good, conflict.Good.Vertex) && conflict.Good.Given:
		return view.Notes("The test fails even at the good end: it may be one that always fails, or --good is wrong. Nothing is blamed.")
	case slices.Contains(c.Bad, conflict.Bad.Vertex) && conflict.Bad.Given:
		return view.Notes("The test passes even at the bad end: it may be one that always passes, or --bad is wrong. Nothing is blamed.")
	}
	return nil
}

// waysOut says what to do about each thing that the conflict may mean.
func (r *Report) waysOut() (notes []view.Note) {
	s, conflict := r.search, r.Conflict
	if s.Path == "" && s.NeedsReliable {
		return nil
	} else if s.Path == "" {
		return view.Notes("If the test is unreliable, search again with --flaky.")
	}
	for _, side := range []cut.Observation{conflict.Bad, conflict.Good} {
		handle, unless := side.Vertex, fmt.Sprintf("If %s is not %s, ", side.Vertex, side.Verdict)
		// A name stands for the latest answer, so of two about one vertex each needs its id.
		for _, fact := range r.Answers {
			if conflict.Bad.Vertex == conflict.Good.Vertex && fact.Question.Vertex == side.Vertex && fact.Answer == side.Verdict {
				handle = strconv.Itoa(fact.ID)
			}
		}
		switch {
		case !side.Given:
			notes = append(notes, s.Advise(unless+"take that answer back:", "undo", handle))
		case slices.Contains(s.Cut.Known, schema.KnownOf(side)):
			notes = append(notes, s.Advise(unless+"correct the file that says so:", "resume", "--known", "FILE"))
		}
	}
	if conflict.Again != nil {
		return append(notes, view.Note{Text: "Otherwise the fault came back, and is no single window."})
	}
	if s.NeedsReliable {
		return notes
	}
	return append(notes, s.Advise("If the test is unreliable, reuse the answers as evidence:", "resume", "--flaky"))
}

// untested returns the vertices whose latest test was skipped.
func (r *Report) untested() (vertices []string) {
	for _, fact := range r.Answers {
		vertices = slices.DeleteFunc(vertices, func(vertex string) bool { return vertex == fact.Question.Vertex })
		if fact.Answer == cut.Skip {
			vertices = append(vertices, fact.Question.Vertex)
		}
	}
	return vertices
}
