package eachtest

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/culprits"
	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/testlog"
	"github.com/sonde/sonde/internal/view"
)

// The most tests that are listed for a finding and for a reason to leave them out, the
// most runs with gaps, and the most lines of a log. The JSON has them all.
const mostTests, mostLeftOut, mostGaps, mostLines = 20, 5, 8, 8

var obstacles = map[culprits.Obstacle]string{
	culprits.NoResultsAtBad:  "the bad end gave no results",
	culprits.NoResultsAtGood: "no good end gave results",
	culprits.NothingFails:    "no test plainly fails at the bad end",
	culprits.AllFailedBefore: "every test that fails at the bad end fails at a good end too",
	culprits.NonePassed:      "no test that fails at the bad end passes at a good end",
}

var reasons = map[culprits.Reason]string{
	culprits.FailsAtBoth:   "failing at both ends",
	culprits.MissingAtGood: "failing at the bad end, and absent at the good end",
	culprits.SkippedAtGood: "failing at the bad end, and skipped at the good end",
	culprits.HasSubtests:   "failing with subtests that are searched for instead",
	culprits.MixedAtEnd:    "both passing and failing in one run of an end",
	culprits.MissingAtBad:  "passing at the good end, and absent at the bad end",
	culprits.SkippedAtBad:  "passing at the good end, and skipped at the bad end",
	culprits.Mended:        "failing only at the good end",
}

// Describe implements view.Report.
func (r *Report) Describe(d *view.Doc) {
	r.describeHeadline(d)
	for _, c := range r.Culprits {
		d.Break()
		d.Group(r.words.search.title(c), func(d *view.Doc) { r.describeCulprit(d, c) })
	}
	r.describeTests(d, "no culprit for %s, whose results contradict each other:", r.Contradictory)
	r.describeTests(d, "not yet decided for %s:", r.Undecided)
	if len(r.NotSearched) > 0 {
		d.Break()
	}
	for _, left := range r.NotSearched {
		d.Condition("Not searched for: %s %s.", phrase.Count(len(left.Tests), "test"), reasons[left.Reason])
		d.List(firstFew(left.Tests, mostLeftOut)...)
	}
	r.describeGaps(d)
	if len(r.Notes) > 0 {
		d.Break()
		d.Notes(r.Notes)
	}
}

func (r *Report) describeHeadline(d *view.Doc) {
	spent, blamed := phrase.Count(r.Runs, "run"), 0
	if r.Skipped > 0 {
		spent += fmt.Sprintf(" (%d skipped)", r.Skipped)
	} else if r.WorstCase != nil {
		spent += fmt.Sprintf(" (promised: at most %d)", *r.WorstCase)
	}
	for _, c := range r.Culprits {
		blamed += len(c.Tests)
	}
	found, tests := phrase.Count(len(r.Culprits), "culprit"), phrase.Count(r.Progress.Total, "test")
	if blamed < r.Progress.Total {
		tests = fmt.Sprintf("%d of %s", blamed, tests)
	}
	switch {
	case r.Obstacle != "":
		d.Headline("Nothing is blamed after %s: %s.", spent, obstacles[r.Obstacle])
	case r.Progress.Total == 0:
		d.Headline("Not finished: after %s, the ends have yet to show which tests broke.", spent)
	case r.Status == inquiry.Stopped:
		d.Headline("Not finished: %s for %s after %s.", found, tests, spent)
	default:
		d.Headline("Found %s for %s in %s.", found, tests, spent)
	}
}

func (r *Report) describeCulprit(d *view.Doc, c Culprit) {
	if len(c.Vertices) == 1 && r.DescribeCulprit != nil {
		r.DescribeCulprit(d, c.Vertices[0])
	}
	d.Table(labelled("broke", c.Tests))
	d.Finding("shown by:")
	d.Add(r.table(c.Evidence))
	if at := slices.IndexFunc(c.Tests, func(test string) bool { return c.Messages[test] != nil }); at >= 0 {
		d.Add(view.Output{Caption: c.Tests[at] + " says:", Lines: c.Messages[c.Tests[at]]})
	}
	s := r.words.search
	for _, e := range c.Evidence {
		if e.Outcome != suite.Passed && e.Outcome != suite.Failed {
			d.Condition("That takes %s to be good, though it has no result for these tests.", s.Site.Title(e.Vertex))
		}
	}
	unrun := slices.DeleteFunc(slices.Clone(c.Vertices), func(vertex string) bool {
		return r.runAt(vertex).ID != 0 || slices.Contains(s.Options.Untestable, vertex)
	})
	if c.Suspects && len(unrun) > 0 {
		d.Condition("%d of the suspects were not run, since runs on both sides of them had no result for these tests.", len(unrun))
	}
}

func (r *Report) describeTests(d *view.Doc, title string, all []Tests) {
	for _, some := range all {
		d.Break()
		d.Group(fmt.Sprintf(title, phrase.Count(len(some.Tests), "test")), func(d *view.Doc) {
			d.Table(labelled("tests", some.Tests))
			d.Finding("shown by:")
			d.Add(r.table(some.Evidence))
		})
	}
}

func firstFew(tests []string, most int) []string {
	if len(tests) <= most {
		return tests
	}
	return append(slices.Clone(tests[:most-1]), fmt.Sprintf("and %d more", len(tests)-most+1))
}

// labelled returns a row for each of the first few tests, with a label beside the first.
func labelled(label string, tests []string) (rows [][]string) {
	for _, test := range firstFew(tests, mostTests) {
		rows, label = append(rows, []string{label, test}), ""
	}
	return rows
}

func (r *Report) table(evidence []Evidence) (table view.Table) {
	for _, e := range evidence {
		outcome := string(e.Outcome)
		if e.Outcome == suite.Mixed {
			outcome = "passed and failed"
		}
		if e.Tests != nil {
			outcome += " (" + phrase.Count(len(e.Tests), "test") + ")"
		}
		table.Rows, table.Logs = append(table.Rows, []string{outcome, r.words.search.Site.Title(e.Vertex)}), append(table.Logs, e.Log)
	}
	return table
}

// describeGaps says which runs lack results, and why. An end that has none shows its output too.
func (r *Report) describeGaps(d *view.Doc) {
	s, table := r.words.search, view.Table{}
	gapped := slices.DeleteFunc(slices.Clone(r.Answers), func(a answer) bool { return len(a.Gaps) == 0 })
	if len(gapped) == 0 {
		return
	}
	for _, a := range gapped[:min(len(gapped), mostGaps)] {
		table.Rows = append(table.Rows, []string{s.Site.Title(a.Vertex), failure.WithoutFolders(phrase.SomeOf(a.Gaps, 2))})
	}
	if len(gapped) > mostGaps {
		table.More = fmt.Sprintf("and %d more", len(gapped)-mostGaps)
	}
	d.Break()
	d.Condition("Results were missing in %s:", phrase.Count(len(gapped), "run"))
	d.Add(table)
	for _, end := range r.words.emptyEnds(r.facts) {
		output, _, _ := testlog.Read(s.LogNow(end.Log)) // a log that has gone has nothing to show
		if lines := failure.Lines(output); len(lines) > 0 {
			d.Add(view.Output{Caption: "the output at " + s.Site.Title(end.Question.Vertex) + " ends:",
				Lines: lines[max(0, len(lines)-mostLines):]})
		}
	}
}
