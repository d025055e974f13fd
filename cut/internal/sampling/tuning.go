package sampling

const (
	// wordsInAPass keeps one pass of a sample over a graph to some milliseconds.
	wordsInAPass = 1 << 21
	// leastWords leaves the largest graph 256 hypotheses, which still show an even split.
	leastWords = 4
	// mostLogOdds is far beyond any confidence, and keeps sums and products of odds finite.
	mostLogOdds = 50
)
