package eachtest

import (
	"slices"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/culprits"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/view"
)

// Report is the result of a search.
type Report struct {
	Status inquiry.Status `json:"status"`
	// Runs counts the runs of the suite, and Skipped those without results.
	Runs    int `json:"runs"`
	Skipped int `json:"skipped"`
	// WorstCase is what was promised for as many culprits as there are. It is nil unless the search is complete, and within it.
	WorstCase *int      `json:"worst_case"`
	Culprits  []Culprit `json:"culprits"`
	// Contradictory holds the tests whose results fit no culprit, and Undecided those whose search is not over.
	Contradictory []Tests            `json:"contradictory"`
	Undecided     []Tests            `json:"undecided"`
	NotSearched   []culprits.LeftOut `json:"not_searched"`
	// Obstacle says why there is no test to search for.
	Obstacle culprits.Obstacle `json:"obstacle,omitempty"`
	session.Run
	Answers []answer    `json:"answers"`
	Notes   []view.Note `json:"notes,omitempty"`

	// DescribeCulprit, if not nil, introduces a culprit that is one vertex.
	DescribeCulprit func(d *view.Doc, vertex string) `json:"-"`

	words *words
	facts []fact
}

// Culprit is where some tests broke.
type Culprit struct {
	// Vertices holds one vertex, the members of a loop or, with Suspects, those that runs cannot tell apart.
	Vertices []string `json:"vertices"`
	Suspects bool     `json:"suspects,omitempty"`
	Tests    []string `json:"tests"`
	// Evidence holds the failures, and then the passes.
	Evidence []Evidence `json:"evidence"`
	// Messages holds, by test, the start of what it said in the first of those runs.
	Messages map[string][]string `json:"messages,omitempty"`
}

// Tests is some tests with the runs that show how they stand.
type Tests struct {
	Tests    []string   `json:"tests"`
	Evidence []Evidence `json:"evidence"`
}

// Evidence is an outcome at a vertex.
type Evidence struct {
	Vertex  string        `json:"vertex"`
	Outcome suite.Outcome `json:"outcome"`
	// Tests lists those that it is evidence for, unless that is all.
	Tests []string `json:"tests,omitempty"`
	Log   string   `json:"log,omitempty"`
}

// answer is a run in figures. The journal has every test's result.
type answer struct {
	ID      int       `json:"id"`
	Vertex  string    `json:"vertex"`
	Tests   int       `json:"tests"`
	Failed  int       `json:"failed"`
	Gaps    []string  `json:"gaps,omitempty"`
	Time    time.Time `json:"time,omitzero"`
	Seconds float64   `json:"seconds,omitempty"`
	Log     string    `json:"log,omitempty"`
}

// Report implements session.Words.
func (w *words) Report(run session.Run, facts []fact) view.Report {
	findings := w.learner.Findings()
	r := &Report{
		Status: run.Progress.Status, Runs: len(facts), Culprits: culpritsOf(findings), NotSearched: w.learner.LeftOut(),
		Obstacle: w.learner.Obstacle(), Run: run, Answers: []answer{}, words: w, facts: facts,
	}
	r.Contradictory, r.Undecided = r.testsOf(findings, culprits.Contradictory), r.testsOf(findings, culprits.Open)
	for _, f := range facts {
		if f.Answer.IsSkip() {
			r.Skipped++
		}
		r.Answers = append(r.Answers, answer{
			f.ID, f.Question.Vertex, len(f.Answer.Tests), f.Answer.Count(suite.Failed), f.Answer.Gaps, f.Time, f.Seconds,
			w.search.LogNow(f.Log),
		})
	}
	for i := range r.Culprits {
		r.addFromRuns(&r.Culprits[i])
	}
	if promised := w.learner.WorstCase(len(r.Culprits)); r.Status == inquiry.Complete && r.Runs <= promised {
		r.WorstCase = &promised
	}
	r.Notes = r.notes()
	if w.complete != nil {
		return w.complete(r)
	}
	return r
}

// culpritsOf puts together the findings that blame the same vertices.
func culpritsOf(findings []culprits.Finding) []Culprit {
	all := []Culprit{}
	for _, f := range findings {
		if f.Kind != culprits.Broken {
			continue
		}
		if len(all) == 0 || !slices.Equal(all[len(all)-1].Vertices, f.Vertices) { // they come in order
			all = append(all, Culprit{Vertices: f.Vertices, Suspects: f.Suspects})
		}
		c := &all[len(all)-1]
		c.Tests = append(c.Tests, f.Tests...)
		for _, e := range f.Evidence {
			at := slices.IndexFunc(c.Evidence, func(other Evidence) bool { return other.Vertex == e.Vertex && other.Outcome == e.Outcome })
			if at < 0 {
				at, c.Evidence = len(c.Evidence), append(c.Evidence, Evidence{Vertex: e.Vertex, Outcome: e.Outcome})
			}
			c.Evidence[at].Tests = append(c.Evidence[at].Tests, f.Tests...)
		}
	}
	return all
}

// addFromRuns gives a culprit its logs and its tests' messages.
func (r *Report) addFromRuns(c *Culprit) {
	slices.Sort(c.Tests)
	c.Messages = map[string][]string{}
	var failures, others []Evidence
	for _, e := range c.Evidence {
		run := r.runAt(e.Vertex)
		for _, test := range e.Tests {
			if lines := run.Answer.Failures[test].Lines; len(lines) > 0 && c.Messages[test] == nil {
				c.Messages[test] = lines
			}
		}
		e.Log = r.words.search.LogNow(run.Log)
		if len(e.Tests) == len(c.Tests) {
			e.Tests = nil
		}
		if e.Outcome == suite.Failed {
			failures = append(failures, e)
		} else {
			others = append(others, e)
		}
	}
	c.Evidence = append(failures, others...)
}

func (r *Report) testsOf(findings []culprits.Finding, kind culprits.Kind) []Tests {
	all := []Tests{}
	for _, f := range findings {
		if f.Kind != kind {
			continue
		}
		tests := Tests{Tests: f.Tests}
		for _, e := range f.Evidence {
			log := r.words.search.LogNow(r.runAt(e.Vertex).Log)
			tests.Evidence = append(tests.Evidence, Evidence{Vertex: e.Vertex, Outcome: e.Outcome, Log: log})
		}
		all = append(all, tests)
	}
	return all
}

// runAt returns the run of a vertex, or the zero fact.
func (r *Report) runAt(vertex string) (run fact) {
	if at := slices.IndexFunc(r.facts, func(f fact) bool { return f.Question.Vertex == vertex }); at >= 0 {
		run = r.facts[at]
	}
	return run
}

// notes says what to do next.
func (r *Report) notes() (notes []view.Note) {
	s := r.words.search
	if len(r.words.emptyEnds(r.facts)) > 0 {
		notes = view.Notes("The command must print JUnit XML, go test -json events or TAP, or write them to files that --results matches.")
		if s.Path != "" {
			notes = append(notes, s.Advise("To try again, perhaps with --results or another command:", "resume"))
		}
	}
	if len(r.Culprits) > 0 && slices.ContainsFunc(r.facts, func(f fact) bool { return f.Answer.Cached }) {
		notes = append(notes, view.Note{Text: "Go took some passes from its cache, which does not see files outside the module. " +
			"If the tests read any, this result may be wrong: search again with -count=1."})
	}
	if len(r.Contradictory) > 0 {
		notes = append(notes, view.Note{
			Text: "Such a test is flaky, was mended and broke again, or shares its name with another. " +
				"Search for it alone: with --flaky, or from its last pass.",
		})
	}
	return notes
}
