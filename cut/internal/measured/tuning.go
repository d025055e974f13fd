package measured

// To change one of these, measure both the runs and the wrong answers over the kinds of noise
// of docs/benchmarks.md: what saves runs under one mostly costs accuracy under another.

// noise is one account of what moves the numbers beside the changes. Variances are in units of one run's own.
type noise struct {
	prior float64
	// drift is the variance of the machine's speed, and persistence its correlation from one run to the next.
	drift, persistence float64
	// walk is the variance of the sum of the small changes that every node brings, as to a binary's size.
	walk float64
}

var noises = []noise{
	{prior: 0.55},
	{prior: 0.16, drift: 1.5, persistence: 0.85},
	{prior: 0.07, drift: 15, persistence: 0.95},
	{prior: 0.07, walk: 10},
	{prior: 0.02, walk: 60, drift: 3, persistence: 0.9},
	{prior: 0.06, walk: 300},
	{prior: 0.04, walk: 2e4},
	{prior: 0.03, walk: 2e6},
}

const (
	priorFreedom    = 0.25
	resolutionShare = 0.25
	roundingShare   = 1e-13
	leastHeight     = 1e-12
	widestHeight    = 20
	leastNorm       = 1e-9
	leastShare      = 1e-4
	discountPerTie  = 0.1
	leastDiscount   = 1e-5
	walkTail        = 1.5
	steepestRamp    = 0.6
	exactFreedom    = 2
	exactShare      = 0.02

	manyRuns          = 7
	blatantDeviations = 9
	outlierRuns       = 0.7
	ordinaryRuns      = 12
	outlierWidth      = 5
	leastDoubted      = 1.5
	leastFreedom      = 1
	hidingOdds        = 0.02
	rivalOdds         = 0.2
	fewRuns           = 30
	outlierBranches   = 3

	firstChangeOdds   = 3.0
	furtherChangeOdds = 0.2
	rampShare         = 0.15
	sizeWidth         = 2
	sizeTail          = 0.6
	betterShare       = 0.1
	mostChanges       = 24

	namedFrom   = 0.25
	peeking     = 3
	mendedBy    = 0.25
	partialFrom = 0.9
	creepMargin = 0.03
	endRuns     = 3
	mostRivals  = 24
	MostRuns    = 2000
	leastError  = 0.02
)
