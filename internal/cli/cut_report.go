package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitrepo"
)

// cutReport is the result of a search for a cut.
type cutReport struct {
	cut.Result
	runReport[cut.Question]
	Answers []cutFact `json:"answers"`
	// Notes hold warnings and, after a contradiction, the ways out.
	Notes []string `json:"notes,omitempty"`

	Frontier *frontier `json:"frontier,omitempty"`
	// Commits describes the origins of a search of a history.
	Commits []gitrepo.Commit `json:"commits,omitempty"`
	// Failures shows how the test failed at the first origins, if a command answered.
	Failures []originFailure `json:"failures,omitempty"`
	checkoutReport

	search *search
	title  func(vertex string) string
	git    *gitProblem
}

func (c *cutSubject) report(facts []cutFact, about runReport[cut.Question]) report {
	r := &cutReport{Result: c.Result(), runReport: about, Answers: append([]cutFact{}, facts...), search: c.search, title: c.site.title}
	r.Failures = c.search.failuresAt(r.Origins, facts)
	r.Frontier = frontierOf(c.search.problem.File, r.Result)
	seen := func(verdict cut.Verdict) bool {
		return slices.ContainsFunc(facts, func(fact cutFact) bool { return fact.Answer == verdict })
	}
	switch byCommand := len(c.search.settings.Command.Args) > 0; {
	case r.Conflict != nil:
		r.Notes = c.waysOut(r.Conflict, facts)
	case r.Obstacle != "":
		r.Notes = r.pastSkips()
	case len(r.Origins) == 0 || len(facts) == 0 || !byCommand:
	case !seen(cut.Good):
		r.Notes = []string{"No test passed. A command that always fails gives this same result, so check that it can pass."}
	case !seen(cut.Bad):
		r.Notes = []string{"No test failed. A command that always passes gives this same result, so check that it can fail."}
	}
	r.Notes = append(r.Notes, r.failureNotes()...)
	if site, ok := c.site.(*gitSite); ok {
		r.addCommits(site)
		if r.Estimate == nil && r.Status == inquiry.Complete && len(r.Origins) > 0 && r.MendedBy == nil && c.search.path != "" {
			r.Notes = append(r.Notes, "That takes the test to be reliable. If it may not be, check with: "+c.search.hint("resume", "--flaky"))
		}
	}
	return r
}

func (r *cutReport) addCommits(site *gitSite) {
	r.git = site.search.problem.Git
	for _, origin := range r.Origins {
		for _, hash := range origin.Vertices[:min(len(origin.Vertices), 100)] {
			r.Commits = append(r.Commits, site.commit(hash))
		}
	}
	checkouts, notes := site.describeCheckouts()
	r.checkoutReport, r.Notes = checkouts, append(r.Notes, notes...)
	if len(r.git.Paths) > 0 {
		r.Notes = append(r.Notes, "Only commits that touch "+someOf(r.git.Paths, 5)+" were considered.")
	}
	for _, base := range r.git.Bases {
		if slices.Contains(r.Undecided, base) || r.Estimate != nil && (len(r.Origins) == 0 || !slices.ContainsFunc(r.Answers, func(fact cutFact) bool {
			return fact.Question.Vertex == base && fact.Answer != cut.Skip
		})) {
			r.Notes = append(r.Notes, fmt.Sprintf("No test clears the merge base %.12s, so the origin may lie before it.", base))
		}
	}
}

// pastSkips says what to do about a search that skips have stopped.
func (r *cutReport) pastSkips() (notes []string) {
	for _, fact := range slices.Backward(r.Answers) {
		if fact.Answer == cut.Skip && fact.Log != "" && !r.onPage {
			notes = append(notes, "The last test to be skipped may say why: "+r.search.logNow(fact.Log))
			break
		}
	}
	c := r.search.settings.Cut
	if c.Verify && r.Skipped < r.Tests && slices.ContainsFunc(r.untested(), func(vertex string) bool {
		return slices.Contains(c.Good, vertex) || slices.Contains(c.Bad, vertex)
	}) && r.search.path != "" {
		notes = append(notes, "If you are sure of the ends, and of the test: "+r.search.hint("resume", "--no-verify"))
	}
	return notes
}

// waysOut says what a conflict may mean, and what to do in each case.
func (c *cutSubject) waysOut(conflict *cut.Conflict, facts []cutFact) []string {
	var notes []string
	if git := c.search.problem.Git; git != nil && slices.Contains(git.Bases, conflict.Good.Vertex) {
		notes = append(notes, fmt.Sprintf("That commit is the merge base of the two ends, so the change came before they parted, "+
			"and was undone on one side. To find it, search the commits before %.12s.", conflict.Good.Vertex))
	} else if git != nil && slices.Contains(git.StandIns, conflict.Bad.Vertex) {
		notes = append(notes, "That is the last commit to touch --path, so the change is in other files, or the test does not show it.")
	} else if atEnd := conflict.Bad.Vertex == conflict.Good.Vertex; atEnd && c.search.settings.Cut.Verify {
		if slices.Contains(c.search.settings.Cut.Good, conflict.Good.Vertex) && conflict.Good.Given {
			notes = append(notes, "The test fails even at the good end: it may be one that always fails, or --good is wrong. Nothing is blamed.")
		} else if slices.Contains(c.search.settings.Cut.Bad, conflict.Bad.Vertex) && conflict.Bad.Given {
			notes = append(notes, "The test passes even at the bad end: it may be one that always passes, or --bad is wrong. Nothing is blamed.")
		}
	}
	if c.search.path == "" {
		return append(notes, "If the test is unreliable, search again with --flaky.")
	}
	for _, side := range []cut.Observation{conflict.Bad, conflict.Good} {
		handle := side.Vertex
		// A name stands for the latest answer, so of two about one vertex each needs its id.
		for _, fact := range facts {
			if conflict.Bad.Vertex == conflict.Good.Vertex && fact.Question.Vertex == side.Vertex && fact.Answer == side.Verdict {
				handle = strconv.Itoa(fact.ID)
			}
		}
		switch {
		case !side.Given:
			notes = append(notes, fmt.Sprintf("If %s is not %s, take that answer back: %s", side.Vertex, side.Verdict, c.search.hint("undo", handle)))
		case slices.Contains(c.search.settings.Cut.Known, cut.Observation{Vertex: side.Vertex, Verdict: side.Verdict}):
			notes = append(notes, fmt.Sprintf("If %s is not %s, correct the file that says so: %s", side.Vertex, side.Verdict, c.search.hint("resume", "--known", "FILE")))
		}
	}
	if conflict.Again != nil {
		return append(notes, "Otherwise the fault came back, and is no single window.")
	}
	return append(slices.Compact(notes), "If the test is unreliable, reuse the answers as evidence: "+c.search.hint("resume", "--flaky"))
}
