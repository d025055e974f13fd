package flaky

import (
	"cmp"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/inquiry"
)

// Estimate is a cut.Estimate by node.
type Estimate struct {
	Confidence                      float64
	MissRate, FalseRate             float64
	RuledOut                        float64
	Reversed                        bool
	RatesAssumed, RatesContradicted bool
	Likeliest                       []problem.Origin
}

// Progress counts as decided the nodes that are all but ruled out as the origin being pursued.
func (s *Search) Progress() inquiry.Progress {
	progress := inquiry.Progress{Status: inquiry.Stopped, Answered: s.tests, Total: s.Len(), Remaining: inquiry.Unbounded}
	switch b := s.believe(); {
	case b.Complete():
		progress.Status, progress.Decided, progress.Remaining = inquiry.Complete, s.Len(), 0
	case !b.Blocked:
		progress.Decided = s.Len() - b.Candidates()
	}
	return progress
}

// Found returns the origins that have reached the confidence asked for.
func (s *Search) Found() []problem.Origin { return s.origins(true) }

func (s *Search) origins(sure bool) (origins []problem.Origin) {
	for _, suspect := range s.believe().Suspects {
		if suspect.Sure == sure {
			origins = append(origins, problem.Origin{
				Nodes: suspect.Nodes, Suspects: len(suspect.Nodes) > 1,
				Confidence: min(almostSure, suspect.Confidence), Evidence: s.FactsAround(suspect.Nodes, s.facts),
			})
		}
	}
	return origins
}

// Report returns what is believed now. Its labels follow from its origins.
func (s *Search) Report() problem.Report {
	isGood, isBad, more := s.believe().Classify()
	labels := make([]problem.Label, s.Len())
	for v := range labels {
		if isBad[v] {
			labels[v] = problem.Bad
		} else if isGood[v] {
			labels[v] = problem.Good
		}
	}
	return problem.Report{
		Status: s.Progress().Status, Labels: labels, Origins: s.Found(), MorePossible: more,
		Tests: s.tests, Skipped: problem.CountSkips(s.facts),
	}
}

// Estimate returns what is believed beyond the sure origins.
func (s *Search) Estimate() Estimate {
	b := s.believe()
	e := Estimate{
		Confidence: min(almostSure, b.Confidence), Likeliest: s.origins(false),
		RatesAssumed: s.given.given() && !b.contradicted, RatesContradicted: b.contradicted,
	}
	e.MissRate, e.FalseRate = s.given.errorRates(b.Params.bad, b.Params.good)
	if b.uniform != nil {
		e.RuledOut, e.Reversed = b.uniform.ruledOut(s.noise.Confidence), b.uniform.falls
		e.MissRate, e.FalseRate = s.given.errorRates(s.seen.total.rate(), s.seen.total.rate())
	}
	if e.RatesAssumed && (b.uniform == nil || len(b.Suspects) > 0) {
		e.MissRate, e.FalseRate = *cmp.Or(s.noise.MissRate, &e.MissRate), *cmp.Or(s.noise.FalseRate, &e.FalseRate)
	}
	return e
}
