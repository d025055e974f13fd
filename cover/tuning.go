package cover

// A change to any of these changes the arrays, and so the questions of an interview.

// effort returns the steps to spend on searching. A step takes a few
// nanoseconds: small shapes must feel instant, and large ones may take a second.
func effort(s shape) int {
	const least, most = 9_000_000, 160_000_000
	perTuple := 15_000
	switch {
	case s.strength == 2:
		perTuple = 5_000
	case s.strength == 3 && s.largest() == 2:
		return least * 3 / 2 // more search hardly improves on Roux doubling
	}
	return min(max(times(s.tuples(), perTuple), least), most)
}

// The constructions.
const (
	// mostPadding is how many times the combinations may grow when each column is rounded up to
	// the order of a finite field. Past it, the array starts too large to be worth shrinking.
	mostPadding = 4
	// cyclotomyFields is how many finite fields are tried, up to the order largestField. Each
	// costs a greedy completion, and each gives more rows than the last.
	cyclotomyFields, largestField = 4, 128
	// cyclotomySlack, times the square of the values, bounds the rows that may complete a
	// cyclotomic array, so that one that is far from covering is soon given up.
	cyclotomySlack = 4
)

// The greedy array.
const (
	// greedySweeps is how often each column of a new row is improved. The first sweep
	// chooses among columns that are still random, so there is a second.
	greedySweeps = 2
	// greedyTuples is the size past which the greedy array takes seconds.
	greedyTuples = 1_000_000
)

// The tabu search.
const (
	// tabuMoves is how long a changed cell is left alone, so that a move is not undone at once.
	tabuMoves = 2
	// forceOneIn is how rarely a move overwrites several cells. It is the way to a
	// tuple that no row is close to, but it does much damage.
	forceOneIn = 20
	// stepsPerEntry is the price of a table entry. It keeps a search from building
	// tables that it has no time to use.
	stepsPerEntry = 16
)

// The search for starter rows under a symmetry.
const (
	// spareColumns is how many columns too many a symmetry may have, since a few
	// more may admit a better group.
	spareColumns = 2
	// The steps are cut into about mostTurns turns, and are not worth spending on
	// fewer than fewestTurns.
	mostTurns, fewestTurns = 200, 16
	// firstTurnsShare lets the setting up of symmetries take a sixth of the steps: first turns
	// must leave time for second ones.
	firstTurnsShare = 6
)
