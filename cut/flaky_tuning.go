package cut

import "math"

// This file holds every tuned number of the flaky search. To change one, measure
// both the tests and the wrong answers over the rates of docs/benchmarks.md: what
// saves tests at one pair of rates mostly costs tests, or accuracy, at another.

// The prior over the rates.
var (
	// hopeful chooses the questions, so it affects the cost and hardly the confidence.
	hopeful = hope{neverStray: 0.7, strayTilt: 2.5, cleanTilt: 2.5, noisyTilt: 8}
	// wary sets the confidence. More weight on a clean or sharp test would save tests,
	// but be wrong too often for one that fails 15% of the time before and 65% after.
	wary = hope{neverStray: 0.22, strayTilt: 2, cleanTilt: 2.5, noisyTilt: 2}
)

const (
	// rateSteps puts neighbouring rates 3 points apart at most, well within the least gap.
	rateSteps = 48
	// These keep weight on faults that seldom show, whatever the tilt.
	rareWhenClean, rareWhenNoisy = 0.035, 0.012
	// slip is the chance of a verdict that a rate of 0 or 1 forbids.
	slip = 1e-7
	// givenWrongly is the prior chance that given rates are wrong. It is small enough
	// to cost next to nothing if they are right.
	givenWrongly = 0.02
)

// The prior over the origins.
const (
	// endGivenWrongly is the odds that a bad end has no origin above it.
	endGivenWrongly = 0.01
	// levelOddsHoped is the odds of no change anywhere, when asking. They are low, so
	// that the search starts in the middle and not at the ends.
	levelOddsHoped = 0.02
	// furtherOriginOdds is 1 + 1/2 + 1/4 ..., since a search may stop short by any number of origins.
	furtherOriginOdds = 2
	// leastFreeShare keeps a small side branch from drawing all the odds of a further origin.
	leastFreeShare = 0.25
	// forkOdds is the odds of separate faults just below a fork, against one at it.
	forkOdds = 0.2
)

// The choice of a test.
const (
	// judgeFrom is the hopeful confidence from which the wary posterior chooses the tests.
	judgeFrom = 0.92
	// confirmFrom is the mass from which a test is chosen to confirm the likeliest
	// place, and not to tell all places apart.
	confirmFrom = 0.6
	// leanToPasses favours tests that are likely to pass while the false rate is
	// unknown. They also teach that rate, on which the final confidence depends.
	leanToPasses = 1.2
	// leastGain is the information, in bits, below which a gain is a rounding error.
	leastGain = 1e-12
	// After levelPatience runs, no change anywhere is given levelOddsToConfirm when deciding
	// whether to set about confirming it. Any sooner would slow the common search.
	levelPatience, levelOddsToConfirm = 40, 0.3
	// levelMassWhenAsking then makes the tests tell it from its rivals, not them from each other.
	levelMassWhenAsking = 0.8
)

// Concluding that a test fails alike everywhere.
const (
	// The rise to be ruled out, where the rate is 0 or 1 and where it is a half.
	// Halving the second would take four times the tests, which are some 800 already.
	leastGapAtEdge, leastGapAtHalf = 0.05, 0.10
	// gapFactorAtTop widens that gap without a good end. There, an origin at the top is
	// an ordinary outcome, which should not cost many times what any other does.
	gapFactorAtTop = 2.25
	// riseOdds is the prior odds of such a rise. They leave most of the allowed error
	// to the other way of being wrong, which is to blame the wrong place.
	riseOdds = 3
	// fallOdds is the odds of a fall as great, which must be ruled out before the top is blamed.
	fallOdds = 0.15
	// suspectedFall is the odds on a fall above which it is pursued, so that it can be reported.
	suspectedFall = 2
	// With no end to compare with, failing at strayRate is noise, and at faultRate a fault.
	strayRate, faultRate = 0.05, 0.2
)

// levelOddsFeared returns the odds of no change anywhere, when judging a suspect
// after some runs. They stop a lucky run of verdicts from passing for a sharp change
// where two rates are close, such as 40% and 70%. Such luck is likeliest in few
// runs, so like the bounds of a sequential trial they start strict.
func levelOddsFeared(runs int) float64 {
	const late, extra, halvedAt = 0.5, 2, 22
	age := float64(runs) / halvedAt
	return late + extra/(1+age*age)
}

// hope is how good a test is expected to be.
type hope struct {
	// neverStray is the chance that it is clean: it never fails without the fault.
	neverStray float64
	// strayTilt is how strongly false failures are otherwise expected to be rare.
	strayTilt float64
	// cleanTilt and noisyTilt are how strongly a fault is expected to show in most
	// runs, of a clean test and of another.
	cleanTilt, noisyTilt float64
}

// testKind is a kind of test, with its densities over a rateGrid.
type testKind struct {
	weight                  float64
	withoutFault, withFault func(rate float64) float64
}

// kinds returns the clean test and the noisy one. The last factor of each density
// offsets the crowding of the grid near 0 or 1, and the small terms leave no rate out.
func (h hope) kinds() []testKind {
	whenClean := func(rate float64) float64 {
		return (math.Pow(rate, h.cleanTilt) + rareWhenClean) * math.Sqrt(1.05-rate)
	}
	whenNoisy := func(rate float64) float64 {
		return (math.Pow(rate, h.noisyTilt) + rareWhenNoisy) * math.Sqrt(1.05-rate)
	}
	seldom := func(rate float64) float64 { return math.Pow(1.01-rate, h.strayTilt) * math.Sqrt(0.01+rate) }
	never := func(rate float64) float64 {
		if rate > 0 {
			return 0
		}
		return 1
	}
	return []testKind{{h.neverStray, never, whenClean}, {1 - h.neverStray, seldom, whenNoisy}}
}
