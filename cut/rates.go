package cut

import (
	"fmt"
	"math"
)

// Noise describes a flaky test.
type Noise struct {
	// Confidence is how sure a search must be to stop; 0 means 0.95.
	Confidence float64 `json:"confidence,omitempty"`
	// MissRate is how often a bad vertex passes, and FalseRate how often a good
	// one fails. A rate that is nil is learnt.
	MissRate  *float64 `json:"miss_rate,omitempty"`
	FalseRate *float64 `json:"false_rate,omitempty"`
}

func (n Noise) withDefaults() (Noise, error) {
	if n.Confidence == 0 {
		n.Confidence = 0.95
	}
	if !(n.Confidence >= 0.5 && n.Confidence <= 0.99999) {
		return n, fmt.Errorf("the confidence must be from 0.5 to 0.99999, not %v", n.Confidence)
	}
	total := 0.0
	for _, rate := range []*float64{n.MissRate, n.FalseRate} {
		if rate != nil {
			if total += *rate; !(*rate >= 0 && *rate < 1) {
				return n, fmt.Errorf("an error rate must be at least 0 and below 1, not %v", *rate)
			}
		}
	}
	if total > 0.99 {
		return n, fmt.Errorf("with error rates that add up to %v, a test tells nothing", total)
	}
	return n, nil
}

// tally counts the verdicts on some nodes.
type tally struct{ fails, passes int }

func (t tally) plus(u tally) tally  { return tally{t.fails + u.fails, t.passes + u.passes} }
func (t tally) minus(u tally) tally { return tally{t.fails - u.fails, t.passes - u.passes} }

// rateBelief is a prior over how often a kind of node fails.
type rateBelief struct {
	rates, weights []float64
	fits           map[tally]rateFit
}

// rateFit is how well a belief explains a tally, and what it then expects.
type rateFit struct {
	logLikelihood float64
	rate          float64
}

// with adds weight, spread over steps rates from first to last.
func (b *rateBelief) with(weight, first, last float64, steps int) *rateBelief {
	// No verdict is impossible, so that one slip cannot leave nothing to believe.
	const slip = 1e-7
	for step := range steps {
		rate := first + (last-first)*float64(step)/float64(max(1, steps-1))
		b.rates, b.weights = append(b.rates, min(1-slip, max(slip, rate))), append(b.weights, weight/float64(steps))
	}
	return b
}

func exactly(rate float64) *rateBelief { return new(rateBelief).with(1, rate, rate, 1) }

func (b *rateBelief) fit(seen tally) rateFit {
	if fit, known := b.fits[seen]; known {
		return fit
	}
	if b.fits == nil || len(b.fits) > 1<<16 {
		b.fits = map[tally]rateFit{}
	}
	odds := make([]float64, len(b.rates))
	for i, rate := range b.rates {
		odds[i] = math.Log(b.weights[i]) + float64(seen.fails)*math.Log(rate) + float64(seen.passes)*math.Log1p(-rate)
	}
	fit := rateFit{logLikelihood: normalise(odds)}
	for i, rate := range b.rates {
		fit.rate += odds[i] * rate
	}
	b.fits[seen] = fit
	return fit
}

// mirrored returns the belief about how often the same nodes pass.
func (b *rateBelief) mirrored() *rateBelief {
	mirror := &rateBelief{weights: b.weights}
	for _, rate := range b.rates {
		mirror.rates = append(mirror.rates, 1-rate)
	}
	return mirror
}

// beliefs holds the priors over how often a bad node fails, a good one, and any
// node if there is no origin at all.
type beliefs struct {
	bad, good, noOrigin *rateBelief
	// flakeEverywhere says that noOrigin allows for a flake of any rate.
	flakeEverywhere bool
	// cautious has the confidence in a poor test discounted.
	cautious bool
}

// hope is how good a test is expected to be.
type hope struct {
	// neverStray is the chance that it has no false failures.
	neverStray float64
	// sharp is the share of the prior over its misses that is kept for missing
	// fewer than half of the failures.
	sharp float64
}

// Most tests are fairly good, and a search that expects so finds its suspect
// soonest. Wary beliefs then judge that suspect, so that the confidence holds for
// the other tests too.
var hopeful, wary = hope{neverStray: 0.85, sharp: 0.5}, hope{neverStray: 0.25}

// newBeliefs returns the priors for a test. A flake that is as common at the good
// end as anywhere has no origin in the graph; where no good end can be tested, that
// cannot be told from origins at the very top, and is taken so.
func newBeliefs(noise Noise, expected hope, hasGoodEnd, fix bool) beliefs {
	lowest, highest := 0.0, 1.0 // what the given rates leave to the learnt one
	if noise.FalseRate != nil {
		lowest = *noise.FalseRate
	}
	if noise.MissRate != nil {
		highest = 1 - *noise.MissRate
	}
	b := beliefs{bad: exactly(highest), good: exactly(lowest), flakeEverywhere: hasGoodEnd}
	if noise.MissRate == nil {
		failing := func(share float64) float64 { return lowest + (1-lowest)*share }
		b.bad = new(rateBelief).with(0.1, 1, 1, 1).with(0.9*(1-expected.sharp), failing(0.15), failing(0.975), 20)
		if expected.sharp > 0 {
			b.bad.with(0.9*expected.sharp, failing(0.5), failing(0.975), 12)
		}
	}
	if noise.FalseRate == nil {
		b.good = new(rateBelief).with(expected.neverStray, 0, 0, 1).with(1-expected.neverStray, highest*0.01, highest*0.12, 12)
	}
	if fix {
		b.bad, b.good = b.good.mirrored(), b.bad.mirrored()
	}
	if b.noOrigin = b.good; hasGoodEnd {
		b.noOrigin = new(rateBelief).with(0.08, 0, 0, 1).with(0.07, 1, 1, 1).with(0.85, 0.02, 0.98, 25)
	}
	return b
}
