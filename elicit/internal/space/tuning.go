package space

const (
	// maxDetour bounds the contexts tried in going round forbidden combinations, which is as hard
	// as satisfiability. Past it, the question is asked as hypothetical.
	maxDetour = 2000
	// maxCombinations bounds those that are packed into rows, which takes time in the square of
	// their number. A larger array is left as it is.
	maxCombinations = 50_000
)
