// Package web shows a search in the browser, and takes answers from it. It knows
// nothing of learners: it is given views, and hands back actions.
package web

import (
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/draw"
)

// View is all that the page shows. It must not change once it is published.
type View struct {
	// Version changes with the view. An action names the one that it was based on.
	Version  int              `json:"version"`
	Title    string           `json:"title"`
	Progress inquiry.Progress `json:"progress"`
	// Watching says that a command answers, and Over that nothing more is asked.
	Watching bool `json:"watching"`
	Over     bool `json:"over"`
	// Cards holds the open questions, and History the answers, oldest first.
	Cards   []Card  `json:"cards"`
	History []Entry `json:"history"`
	// Findings holds what is known so far, in sentences.
	Findings []string `json:"findings"`
	// The rest is what a search ends with.
	Summary  string     `json:"summary"`
	Best     []Field    `json:"best"`
	Table    [][]string `json:"table"`
	Download *Download  `json:"download"`

	// Search is the graph to draw, if there is one.
	Search     *draw.Search `json:"-"`
	HasPicture bool         `json:"has_picture"`
	// Logs is the folder of the tests' output.
	Logs string `json:"-"`
}

// Card is a question.
type Card struct {
	ID    int    `json:"id"`
	Steps []Step `json:"steps"`
	// Sides holds the two outcomes of a comparison, for its answers a and b.
	Sides [][]Field `json:"sides"`
	// Vertex is set if the question is about one.
	Vertex string `json:"vertex"`
}

// Step is one choice to make. The answer is the words chosen, joined by commas.
type Step struct {
	Text    string   `json:"text"`
	Choices []Choice `json:"choices"`
}

// Choice is a button. One with a Prompt takes a line of text in place of its word.
type Choice struct {
	Key    string `json:"key"`
	Word   string `json:"word"`
	Prompt string `json:"prompt"`
}

// Field is one attribute of an outcome.
type Field struct {
	Name    string `json:"name"`
	Value   string `json:"value"`
	Differs bool   `json:"differs"`
}

// Entry is an answer that was given.
type Entry struct {
	ID      int     `json:"id"`
	Text    string  `json:"text"`
	Time    string  `json:"time"`
	Seconds float64 `json:"seconds"`
	HasLog  bool    `json:"has_log"`
}

// Download is a file to save.
type Download struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Action is what a person does on the page. No action names a command or a file.
type Action struct {
	Version int        `json:"version"`
	Kind    ActionKind `json:"kind"`
	ID      int        `json:"id"`
	Vertex  string     `json:"vertex"`
	Answer  string     `json:"answer"`

	refused chan error
}

// ActionKind says what an Action does.
type ActionKind string

// The kinds of action.
const (
	Answer ActionKind = "answer" // to the card with ID
	Tell   ActionKind = "tell"   // a verdict on Vertex
	Undo   ActionKind = "undo"
	Finish ActionKind = "finish"
)

// Refuse tells the page why an action cannot be taken.
func (a Action) Refuse(reason error) { a.refused <- reason }
