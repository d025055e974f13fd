package cut

import "github.com/sonde/sonde/inquiry"

// Estimate is what a search with a flaky test believes beyond its origins.
type Estimate struct {
	// Confidence is the chance that the likeliest origins are right and, if no
	// more are said to be possible, that there is no other.
	Confidence float64 `json:"confidence"`
	// MissRate and FalseRate are the error rates, as given or as learnt. With
	// no origin, FalseRate is how often the test fails overall.
	MissRate  float64 `json:"miss_rate"`
	FalseRate float64 `json:"false_rate"`
	// RuledOut is the smallest rise in the failure rate, from one part of the graph
	// to another, that the verdicts rule out at the confidence asked for. It is set
	// if the test seems to fail alike wherever it can be run: always when a complete
	// search finds no origin. A smaller rise may have gone unnoticed.
	RuledOut float64 `json:"ruled_out,omitempty"`
	// Reversed says that the failure rate changes the other way from what was sought.
	Reversed bool `json:"reversed,omitempty"`
	// RatesAssumed says that the confidence rests on a rate that was given, and
	// RatesContradicted that the verdicts do not fit it, so that both were learnt.
	RatesAssumed      bool `json:"rates_assumed,omitempty"`
	RatesContradicted bool `json:"rates_contradicted,omitempty"`
	// Fix repeats Options.Fix: what was sought is a fall in the failure rate.
	Fix bool `json:"fix,omitempty"`
	// Likeliest holds the origins that are not yet sure enough to report.
	Likeliest []Origin `json:"likeliest,omitempty"`
}

// Origins returns the origins that have reached the confidence asked for.
func (f *FlakySearch) Origins() []Origin {
	sure, _ := f.f.origins()
	return sure
}

// almostSure is the highest confidence that is ever reported of a flaky test.
const almostSure = 0.999999

func (f *flaky) origins() (sure, unsure []Origin) {
	sure = []Origin{}
	for _, s := range f.believe().suspects {
		origin := Origin{
			Vertices: f.Names(s.nodes...), Suspects: len(s.nodes) > 1,
			Confidence: min(almostSure, s.confidence), Evidence: f.verdictsAround(s.nodes, f.sightings),
		}
		if f.isSure(s) {
			sure = append(sure, origin)
		} else {
			unsure = append(unsure, origin)
		}
	}
	return sure, unsure
}

func (f *flaky) isSure(s suspect) bool {
	return s.confidence >= f.noise.Confidence && f.neverFailed(s) == none && !f.learntNothing()
}

// Result returns what is believed now. Its lists of vertices follow from the
// origins that it reports, and are as sure as those.
func (f *FlakySearch) Result() Result { return f.f.result() }

func (f *flaky) result() Result {
	b := f.believe()
	complete := b.done && !f.learntNothing()
	var possible, certain []node
	for _, s := range b.suspects {
		if f.isSure(s) {
			possible = append(possible, s.nodes...)
			if last := s.nodes[len(s.nodes)-1]; len(s.nodes) == 1 || f.probe(last, f.skipped) >= 0 {
				certain = append(certain, last)
			}
		}
	}
	cleared, searched := f.Upstream(append(f.endNodes(Good), possible...)...), complete && b.exhaustive
	shows := f.Upstream(f.Marked(f.testable)...)
	maybeBad, isBad := f.Downstream(possible...), f.Downstream(certain...)
	labels, more := make([]label, f.Len()), false
	for v := range labels {
		switch {
		case isBad[v]:
			labels[v] = bad
		case maybeBad[v]:
		case cleared[v], searched && f.evidence.classOf[v] >= 0 && shows[v] && (b.level == nil || !b.level.falls):
			labels[v] = good
		default:
			more = true
		}
	}
	result := f.describe(labels)
	result.Status, result.Tests, result.Skipped, result.MorePossible = inquiry.Stopped, f.tests, countSkips(f.sightings), more
	if complete {
		result.Status = inquiry.Complete
	}
	result.Estimate = f.estimate(b)
	result.Origins, result.Estimate.Likeliest = f.origins()
	return result
}

func (f *flaky) estimate(b *belief) *Estimate {
	estimate := &Estimate{Confidence: min(almostSure, b.confidence), RatesContradicted: b.contradicted, Fix: f.options.Fix}
	estimate.RatesAssumed = f.model.given() && !b.contradicted
	estimate.MissRate, estimate.FalseRate = f.errorRates(b.fit.rates)
	if b.level != nil {
		estimate.RuledOut, estimate.Reversed = b.level.ruledOut(f.noise.Confidence), b.level.falls
		rate := f.evidence.total.rate()
		estimate.MissRate, estimate.FalseRate = f.errorRates(rates{rate, rate})
	}
	if estimate.RatesAssumed && (b.level == nil || len(b.suspects) > 0) {
		if given := f.noise.MissRate; given != nil {
			estimate.MissRate = *given
		}
		if given := f.noise.FalseRate; given != nil {
			estimate.FalseRate = *given
		}
	}
	return estimate
}
