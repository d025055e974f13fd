package inquiry

// Journal makes an inquiry last. A change counts only once its method has
// returned nil.
type Journal[Q Question, A any] interface {
	// Asked records all the questions that now wait to be answered later.
	Asked(open []Asked[Q]) error
	// Answered records a fact.
	Answered(fact Fact[Q, A]) error
	// Undone records that the fact with an id is taken back.
	Undone(id int) error
}

// History is what an earlier run of an inquiry left.
type History[Q Question, A any] struct {
	Facts []Fact[Q, A]
	// Open holds the questions handed out and not yet answered.
	Open []Asked[Q]
	// Withdrawn holds those that no longer wait, or whose answers were taken
	// back. Each keeps its id, for an answer that arrives after all.
	Withdrawn []Asked[Q]
	// LastID is the highest id ever used. An id always means the same question.
	LastID int
}

// Options are an inquiry's settings. The zero value asks one question at a
// time, without limit, and keeps no record.
type Options[Q Question, A any] struct {
	// Jobs is the most questions that are open at once.
	Jobs int
	// Budget, if positive, is the most answers to ask for, History included.
	Budget  int
	History History[Q, A]
	Journal Journal[Q, A]
	// Reserved reports ids not to use, such as numbers that name a vertex.
	Reserved func(id int) bool
	// Screen, if set, sees each question before it is opened. If it gives a reason why
	// that cannot be put, its answer is told in place of asking.
	Screen func(question Q) (answer A, reason string)
	// Changed is called after each fact that is told or taken back.
	Changed func(fact Fact[Q, A], undone bool)
}
