package pref

// Swap is a question by position: two values of one attribute, in a context.
type Swap struct {
	Attribute int
	Context   Context
	Pair      Pair
}

// Fact is an answered swap. Its relation is unknown if the answer was unsure.
type Fact struct {
	Swap
	Relation Relation
}

// Belief is a fact that the learner holds, with the answer that gave it.
type Belief struct {
	Fact
	Number int // of that answer, from 1; 0 if the spec gave it
	// Confirmed says that it was asked a second time.
	Confirmed bool
}
