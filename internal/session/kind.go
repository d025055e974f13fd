// Package session runs any kind of search: it starts and resumes it, keeps its
// journal, hands out its questions and takes its answers.
//
// A [Kind] reads flags or a journal into a [Problem]. A [Search] is that problem
// with the settings and the journal that every search has. A [Session] is a search
// with its learner, and is all that the terminal, the page, `tell` and --stdio see.
package session

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/journal"
)

// Kind is a kind of search.
type Kind struct {
	// Commands returns those that start such a search, or plan one.
	Commands func(engine *Engine) []*console.Command
	// Flags declares the kind's own flags that resume can change, for resume to parse.
	Flags func(flags *pflag.FlagSet)
	// Open returns the problem in a search's journal, or nil if that is another kind's.
	// It refuses values that no run could have written.
	Open func(s *Search, contents *journal.Contents) (Problem, error)
}

// Problem is what a search is about, with the settings that only its kind has.
type Problem interface {
	// About says in a few words what is searched.
	About() string
	// Record returns what the journal keeps.
	Record() Record
	// Rejoin reports whether the problem in an existing journal is this one.
	Rejoin(earlier Problem) bool
	// Bind declares the flags of Kind.Flags, to fill this problem's settings.
	Bind(flags *pflag.FlagSet)
	// Settle checks the flags against each other, and works out what follows.
	Settle() error
	// Session builds the learner, and passes it to New.
	Session() (*Session, error)
}

// InRepository is a Problem that belongs to a repository, and follows it when it moves.
type InRepository interface {
	Repository() store.History
	// Locate returns where the repository is now, or says why it cannot be found.
	Locate(ctx context.Context) (dir string, err error)
	MoveTo(dir string)
	// Unrestored returns a warning if a killed run has left the user's checkout changed, or else "".
	Unrestored(ctx context.Context) string
}

// Record is what a journal keeps of a problem.
type Record struct {
	// Kind fixes what a question and an answer are, so a search cannot change it.
	Kind string
	// Problem never changes.
	Problem Object
	// Choosing holds the kind's settings that decide which questions are asked,
	// and Other any others. Either may be nil.
	Choosing, Other Object
}

// Object returns a JSON object.
type Object func() ([]byte, error)

// ObjectOf returns the Object of a record, which must be a struct.
func ObjectOf[T any](record T) Object { return func() ([]byte, error) { return json.Marshal(record) } }

// join returns one object with the fields of several.
func join(objects ...Object) ([]byte, error) {
	var fields [][]byte
	for _, object := range objects {
		if object == nil {
			continue
		}
		encoded, err := object()
		if err != nil {
			return nil, err
		}
		if inner := encoded[1 : len(encoded)-1]; len(inner) > 0 {
			fields = append(fields, inner)
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(fields, []byte(","))), nil
}

// Decode reads a journal's problem, and a kind's part of its settings, into records.
func Decode[P, S any](s *Search, problem *P, settings *S) error {
	if err := json.Unmarshal(s.contents.Problem, problem); err != nil {
		return s.Damaged(err)
	}
	return decodeSettings(s, settings)
}

func decodeSettings[S any](s *Search, settings *S) error {
	return s.DamagedSettings(json.Unmarshal(s.contents.Settings, settings))
}

// DamagedSettings returns the error for a journal whose settings cannot be used, or nil without a cause.
func (s *Search) DamagedSettings(cause error) error {
	if cause == nil {
		return nil
	}
	return &textio.Error{File: s.Path, Cause: fmt.Errorf("damaged settings: %w", cause)}
}

// Damaged returns the error for a journal whose problem cannot be used.
func (s *Search) Damaged(cause error) error {
	return &textio.Error{File: s.Path, Line: 1, Cause: fmt.Errorf("damaged problem: %w", cause)}
}

// Engine starts and finds searches of the kinds that it is given.
type Engine struct {
	*console.Console
	Kinds []Kind
	// Drive gets a session's answers in the way that its flags say, and shows the result.
	Drive func(ctx context.Context, s *Session) error
}
