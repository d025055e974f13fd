package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/catalogue"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/journal"
)

// kind is a kind of search, as journals name it. It fixes what a question and an
// answer are, so a search cannot change its kind.
type kind string

const (
	kindCut       kind = "cut"
	kindContexts  kind = "contexts"
	kindPredict   kind = "predict"
	kindPrefs     kind = "prefs"
	kindReview    kind = "review"
	kindShortlist kind = "shortlist"
)

// problem is what a search is about. It never changes.
type problem struct {
	*graphfile.File
	Git       *gitProblem          `json:"git,omitempty"`
	Spec      *cpnet.Net           `json:"spec,omitempty"`
	Catalogue *catalogue.Catalogue `json:"catalogue,omitempty"`
}

// search is a problem with its settings and journal, before the types of its
// questions matter.
type search struct {
	*app
	kind     kind
	problem  problem
	settings *settings
	who      answering
	// path is empty without a journal, and writer is nil unless it is locked.
	path     string
	writer   *journal.Writer
	contents *journal.Contents // nil for a new search
	// awaited says that an earlier run handed out questions that are still open.
	awaited bool
	// These say how this run differs from the last: its repository has moved, the
	// user has given another command, or another --fails-with.
	moved, replaced, patternChanged bool
	// planning says that nothing will be asked.
	planning bool
	// named says that the user has been told which search this is.
	named bool
	// hashes is nil until a table names commits.
	hashes *gitrepo.Hashes
}

// session is a search with its learner, whatever the types of its questions.
type session interface {
	// ask gets answers in the way that the search says, and prints the result.
	ask(ctx context.Context) error
	status() error
	progress() (inquiry.Progress, error)
	// cut returns the result so far of a search for one.
	cut() (cut.Result, error)
	// next prints the open questions, and lists them in the file sheet if that is named.
	next(ctx context.Context, sheet string) error
	tell(ctx context.Context, replies []reply) error
	undo(ctx context.Context, question string) error
}

// session builds the search's learner, which checks the settings against the problem.
func (s *search) session() (session, error) {
	switch hasGraph := s.problem.File != nil && s.problem.Graph != nil; {
	case s.kind == kindCut && hasGraph:
		return newCutSession(s)
	case s.kind == kindPredict && hasGraph:
		return newPredictSession(s)
	case s.kind == kindContexts && hasGraph:
		return newContextsSession(s)
	case s.kind == kindPrefs && s.problem.Spec != nil:
		return newPrefsSession(s)
	case s.kind == kindReview && s.problem.Spec != nil:
		return newReviewSession(s)
	case s.kind == kindShortlist && hasGraph && s.problem.Catalogue != nil:
		return newShortlistSession(s)
	}
	return nil, &textio.Error{File: s.path, Cause: fmt.Errorf("cannot read a search of kind %q; it may need a newer sonde", s.kind)}
}

// settle checks the flags against each other, and works out what follows.
// Inputs names the files that the problem came from.
func (s *search) settle(inputs ...string) (err error) {
	if s.who.stdio && slices.Contains(inputs, "-") {
		return badInput(errors.New("--stdio needs standard input for the answers, so read the problem from a file"))
	}
	if len(inputs) > 0 {
		s.settings.Source = filepath.Base(inputs[len(inputs)-1])
	}
	inputs = slices.Concat(inputs, []string{s.who.journal, s.path, s.settings.Catalogue, s.settings.Cut.knownFile, s.settings.Cut.weightsFile, s.settings.Cut.skipFile})
	inputs = slices.Concat(inputs, s.who.command, s.settings.Command.Args) // a script, or a file that it reads
	for _, output := range []*string{&s.settings.Output, &s.settings.Report} {
		if *output, err = checkOutput(*output, inputs...); err != nil {
			return err
		}
		inputs = append(inputs, *output)
	}
	if err := checkReportPath(s.settings.Report); err != nil {
		return err
	}
	if s.settings.Catalogue != "" && s.problem.Spec != nil {
		if s.settings.Catalogue, err = filepath.Abs(s.settings.Catalogue); err != nil {
			return err
		}
		if _, err := s.readCatalogue(s.problem.Spec, s.settings.Catalogue); err != nil {
			return err
		}
	}
	if err := s.who.apply(s.settings); err != nil {
		return badInput(err)
	}
	if err := s.settings.Carry.complete(s); err != nil {
		return badInput(err)
	}
	if err := s.settings.Cut.complete(s); err != nil {
		return badInput(err)
	}
	return s.checkFlags()
}

// start runs a new search, or resumes it if its journal exists.
func (s *search) start(ctx context.Context) error {
	s.path = s.who.journal
	defer s.close()
	if _, err := os.Stat(s.path); err == nil {
		if err := s.lock(); err != nil {
			return err
		}
		if err := s.rejoin(ctx); err != nil {
			return err
		}
	}
	return s.ask(ctx)
}

func (s *search) ask(ctx context.Context) error {
	session, err := s.session()
	if err != nil {
		return err
	}
	return session.ask(ctx)
}

// hint returns a sonde command line that works on this search's journal.
func (s *search) hint(words ...string) string {
	if s.path != "" {
		words = append(words, "--journal", s.path)
	}
	return "sonde " + commandLine(words...)
}

// logFolder returns where the output of commands goes.
func (s *search) logFolder() (string, error) {
	if s.path == "" {
		return os.MkdirTemp("", "sonde-logs-")
	}
	return store.Logs(s.path)
}
