package flaky

import (
	"cmp"

	"github.com/sonde/sonde/cut/internal/problem"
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

// Found returns the origins that have reached the confidence asked for.
func (s *Search) Found() []problem.Origin { return s.withEvidence(s.Search.Found()) }

// Report returns what is believed now. Its labels follow from its origins.
func (s *Search) Report() problem.Report {
	report := s.Search.Report()
	report.Origins = s.withEvidence(report.Origins)
	return report
}

func (s *Search) withEvidence(origins []problem.Origin) []problem.Origin {
	for i, origin := range origins {
		origins[i].Evidence = s.FactsAround(origin.Nodes, s.facts)
	}
	return origins
}

// Estimate returns what is believed beyond the sure origins.
func (s *Search) Estimate() Estimate {
	b, m := s.Belief(), s.model
	e := Estimate{
		Confidence: s.Confidence(), Likeliest: s.withEvidence(s.Likeliest()),
		RatesAssumed: m.given.hasRate() && !m.contradicted, RatesContradicted: m.contradicted,
	}
	e.MissRate, e.FalseRate = m.given.errorRates(b.Params.bad, b.Params.good)
	if m.uniform != nil {
		e.RuledOut, e.Reversed = m.uniform.ruledOut(s.noise.Confidence), m.uniform.falls
		e.MissRate, e.FalseRate = m.given.errorRates(m.seen.total.rate(), m.seen.total.rate())
	}
	if e.RatesAssumed && (m.uniform == nil || len(b.Suspects) > 0) {
		e.MissRate, e.FalseRate = *cmp.Or(s.noise.MissRate, &e.MissRate), *cmp.Or(s.noise.FalseRate, &e.FalseRate)
	}
	return e
}
