package dominance

const (
	// maxVisited bounds the outcomes that one comparison holds in memory, to about 2 GB.
	maxVisited = 20_000_000
	// stepsPerPoll is how often a search looks whether its context has ended, which takes a lock.
	stepsPerPoll = 256
	// unfinishedCost is added to the distance for each attribute that is not at its goal with all its
	// descendants. Work is best done from the leaves up: a parent that is home cannot help.
	unfinishedCost = 4
	// roundingMargin is far above any rounding of a potential, which must never cost a proof.
	roundingMargin = 1e-10
	// patternDelay is how many steps a search takes before patterns are worth their cost.
	patternDelay = 3000
	// patternSize is the most outcomes that a pattern holds. One is solved for each attribute that must move.
	patternSize = 1 << 15
)
