package climb

// These steer which questions are asked, so a change to one changes the climb for a seed.
const (
	// firstInfluence is the chance, before any evidence, that a change of one attribute moves
	// another. It is low because most attributes have few parents.
	firstInfluence = 0.1
	// mostInfluence caps that chance, since even a parent's change often leaves the best value alone.
	mostInfluence = 0.7
	// influenceKept is the share of it that is left when a change has moved nothing. For the
	// same reason, that is not none.
	influenceKept = 0.3

	// freeSweeps is for how many sweeps' worth the climber follows its estimates. After that it takes
	// the attributes in turn, and each round settles one more, which gives it a worst case.
	freeSweeps = 3
	// placesPerComparison bounds a search that stated preferences, or ties, carry on without questions.
	placesPerComparison = 4
)
