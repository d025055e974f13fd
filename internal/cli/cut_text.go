package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitrepo"
)

func titlesOf(vertices []string, title func(string) string) []string {
	titles := make([]string, len(vertices))
	for i, vertex := range vertices {
		titles[i] = title(vertex)
	}
	return titles
}

func originTitle(origin cut.Origin, title func(string) string) string {
	titles := titlesOf(origin.Vertices, title)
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
	case r.Obstacle != "":
		p.line("Nothing is blamed after %s: %s.", spent, r.Obstacle)
	case r.Status == inquiry.Stopped:
		p.line("Not finished: %s after %s.", count(len(r.Origins), "origin"), spent)
	case len(r.Origins) == 0 && r.Estimate != nil:
		r.printNoFlakyOrigin(p, spent)
	case len(r.Origins) == 0 && len(r.Undecided) > 0:
		p.line("Found no origin among what could be tested, in %s.", spent)
	case len(r.Origins) == 0:
		p.line("Found no origin in %s.", spent)
	default:
		p.line("Found %s in %s.", count(len(r.Origins), "origin"), spent)
	}
	if r.Frontier != nil {
		r.Frontier.print(p, r.Status == inquiry.Complete)
	}
	for _, origin := range r.Origins {
		if r.Frontier != nil && origin.Confidence == 1 && !origin.Suspects {
			continue
		}
		p.line("\n%s", originTitle(origin, r.title))
		r.printCommit(p, origin)
		if r.Estimate != nil {
			p.table(r.tallyRows(origin.Evidence))
		} else {
			p.table(r.evidenceRows(origin.Evidence))
		}
		r.printFailure(p, origin)
		if len(origin.Otherwise) > 0 {
			p.line("  That takes the failures to have one cause. If not, the origins are among: %s", someOf(origin.Otherwise, 12))
		}
	}
	p.line("")
	r.printEstimate(p)
	for _, end := range r.MendedBy {
		p.line("mended by: %s", r.title(end))
	}
	for _, suspects := range r.MendedAmong {
		p.line("mended by: one of %d that tests cannot tell apart: %s", len(suspects), someOf(titlesOf(suspects, r.title), 20))
	}
	r.printRest(p)
}

// printRest says what is known of the vertices that are not origins.
func (r *cutReport) printRest(p *printer) {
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
	}{{"bad", r.Bad}, {"undecided", r.Undecided}, {"could not be tested", r.untested()}} {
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

// evidenceRows lists observations, each once, with the log of its latest test.
func (r *cutReport) evidenceRows(evidence []cut.Observation) (rows [][]string) {
	for i, seen := range evidence {
		if slices.Index(evidence, seen) == i {
			rows = append(rows, []string{string(seen.Verdict), r.cell(seen.Vertex), r.source(seen)})
		}
	}
	return rows
}

func (r *cutReport) cell(vertex string) string { return strings.ReplaceAll(r.title(vertex), "\t", " ") }

// source returns the log of the latest test that gave an observation.
func (r *cutReport) source(seen cut.Observation) string {
	for _, fact := range slices.Backward(r.Answers) {
		if !seen.Given && fact.Question.Vertex == seen.Vertex && fact.Answer == seen.Verdict {
			if r.onPage { // a page may be passed on, so it names no folder of this machine
				return ""
			}
			return r.search.logNow(fact.Log)
		}
	}
	return "(given)"
}

// untested returns the vertices whose latest test was skipped.
func (r *cutReport) untested() (vertices []string) {
	for _, fact := range r.Answers {
		vertices = slices.DeleteFunc(vertices, func(vertex string) bool { return vertex == fact.Question.Vertex })
		if fact.Answer == cut.Skip {
			vertices = append(vertices, fact.Question.Vertex)
		}
	}
	return vertices
}
