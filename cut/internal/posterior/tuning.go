package posterior

// These were tuned with package flaky. To change one, measure both the tests and the
// wrong answers over the rates of docs/benchmarks.md: what saves tests at one pair of
// rates mostly costs tests, or accuracy, at another.

// The prior over the origins.
const (
	// endGivenWrongly is the odds that a bad end has no origin above it.
	endGivenWrongly = 0.01
	// uniformOddsToAsk is the odds of no change anywhere, when asking. They are low, so
	// that the search starts in the middle and not at the ends.
	uniformOddsToAsk = 0.02
	// furtherOriginOdds is 1 + 1/2 + 1/4 ..., since a search may stop short by any number of origins.
	furtherOriginOdds = 2
	// leastFreeShare keeps a small side branch from drawing all the odds of a further origin.
	leastFreeShare = 0.25
	// forkOdds is the odds of separate faults just below a fork, against one at it.
	forkOdds = 0.2
	// leastShare keeps the odds against a bad end finite where no origin can be above it.
	leastShare = 1e-12
)

// The choice of a test.
const (
	// judgeFrom is the optimistic confidence from which the conservative posterior chooses
	// the tests. Only that one can end the search, but the other finds a suspect sooner.
	judgeFrom = 0.92
	// confirmFrom is the mass from which a test is chosen to confirm the likeliest
	// place, and not to tell all places apart. By then that place is most likely the answer.
	confirmFrom = 0.6
	// leastGain is the information, in bits, below which a gain is a rounding error.
	leastGain = 1e-12
	// leastWorth is the share of the best alternative's worth that a test beside it must have.
	leastWorth = 0.6
	// rounding is the change in a mass, or in a logarithm of odds, that counts as none.
	rounding = 1e-9
	// After uniformAfter runs, no change anywhere is given uniformOddsToConfirm when deciding
	// whether to set about confirming it. Any sooner would slow the common search.
	uniformAfter, uniformOddsToConfirm = 40, 0.3
	// uniformMassToAsk then makes the tests tell it from its rivals, not them from each other.
	uniformMassToAsk = 0.8
	// maxParticles keeps a choice to some milliseconds. Half are for likely nodes, and
	// half a sample of the rest.
	maxParticles = 1024
	// imaginedFutures is how many sets of outcomes are imagined for the tests under way.
	// Each takes a pass over the graph.
	imaginedFutures = 12
	// A build that takes as long as r runs is charged as r to the power of buildExponent, since later runs
	// share it. Charged in full, a search stays with a built node until its runs tell next to nothing.
	// Measure a change with BenchmarkSetup in package flaky.
	buildExponent = 0.75
	// dearestBuild caps r. Beyond it more runs save no builds, and a run too quick to time is not free.
	dearestBuild = 1000
	// thriftMargin divides the allowed error of a search that saves builds, which would otherwise be
	// wrong about twice as often as one that does not. It never asks for more than a user can, mostAsked.
	thriftMargin, mostAsked = 2.5, 0.99999
)

// uniformOddsToJudge returns the odds of no change anywhere, when judging a suspect
// after some runs. They stop a lucky streak from passing for a sharp change
// where two rates are close, such as 40% and 70%. Such luck is likeliest in few
// runs, so like the bounds of a sequential trial they start strict.
func uniformOddsToJudge(runs int) float64 {
	const late, extra, halvedAt = 0.5, 2, 22
	age := float64(runs) / halvedAt
	return late + extra/(1+age*age)
}

// almostSure is the highest confidence that is reported: no number of runs is a proof.
const almostSure = 0.999999
