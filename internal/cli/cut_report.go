package cli

import (
	"fmt"
	"slices"
	"strings"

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

	title func(vertex string) string
	git   *gitProblem
}

// Past both of these rates, benchmarks show more wrong answers than the confidence allows.
const poorMissRate, poorFalseRate = 0.55, 0.04

func (c *cutSubject) report(facts []cutFact, about runReport[cut.Question]) report {
	r := &cutReport{Result: c.Result(), runReport: about, Answers: append([]cutFact{}, facts...), title: c.site.title}
	r.Frontier = frontierOf(c.search.problem.File, r.Result)
	passed := slices.ContainsFunc(facts, func(fact cutFact) bool { return fact.Answer == cut.Good })
	switch {
	case r.Conflict != nil:
		r.Notes = c.waysOut(r.Conflict)
	case !passed && len(r.Origins) > 0 && len(facts) > 0 && len(c.search.settings.Command.Args) > 0:
		r.Notes = []string{"No test passed. A command that always fails gives this same result, so check that it can pass."}
	case r.Estimate != nil && len(r.Origins) > 0 && r.Estimate.MissRate > poorMissRate && r.Estimate.FalseRate > poorFalseRate:
		r.Notes = []string{"With a test this poor, a confidence from learnt rates can be too high. Confirm the origin before you act on it."}
	}
	if site, ok := c.site.(*gitSite); ok {
		r.addCommits(site)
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

// waysOut says what a conflict may mean, and what to do in each case.
func (c *cutSubject) waysOut(conflict *cut.Conflict) []string {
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
		if !side.Given {
			notes = append(notes, fmt.Sprintf("If the answer on %s is wrong, take it back: %s", side.Vertex, c.search.hint("undo", side.Vertex)))
		}
	}
	if conflict.Again != nil {
		return append(notes, "Otherwise the fault came back, and is no single window.")
	}
	return append(slices.Compact(notes), "If the test is unreliable, reuse the answers as evidence: "+c.search.hint("resume", "--flaky"))
}

func originTitle(origin cut.Origin, title func(string) string) string {
	titles := make([]string, len(origin.Vertices))
	for i, vertex := range origin.Vertices {
		titles[i] = title(vertex)
	}
	text := "origin: " + titles[0]
	switch {
	case len(titles) == 1:
	case origin.Suspects:
		text = fmt.Sprintf("origin: one of %d suspects that tests cannot tell apart: %s", len(titles), someOf(titles, 20))
	default:
		text = "origin: the loop of " + someOf(titles, 20)
	}
	if origin.Confidence < 1 {
		text += fmt.Sprintf(" (%s sure)", percent(origin.Confidence))
	}
	return text
}

// percent rounds down, so that nothing short of certainty reads as 100%.
func percent(share float64) string { return fmt.Sprintf("%.1f%%", float64(int(share*1000))/10) }

func (r *cutReport) print(p *printer) {
	if r.Conflict != nil {
		p.line("The answers contradict each other: %s.", r.Conflict)
		p.table(r.evidenceRows([]cut.Observation{r.Conflict.Bad, r.Conflict.Good}))
	} else {
		r.printFindings(p)
	}
	for _, note := range r.Notes {
		p.line("%s", note)
	}
}

func (r *cutReport) printFindings(p *printer) {
	spent := count(r.Tests, "test")
	if r.Skipped > 0 {
		spent += fmt.Sprintf(" (%d skipped)", r.Skipped)
	} else if r.WorstCase != nil && r.Tests <= *r.WorstCase {
		spent += fmt.Sprintf(" (promised: at most %d)", *r.WorstCase)
	}
	switch {
	case r.Status == inquiry.Stopped:
		p.line("Not finished: %s after %s.", count(len(r.Origins), "origin"), spent)
	case len(r.Origins) == 0 && r.Estimate != nil:
		p.line("Found no origin in this range, in %s (%s sure): it fails about %.0f%% of the time everywhere.",
			spent, percent(r.Estimate.Confidence), 100*r.Estimate.FalseRate)
	case len(r.Origins) == 0 && len(r.Undecided) > 0:
		p.line("Found no origin among what could be tested, in %s.", spent)
	case len(r.Origins) == 0:
		p.line("Found no origin in %s.", spent)
	default:
		p.line("Found %s in %s.", count(len(r.Origins), "origin"), spent)
	}
	if r.Frontier != nil {
		r.Frontier.print(p)
	}
	for _, origin := range r.Origins {
		if r.Frontier != nil && origin.Confidence == 1 && !origin.Suspects {
			continue
		}
		p.line("\n%s", originTitle(origin, r.title))
		r.printCommit(p, origin)
		p.table(r.evidenceRows(origin.Evidence))
		if len(origin.Otherwise) > 0 {
			p.line("  That takes the failures to have one cause. If not, the origins are among: %s", someOf(origin.Otherwise, 12))
		}
	}
	p.line("")
	r.printEstimate(p)
	for _, end := range r.MendedBy {
		p.line("mended by: %s", r.title(end))
	}
	if r.git != nil && r.MendedBy != nil {
		p.line("%s with the fault:", count(len(r.Bad), "commit"))
		for _, hash := range r.Bad {
			p.line("  %s", hash)
		}
	}
	if r.git != nil {
		if r.Status == inquiry.Complete && r.MorePossible {
			p.line("Other branches may hold further origins; --origins all looks for them.")
		}
		return
	}
	if r.Frontier != nil {
		p.line("%d fail, and %d are undecided.", len(r.Bad), len(r.Undecided))
		return
	}
	for _, list := range []struct {
		name     string
		vertices []string
	}{{"bad", r.Bad}, {"undecided", r.Undecided}} {
		if len(list.vertices) > 0 {
			p.line("%s (%d): %s", list.name, len(list.vertices), someOf(list.vertices, 8))
		}
	}
	switch {
	case r.Status != inquiry.Complete:
	case r.MorePossible:
		p.line("There may be other origins among the undecided vertices.")
	case len(r.Undecided) == 0:
		p.line("Every other vertex is good.")
	}
}

func (r *cutReport) printCommit(p *printer, origin cut.Origin) {
	at := slices.IndexFunc(r.Commits, func(commit gitrepo.Commit) bool { return commit.Hash == origin.Vertices[0] })
	if at < 0 || len(origin.Vertices) > 1 {
		return
	}
	commit := r.Commits[at]
	p.table([][]string{
		{"commit", commit.Hash}, {"author", commit.Author}, {"date", commit.Date},
		{"subject", commit.Subject}, {"files", someOf(commit.Files, 12)},
	})
	p.line("  shown by:")
}

func (r *cutReport) printEstimate(p *printer) {
	if r.Estimate == nil || r.Tests == 0 {
		return
	}
	for _, guess := range r.Estimate.Likeliest {
		p.line("likeliest so far, %s", originTitle(guess, r.title))
	}
	if len(r.Origins) > 0 {
		p.line("The test seems to miss %.0f%% of failures, and to fail falsely %.0f%% of the time.", 100*r.Estimate.MissRate, 100*r.Estimate.FalseRate)
	}
}

// evidenceRows lists observations, each once, with the log of its latest test.
func (r *cutReport) evidenceRows(evidence []cut.Observation) [][]string {
	times := map[cut.Observation]int{}
	for _, seen := range evidence {
		times[seen]++
	}
	var rows [][]string
	for _, seen := range evidence {
		if times[seen] == 0 {
			continue
		}
		verdict, source := string(seen.Verdict), "(given)"
		if times[seen] > 1 {
			verdict += fmt.Sprintf(" x%d", times[seen])
		}
		times[seen] = 0
		for _, fact := range r.Answers {
			if !seen.Given && fact.Question.Vertex == seen.Vertex && fact.Answer == seen.Verdict {
				source = fact.Log
			}
		}
		rows = append(rows, []string{verdict, strings.ReplaceAll(r.title(seen.Vertex), "\t", " "), source})
	}
	return rows
}
