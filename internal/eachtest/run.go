package eachtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/suitefile"
	"github.com/sonde/sonde/internal/textio"
)

// This file runs the command at a vertex, and reads its results.

// watcher is the site of one run. It notes the result files that are there before the command starts.
type watcher struct {
	search *Search
	dir    string
	files  *suitefile.Files
	// controlled says that the good end was run afterwards in the same place, to see whether the command can start at all.
	controlled bool
}

func (w *watcher) Prepare(ctx context.Context, slot int, vertex string) (command.Process, error) {
	process, err := w.search.Site.Prepare(ctx, slot, vertex)
	w.controlled = w.files != nil
	if err == nil && !w.controlled {
		w.dir, w.files = process.Dir, suitefile.Watch(process.Dir, vertex, w.search.patterns())
	}
	return process, err
}

// task returns the way to run a vertex. The command is judged as in any search, but
// then its results take the place of "good" and "bad".
func (s *Search) task(goodEnd string) command.Task[cut.Question, suite.Run] {
	return func(ctx context.Context, job *command.Job, question cut.Question) (suite.Run, error) {
		site := &watcher{search: s}
		verdict, err := command.TestVertices(site, goodEnd)(ctx, job, question)
		switch {
		case err != nil:
			return suite.Run{}, err
		case verdict == cut.Skip:
			return suite.Run{Gaps: []string{cmp.Or(job.SkipReason(), s.whySkipped())}}, nil
		case site.files == nil: // with a setup, a slot is not prepared for the vertex that it has just run
			return suite.Run{Gaps: []string{"an earlier run's results may still be there"}}, nil
		case site.controlled:
			return suite.Run{Gaps: []string{"the command exits 126 or 127, as when a program is missing"}}, nil
		}
		reader := suitefile.Reader{Dir: site.dir}
		if real, err := filepath.EvalSymlinks(site.dir); err == nil {
			reader.Dir = real // as programs see it
		}
		if len(s.Results) > 0 {
			reader.ReadFiles(site.files)
		} else if err := readLog(&reader, job.Log()); err != nil {
			return suite.Run{}, fmt.Errorf("cannot read the command's output: %w", err)
		}
		if reader.Run.IsSkip() && len(reader.Run.Gaps) == 0 {
			reader.Run.AddGap("the results list no test")
		}
		return reader.Run, nil
	}
}

func (s *Search) whySkipped() string {
	why, c := "the command exits 125", s.Runnable()
	if c.OnTimeout == command.CountSkip {
		why += ", or runs past --timeout"
	}
	if c.OnCrash == command.CountSkip {
		why += ", or crashes"
	}
	return why
}

// These match what sonde itself writes in a log: where it is cut, and where a launcher tried again.
var (
	logCut     = lazy.Regexp(`\n\[sonde: \d+ bytes left out\]\n`)
	logRestart = lazy.Regexp(`\[sonde: [^\n]*; trying again\]\n`)
)

// readLog adds the results in a command's output.
func readLog(reader *suitefile.Reader, log string) error {
	output, err := os.ReadFile(log)
	if err != nil {
		return err
	}
	if logCut().Match(output) {
		reader.Run.AddGap("the output is too long to keep whole; write the results to a file, and name it with --results")
		return nil
	}
	attempts := logRestart().Split(string(output), -1)
	last := attempts[len(attempts)-1]
	switch err := reader.Read(&textio.File{Name: "the output", Text: last}, ""); {
	case errors.Is(err, suitefile.ErrNoResults) && len(failure.Lines(last)) == 0:
		reader.Run.AddGap("the command printed nothing")
	case errors.Is(err, suitefile.ErrNoResults):
		reader.Run.AddGap("the output %s", suitefile.ErrNoResults)
	case err != nil:
		reader.Run.AddGap("%s", err)
	}
	return nil
}
