// Package inquiry is the ask/tell loop that every learner in sonde runs on.
//
// A [Learner] proposes questions and is told facts; it does no I/O. An
// [Answerer] gets the answers, from wherever they come. An [Inquiry] stands
// between the two and keeps the budget, the open questions and the record.
//
// Start with [Run] when a function can answer. Use [New] for parallel
// questions, a budget, undo or a journal.
package inquiry

import (
	"fmt"
	"time"
)

// Question is what a learner asks. Questions with equal strings are the same
// question.
type Question interface {
	fmt.Stringer
}

// Learner works something out from the answers to its questions. The same
// facts, told in the same order, always lead to the same questions, at the same [Costs].
type Learner[Q Question, A any] interface {
	// Ask proposes up to n questions worth asking beside those still open.
	// With none open, it proposes none only if the search is over.
	Ask(n int, open []Q) []Q
	// Tell adds a fact, asked for or not. It returns an error, and changes
	// nothing, only if the fact is malformed. A fact that contradicts earlier
	// ones is kept, and shows in Progress, unless the learner says that it
	// weighs answers or lets a later one overrule an earlier.
	Tell(question Q, answer A) error
	// Needs reports whether an open question is still worth waiting for.
	Needs(question Q) bool
	// Progress says how far the search has come.
	Progress() Progress
	// Reset forgets every fact that was told.
	Reset()
}

// Status says how a search stands, or how it ended.
type Status string

// The ways a search can stand.
const (
	Complete      Status = "complete"      // the goal is met
	Stopped       Status = "stopped"       // questions remain; the result is partial
	Contradiction Status = "contradiction" // the answers cannot all be true
)

// Unbounded is the Remaining of a search that can promise no worst case.
const Unbounded = -1

// Progress is a search's state in figures.
type Progress struct {
	Status Status `json:"status"`
	// Answered counts the facts told so far.
	Answered int `json:"answered"`
	// Decided of Total parts (vertices, attributes) are settled.
	Decided int `json:"decided"`
	Total   int `json:"total"`
	// Remaining is the most questions that can still be asked, or Unbounded.
	Remaining int `json:"remaining"`
}

// Asked is a question that has been handed out under an id.
type Asked[Q Question] struct {
	ID       int `json:"id"`
	Question Q   `json:"question"`
}

// Fact is a question with its answer.
type Fact[Q Question, A any] struct {
	// ID is the id of the open question. An answerer leaves it 0 in a fact
	// that nobody asked for.
	ID       int `json:"id"`
	Question Q   `json:"question"`
	Answer   A   `json:"answer"`
	// Time is when the answer arrived, and Seconds how long it took to get.
	Time    time.Time `json:"time,omitzero"`
	Seconds float64   `json:"seconds,omitempty"`
	// SetupSeconds is how long a setup took before that, if one ran. It is no part of Seconds.
	SetupSeconds float64 `json:"setup_seconds,omitempty"`
	// Log names the file that holds a test's output.
	Log string `json:"log,omitempty"`
	// Reason says why the question could not be put at all, as when its setup failed.
	Reason string `json:"reason,omitempty"`
}
