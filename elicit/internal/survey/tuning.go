package survey

const (
	// StrongOdds is how much likelier a dependency must make the answers to be relied on: what
	// is by convention strong evidence in a Bayes factor.
	StrongOdds = 10
	// The prior of the rate of slips is a beta distribution with these parameters: about one answer
	// in ten, held as weakly as if ten had been seen.
	priorSlips, priorSound = 1, 9
	// maxOdds keeps odds finite, as JSON needs.
	maxOdds = 1e100

	// exactAttributes is the most for which every order is tried, in 2^n steps.
	exactAttributes = 18
	// exactValues is the most for which every weak order is tried, in 3^m steps for each row.
	exactValues = 8
	// maxParentSets bounds those tried for one attribute, each of which takes a pass over its answers.
	maxParentSets = 200_000
	// maxQuestions is the most questions that a survey may have: far more than anyone would answer.
	maxQuestions = 200_000
)
