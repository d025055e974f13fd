package elicit

// Plan says what an interview will cost, before any question.
type Plan struct {
	// LowerBound is what some net costs any method.
	LowerBound int `json:"lower_bound"`
	// WorstCase is a promise: no answers make the interview longer, except that
	// each Unsure adds what mending it may cost.
	WorstCase int `json:"worst_case"`
	Tolerance
}

// Tolerance says how many faulty answers Theorem 6 of the paper lets an interview
// mend, among the questions that differ from any one in a single attribute.
// Both are 0 where the theorem does not apply, as with most small specs.
type Tolerance struct {
	// UnsureAnswers needs more than 2K+2 attributes, for K parents.
	UnsureAnswers int `json:"tolerates_unsure"`
	// WrongAnswers needs Options.TolerateWrong, and at least 2K+4 attributes.
	WrongAnswers int `json:"tolerates_wrong"`
}
