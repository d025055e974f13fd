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

// fewerNoises serve beyond manyClasses, since a walk takes time that grows with the cube of those.
var fewerNoises = append(noises[:3:3], noise{prior: 0.22, walk: 2e4})

const manyClasses = 64

// mostRuns ends a search whose noise is too great. Each run takes longer to weigh than the one before.
const mostRuns = 2000

// mostRepeats ends a search of an exact number that no longer learns anything.
const mostRepeats = 20

// The prior over the changes.
const (
	// firstChangeOdds are those on any change, and furtherChangeOdds those on each one more.
	firstChangeOdds, furtherChangeOdds = 3.0, 0.2
	// rampShare of changes are ramps, and wholeRampShare of those span the whole graph.
	rampShare, wholeRampShare = 0.15, 0.25
	// A size has a Lomax prior, sizeWidth times as wide as the smallest that matters, with a tail of sizeTail.
	sizeWidth, sizeTail = 2, 0.6
	// betterShare of changes go the other way, if the user has said which is worse.
	betterShare = 0.1
	// walkTail is how fast the prior falls on a walk that adds up to more than the smallest change.
	walkTail = 1.5
)

// The prior over the noise.
const (
	// Its variance has an inverse gamma prior, with next to no weight: priorFreedom runs, whose
	// squares add up to resolutionShare of the resolution's.
	priorFreedom, resolutionShare = 0.25, 0.25
	// Each tie in a number that may be exact multiplies those squares by discountPerTie, down to leastDiscount.
	discountPerTie, leastDiscount = 0.1, 1e-5
	// Up to mostRoundedValues on a grid may be rounded noise. Then only a repeat's tie counts, as discountPerRepeat.
	mostRoundedValues, discountPerRepeat = 3, 0.4
	// Each side of an origin then needs coarseRuns, if the grid is that of the last digit, or
	// may be a timer's: up to widestTick in that digit, with values of fewTicks.
	coarseRuns, widestTick, fewTicks = 3, 20, 5
	// A fit is exact if it leaves exactFreedom runs to spare, and less than exactShare of those squares.
	exactFreedom, exactShare = 2, 0.02
	// The rate of outliers has a beta prior, as if some runs of each sort had been seen, and so has their side.
	outlierRuns, ordinaryRuns, sideRunsPrior = 0.9, 10, 0.7
	// burstOdds are those on an outlier just before or after another.
	burstOdds = 0.5
	// outlierWidth is their scale, in standard deviations, but for farShare of them, which have farWidth.
	outlierWidth, farShare, farWidth = 4, 0.2, 60
	// From tailRuns on, the noise has a long tail if tailShare of the runs, and leastInTail, lie tailFrom
	// deviations above its mode. Those beyond ordinaryUpTo are then set aside.
	tailRuns, tailShare, leastInTail, tailFrom, ordinaryUpTo = 24, 0.12, 5, 3.5, 2.0
	// Of a node with manyRuns, one that is off by blatantDeviations times the median is an outlier for certain: 6 sigma.
	manyRuns, blatantDeviations = 7, 9
)

// Judging.
const (
	// namedFrom is the chance of mattering from which a step is pursued. One that is about
	// as large as the smallest change could otherwise be neither named nor ruled out.
	namedFrom = 0.25
	// mostOfAStep is the share of it that a node must bring, in a rival explanation, for that to agree.
	mostOfAStep = 0.75
	// sideRuns are needed on each side of an origin. Slow runs are often slow by the same amount, and two may pass for a level.
	sideRuns = 3
	// peeking multiplies the chance of a step that is to be ruled out, since that is tried after every run.
	peeking = 3
	// That the origins explain only a part is said from a chance of partialFrom. From partialDoubted,
	// each end gets up to endRuns runs to settle it.
	partialDoubted, partialFrom, endRuns = 0.2, 0.97, 3
	// leastRest is the least part worth telling, as a share of the largest step.
	leastRest = 0.08
	// creepMargin is the share of a gradual change that may lie on either side of the stretch that is named.
	creepMargin = 0.05
)

// Choosing a run.
const (
	// leastError is the chance that a run misleads, however large the step, since it may be an outlier.
	leastError = 0.02
	// assumedSize is that of a step before any run, in standard deviations.
	assumedSize = 3
	// A run is judged by the mostRivals likeliest hypotheses, and may halve any of the first mostDivided.
	mostRivals, mostDivided = 24, 3
)

// What is left out of the sums, to keep a choice to some milliseconds.
const (
	// mostChanges bounds an explanation. Further steps are left to the walk, and found by their own runs.
	mostChanges = 6
	// Ramps start and end at some mostBounds nodes, and the mostRamps likeliest are weighed in full.
	mostBounds, mostRamps = 32, 6
	// leastShare is the least share of a posterior that is kept.
	leastShare = 1e-4
	// A run is doubted if its residual's square is leastDoubted times the variance.
	leastDoubted = 4
	// A fit has up to mostOutliers, and mostOutlierShare of the runs with those set aside. More would pass ordinary runs off as such.
	mostOutliers, mostOutlierShare = 8, 0.34
	// Up to outlierBranches runs are each tried as the first outlier, if at odds of rivalOdds to the
	// best fit. While there are fewRuns, which one outlier can swamp, the likeliest needs only hidingOdds.
	outlierBranches, rivalOdds, fewRuns, hidingOdds = 3, 0.2, 30, 0.02
	// A fit that is minorBy behind the best of all tries only its likeliest outliers, and one that would be hopelessBy
	// behind even if they brought hopeFactor times what they promise tries none. Both are logarithms of odds.
	minorBy, hopelessBy, hopeFactor = 8, 14, 2
)

// Rounding.
const (
	// leastHeight is the least difference that counts, and roundingShare the share of the squares that may be lost.
	leastHeight, roundingShare = 1e-12, 1e-13
	// leastNorm is the least that the runs must say of a term, in runs' worth.
	leastNorm = 1e-9
	// widestHeight bounds an interval, on either side.
	widestHeight = 20
	// A level keeps keptDigits, and stays finite below largestLogarithm.
	keptDigits, largestLogarithm = 12, 700
)
