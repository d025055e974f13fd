package flaky

// To change one of these, measure both the tests and the wrong answers over the rates
// of docs/benchmarks.md: what saves tests at one pair of rates mostly costs tests, or
// accuracy, at another. Package posterior has those that are not about rates.

// The prior over the rates.
var (
	// optimistic chooses the questions, so it affects the cost and hardly the confidence.
	optimistic = priorShape{cleanChance: 0.7, falseTilt: 2.5, cleanTilt: 2.5, noisyTilt: 8}
	// conservative sets the confidence. More weight on a clean or sharp test would save tests,
	// but be wrong too often for one that fails 15% of the time before and 65% after.
	conservative = priorShape{cleanChance: 0.22, falseTilt: 2, cleanTilt: 2.5, noisyTilt: 2}
)

const (
	// rateSteps puts neighbouring rates 3 points apart at most, well within the least gap.
	rateSteps = 48
	// These keep weight on faults that seldom show, whatever the tilt.
	rareWhenClean, rareWhenNoisy = 0.035, 0.012
	// A prior's density is tapered where the grid crowds its rates. These keep it above zero
	// at a false rate of 0 or 1, and at a fault that always shows.
	nearZero, nearOne = 0.01, 0.05
	// leastLogShare keeps a product of two likelihoods and two weights above zero.
	leastLogShare = -300
	// leastRate is the chance of a verdict that a rate of 0 or 1 forbids, so that one such
	// verdict cannot leave nothing to believe.
	leastRate = 1e-7
	// givenWrongly is the prior chance that given rates are wrong. It is small enough
	// to cost next to nothing if they are right.
	givenWrongly = 0.02
	// leanToPasses favours tests that are likely to pass while the false rate is
	// unknown. They also teach that rate, on which the final confidence depends.
	leanToPasses = 1.2
	// maxCached bounds each cache to a few megabytes. The next run changes few of the
	// counts that are weighed, so even a small one is seldom missed.
	maxCached = 1 << 13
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
	// If only the bad rate is given, the good one is at most this share of it, so that a
	// rare fault can still be told from none.
	strayShare = 0.25
	// gapHalvings finds the best pair of rates to a part in 16,000, far within any gap.
	gapHalvings = 14
	// reportedFall is the least confidence at which a fall is reported, since that ends the search.
	reportedFall = 0.95
)
