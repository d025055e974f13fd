package cli

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
)

// printNoFlakyOrigin gives the headline of a finished search that names no origin.
func (r *cutReport) printNoFlakyOrigin(p *printer, spent string) {
	p.line("Found no origin in this range, in %s (%s sure): it fails about %.0f%% of the time everywhere.",
		spent, percent(r.Estimate.Confidence), 100*r.Estimate.FalseRate)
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
