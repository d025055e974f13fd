package cli

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
)

// printNoFlakyOrigin gives the headline of a finished search that names no origin.
func (r *cutReport) printNoFlakyOrigin(p *printer, spent string) {
	where := "in this range"
	if len(r.Undecided) > 0 && !r.Estimate.Reversed {
		where = "among what could be tested"
	}
	p.line("Found no origin %s, in %s (%s sure).", where, spent, percent(r.Estimate.Confidence))
}

// printEstimate says what was learnt of the test, and what that leaves open.
func (r *cutReport) printEstimate(p *printer) {
	e := r.Estimate
	if e == nil || r.Tests == 0 {
		return
	}
	if r.Tests == r.Skipped && len(r.Origins) == 0 {
		p.line("Every test was skipped, so nothing was learnt.")
		return
	}
	for _, guess := range e.Likeliest {
		p.line("likeliest so far, %s", originTitle(guess, r.title))
	}
	if e.RatesContradicted {
		p.line("The verdicts contradict the error rates that were given, so both rates were learnt instead.")
	}
	sought := "rise"
	if e.Fix {
		sought = "fall"
	}
	switch {
	case e.Reversed && e.Fix:
		p.line("The test fails more often downstream, not less. That is a fault to search for, not a fix.")
	case e.Reversed:
		p.line("The test fails less often downstream, not more. The ends may be swapped, or the change may be a fix.")
	case e.RuledOut > 0 && len(r.Origins) == 0:
		p.line("The test failed in %.0f%% of its runs.", 100*e.FalseRate)
	case e.RuledOut > 0:
		p.line("The test behaves alike wherever it ran, so no verdict shows the change itself.")
	case len(r.Origins) > 0:
		p.line("The test seems to miss %.0f%% of failures, and to fail falsely %.0f%% of the time.", 100*e.MissRate, 100*e.FalseRate)
	}
	if e.RuledOut > 0 {
		p.line("A %s in its failure rate of %.0f percentage points or more is ruled out; a smaller one is not.", sought, 100*e.RuledOut)
	}
	if e.RatesAssumed && r.Status == inquiry.Complete {
		p.line("The confidence holds only if the error rates that were given are right.")
	}
	if len(r.Origins) > 1 && r.Status == inquiry.Complete {
		p.line("Taken together, the origins are %s sure.", percent(e.Confidence))
	}
}

// tallyRows is evidenceRows for a flaky test, with a row for each vertex.
func (r *cutReport) tallyRows(evidence []cut.Observation) (rows [][]string) {
	for i, first := range evidence {
		if slices.IndexFunc(evidence, func(seen cut.Observation) bool { return seen.Vertex == first.Vertex }) < i {
			continue
		}
		failures, runs, shown := 0, 0, first
		for _, seen := range evidence {
			if seen.Vertex != first.Vertex {
				continue
			}
			if runs++; seen.Verdict == cut.Bad {
				failures, shown = failures+1, seen
			}
		}
		rows = append(rows, []string{fmt.Sprintf("failed %d of %d", failures, runs), r.cell(first.Vertex), r.source(shown)})
	}
	return rows
}
