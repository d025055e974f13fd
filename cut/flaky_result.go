package cut

import "github.com/sonde/sonde/inquiry"

// Estimate is what a search with a flaky test believes beyond its origins.
type Estimate struct {
	// Confidence is the chance that the likeliest origins are right and, if no
	// more are said to be possible, that there is no other.
	Confidence float64 `json:"confidence"`
	// MissRate and FalseRate are the error rates, as given or as learnt. With
	// no origin, FalseRate is how often the test fails everywhere.
	MissRate  float64 `json:"miss_rate"`
	FalseRate float64 `json:"false_rate"`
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
	return s.confidence >= f.noise.Confidence && f.neverFailed([]suspect{s}) == none
}

// Result returns what is believed now. Its lists of vertices follow from the
// origins that it reports, and are as sure as those.
func (f *FlakySearch) Result() Result { return f.f.result() }

func (f *flaky) result() Result {
	b := f.believe()
	var possible, certain []node
	for _, s := range b.suspects {
		if f.isSure(s) {
			possible = append(possible, s.nodes...)
			if last := s.nodes[len(s.nodes)-1]; len(s.nodes) == 1 || f.probe(last, f.skipped) >= 0 {
				certain = append(certain, last)
			}
		}
	}
	cleared, searched := f.Upstream(append(f.endNodes(Good), possible...)...), b.done && b.exhaustive
	maybeBad, isBad := f.Downstream(possible...), f.Downstream(certain...)
	labels, more := make([]label, f.Len()), false
	for v := range labels {
		switch {
		case isBad[v]:
			labels[v] = bad
		case maybeBad[v]:
		case cleared[v], searched && f.evidence.classOf[v] >= 0:
			labels[v] = good
		default:
			more = true
		}
	}
	result := f.describe(labels)
	result.Status, result.Tests, result.Skipped, result.MorePossible = inquiry.Stopped, f.tests, countSkips(f.sightings), more
	if b.done {
		result.Status = inquiry.Complete
	}
	result.Estimate = &Estimate{Confidence: min(almostSure, b.confidence)}
	result.Estimate.MissRate, result.Estimate.FalseRate = f.errorRates(b.rates)
	result.Origins, result.Estimate.Likeliest = f.origins()
	return result
}
