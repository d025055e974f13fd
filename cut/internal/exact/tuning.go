package exact

// These change how many tests a search takes or promises, and never its result.
const (
	// neededTestPrice is the share of its price at which a test counts that any search
	// must make. It is not free, since a search stopped early should have learnt something.
	neededTestPrice = 0.1
	// neededTestPriceWithJobs is higher, because such a test takes a place in a round.
	neededTestPriceWithJobs = 1
	// leastGain is added to every gain, in bits: a node that fails in none of the
	// sampled cuts still has to be cleared.
	leastGain = 0.01

	// Cheap tests and steps away from a skip trade the number of tests for something
	// else, so each gets room beyond the bound, counted in binary searches of all that is
	// left. Every further job gets one.
	roomForWeights, roomForSkips = 2, 0.5

	// roomForPriors is how many tests guiding priors may add to the worst case. With three, a
	// suspect can count for an eighth of the mean; on real regressions, more saves next to nothing.
	roomForPriors = 3

	// testsBeforeDoubt is how many tests may all lack an end's verdict before that end is tested. A test
	// that never varies then shows within five runs, and a sound one pays for it one time in eight.
	testsBeforeDoubt = 4

	// treeWork bounds the nodes and edges that building a decision tree may visit,
	// since the first question waits for it.
	treeWork = 6_000_000

	// mostForAGuess keeps suspects that are not proven from reading as certain.
	mostForAGuess = 0.99
)

// evenShares are the shares of even priors to mix into the guiding ones, in turn, until
// the best test for the mixture keeps the promise.
var evenShares = []float64{0, 0.25, 0.5, 0.75}
