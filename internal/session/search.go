package session

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/view"
	"github.com/sonde/sonde/journal"
)

// Search is a problem with its settings and its journal.
type Search struct {
	*Engine
	Problem  Problem
	Settings schema.Settings
	Who      Answering
	// Path is the journal's, and is empty without one.
	Path string
	// Planning says that nothing will be asked.
	Planning bool
	// InputSpent says that the problem came from standard input, so no answer can.
	InputSpent bool
	// Awaited says that an earlier run handed out questions that are still open.
	Awaited bool
	// PatternChanged says that this run has another --fails-with than the last.
	PatternChanged bool

	writer   *journal.Writer   // nil unless the journal is locked
	contents *journal.Contents // nil for a new search
	// These say how else this run differs from the last: its repository has moved,
	// or the user has given another command.
	moved, replaced bool
	// named says that the user has been told which search this is.
	named bool
}

// NewSearch returns a search with the default settings. Give it a problem, then call Settle and Start.
func (e *Engine) NewSearch() *Search { return &Search{Engine: e, Settings: schema.DefaultSettings()} }

// Settle checks the flags against each other, and works out what follows. Inputs
// names the files that the problem came from.
func (s *Search) Settle(inputs ...string) error {
	s.InputSpent = slices.ContainsFunc(inputs, isStandardInput)
	if s.Who.Stdio && s.InputSpent {
		return console.Refuse("--stdio needs standard input for the answers, so read the problem from a file")
	}
	if len(inputs) > 0 {
		s.Settings.Source = sourceName(inputs[len(inputs)-1])
	}
	// The command's arguments may be a script, or a file that it reads.
	if err := s.Protect(slices.Concat(inputs, []string{s.Who.Journal, s.Path}, s.Who.Command, s.Settings.Command.Args)...); err != nil {
		return err
	}
	if err := s.settleWho(); err != nil {
		return console.BadInput(err)
	}
	if err := s.Problem.Settle(); err != nil {
		return err
	}
	// By now the problem has protected its own inputs, which gives the better reason.
	if err := console.CheckReportPath(s.Settings.Report); err != nil {
		return err
	}
	return s.RefuseIdle(console.Idle("listen", !s.Who.Web, "goes with --web"), s.NeedsCommand("timeout launcher"))
}

func isStandardInput(path string) bool { return path == "-" || path == "/dev/stdin" }

func sourceName(path string) string {
	if isStandardInput(path) {
		return "standard input"
	}
	return filepath.Base(path)
}

// Protect makes sure that the files that the search writes can be written, and are none of some inputs.
func (s *Search) Protect(inputs ...string) (err error) {
	for _, output := range []*string{&s.Settings.Output, &s.Settings.Report} {
		if *output, err = console.CheckOutput(*output, inputs...); err != nil {
			return err
		}
		inputs = append(inputs, *output)
	}
	return nil
}

// Start runs a new search, or resumes it if its journal exists.
func (s *Search) Start(ctx context.Context) error {
	s.Path = s.Who.Journal
	defer s.Close()
	if _, err := os.Stat(s.Path); err == nil {
		if err := s.lock(); err != nil {
			return err
		}
		if err := s.rejoin(ctx); err != nil {
			return err
		}
	}
	return s.drive(ctx)
}

func (s *Search) drive(ctx context.Context) error {
	session, err := s.Problem.Session()
	if err != nil {
		return err
	}
	return s.Drive(ctx, session)
}

// Advise returns a note that leads up to a sonde command on this search.
func (s *Search) Advise(text string, command ...string) view.Note {
	return view.Note{Text: text, Command: command, Journal: s.Path}
}

// Hint returns a sonde command line that works on this search.
func (s *Search) Hint(command ...string) string { return s.Advise("", command...).CommandLine() }

// From adds to what is searched where it came from, if that is known.
func (s *Search) From(what string) string {
	if s.Settings.Source == "" {
		return what
	}
	return what + " from " + s.Settings.Source
}

// LogFolder returns where the output of commands goes.
func (s *Search) LogFolder() (string, error) {
	if s.Path == "" {
		return os.MkdirTemp("", "sonde-logs-")
	}
	return store.Logs(s.Path)
}
