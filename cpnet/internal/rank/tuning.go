package rank

const (
	// MaxOutcomes is the most of which the whole graph is built: some tens of megabytes.
	MaxOutcomes = 1 << 20
	// maxClimbed bounds the outcomes of a net in which a best one is sought through decisive
	// ties, since that is done for each call and compares them all.
	maxClimbed = 1 << 16
	// maxExactWeight is the largest with which a penalty is still exact in a float64.
	maxExactWeight = 1 << 40

	// Up to maxPaired outcomes are compared two by two, if the net has sparseness times as many:
	// a climb from one of so few would hardly ever meet another.
	maxPaired, sparseness = 500, 100
	// pairVisits bounds the outcomes visited in comparing one such pair.
	pairVisits = 20_000

	// standingSteps bounds the flips that all climbs together try, so that a ranking stays quick.
	standingSteps = 3_000_000
	// stepsEach is added for each outcome, so that a late one still gets a look at its neighbours.
	stepsEach = 30
	// stepShares keeps one climb to a hundredth of the steps that are left, for the same reason.
	stepShares = 100
	// stepsPastFloor lets a climb that has spent its share still collect the listed outcomes next to its path.
	stepsPastFloor = 5000
)
