package interview

// These steer which questions are asked, so a change to one changes the interview for a seed.
const (
	// slackShare lets one attribute take a quarter more than its schedule: loose enough to rarely bind.
	slackShare = 4

	// maxGuesses bounds the sets of parents that are weighed for one question, and so the wait
	// for it. While there are more, plain halving is used.
	maxGuesses = 1000
	// The worth of a question is 1 if its answer is as hard to predict as a coin's. noveltyWorth is
	// added for one that is likely to show a new combination of the parents' values, which has to
	// be sorted in any case.
	noveltyWorth = 0.1
	// rowWorth is added for a question that the checks would ask later anyway.
	rowWorth = 0.25
	// leastWeight keeps a long interview from rounding an explanation away.
	leastWeight = 1e-300

	// alignments is how many witnesses a fresh covering array is tried against. Each may save
	// a row, and costs a pass over the array.
	alignments = 4
	// maxHypothetical is how many forbidden questions are passed over in looking for one that
	// is not, since there may be none.
	maxHypothetical = 200
	// checkTries bounds the search for an unasked question, of which there may be none.
	checkTries = 500

	// patience is how often a pair that was never decided may be answered unsure, under the same
	// values of the known parents, before it is left unknown: the person may have no view of it.
	patience = 4
	// triesPerWitness is added for each context in which the pair was decided, which shows that
	// there is a view to be had.
	triesPerWitness = 2
)
