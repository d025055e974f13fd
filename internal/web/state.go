// Package web shows a session in the browser, takes answers from it, and writes
// it as a report. It knows no kind of search.
package web

import (
	"cmp"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/plaintext"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

// state is all that the page shows. It must not change once it is published.
type state struct {
	// Version changes with the state. An action names the one that it was based on.
	Version  int              `json:"version"`
	Title    string           `json:"title"`
	Progress inquiry.Progress `json:"progress"`
	// Watching says that a command answers, and Over that nothing more is asked.
	Watching bool `json:"watching"`
	Over     bool `json:"over"`
	// Cards holds the open questions, and History the answers, oldest first.
	Cards   []card  `json:"cards"`
	History []entry `json:"history"`
	// Findings holds what is known so far, in sentences.
	Findings []string `json:"findings"`
	// These are what a search ends with.
	Summary  string         `json:"summary"`
	Best     []view.Field   `json:"best"`
	Table    [][]string     `json:"table"`
	Download *view.Download `json:"download"`

	HasPicture bool `json:"has_picture"`
	// Plot is the SVG of the runs of a search on measurements.
	Plot string `json:"plot,omitempty"`
	// TakesNumbers says that a vertex is not just good or bad.
	TakesNumbers bool `json:"takes_numbers,omitempty"`

	// graph is the one to draw, if there is one; otherwise picture may draw something else.
	graph   *draw.Search
	picture func() *draw.Picture
	// logs is the folder of the tests' output.
	logs string
}

// card is a question.
type card struct {
	ID    int    `json:"id"`
	Steps []step `json:"steps"`
	// Sides holds the two outcomes of a comparison, for its answers a and b.
	Sides [][]view.Field `json:"sides"`
	// Vertex is set if the question is about one.
	Vertex string `json:"vertex"`
}

type step struct {
	Text    string   `json:"text"`
	Choices []choice `json:"choices"`
	// Typed labels a field for the answer, if that is typed.
	Typed string `json:"typed,omitempty"`
}

type choice struct {
	Key    string `json:"key"`
	Word   string `json:"word"`
	Prompt string `json:"prompt"`
}

// entry is an answer that was given.
type entry struct {
	ID      int     `json:"id"`
	Text    string  `json:"text"`
	Time    string  `json:"time"`
	Seconds float64 `json:"seconds"`
	HasLog  bool    `json:"has_log"`
}

// stateOf returns a session as the page shows it. With nothing open, it is over.
func stateOf(s *session.Session, open []session.Question) (state, error) {
	now := withoutCards(s, len(open) == 0)
	if now.Over {
		now.Summary = plaintext.Layout(view.Of(s.Result(nil)).ForPage())
	}
	for _, question := range open {
		posed := question.Pose()
		posed.Steps = nil
		if !now.Watching {
			var err error
			if posed, err = question.Present(); err != nil {
				return now, err
			}
		}
		now.Cards = append(now.Cards, cardOf(question.ID, posed))
		if now.graph != nil {
			now.graph.Next = append(now.graph.Next, posed.Vertices...)
		}
	}
	return now, nil
}

func withoutCards(s *session.Session, over bool) state {
	var shown view.Illustration
	if s.Illustrate != nil {
		shown = s.Illustrate(over)
	}
	now := state{
		Title: cmp.Or(shown.Title, s.Problem.About()), Progress: s.Progress(), Watching: s.ByCommand(), Over: over,
		Findings: shown.Findings, Best: shown.Best, Table: shown.Table, Download: shown.Download,
		HasPicture: shown.Graph != nil, graph: shown.Graph, picture: shown.Picture, logs: s.Logs,
	}
	if now.TakesNumbers = shown.TakesNumbers; shown.Plot != nil {
		now.Plot = shown.Plot.SVG()
	}
	for _, given := range s.Answers() {
		now.History = append(now.History, entry{
			given.ID, given.Text(), given.Time.Format(time.DateTime), given.Seconds, given.Log != "" && s.Logs != "",
		})
	}
	return now
}

func cardOf(id int, posed view.Question) card {
	c := card{ID: id, Sides: posed.Sides, Vertex: posed.Title}
	for _, part := range posed.Steps {
		shown := step{Text: cmp.Or(posed.Caption, part.Text), Typed: part.Typed}
		for _, option := range part.Choices {
			shown.Choices = append(shown.Choices, choice{string(option.Key), option.Word, option.Prompt})
		}
		c.Steps = append(c.Steps, shown)
	}
	return c
}

// action is what a person does on the page. No action names a command or a file.
type action struct {
	Version int        `json:"version"`
	Kind    actionKind `json:"kind"`
	ID      int        `json:"id"`
	Vertex  string     `json:"vertex"`
	Answer  string     `json:"answer"`

	// refused takes the reason why it cannot be done, unless a new state is published.
	refused chan error
}

type actionKind string

const (
	answer actionKind = "answer" // to the card with ID
	tell   actionKind = "tell"   // a verdict on Vertex
	undo   actionKind = "undo"
	finish actionKind = "finish"
)
