package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/catalog"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/journal"
)

// The kinds of search, as journals name them. A kind fixes what a question and
// an answer are, so a search cannot change its kind.
const (
	kindCut       = "cut"
	kindContexts  = "contexts"
	kindPredict   = "predict"
	kindPrefs     = "prefs"
	kindReview    = "review"
	kindShortlist = "shortlist"
)

// problem is what a search is about. It never changes.
type problem struct {
	*graphfile.File
	Git     *gitProblem      `json:"git,omitempty"`
	Spec    *cpnet.Net       `json:"spec,omitempty"`
	Catalog *catalog.Catalog `json:"catalog,omitempty"`
}

// job is a search with its journal, before the types of its questions matter.
type job struct {
	*app
	kind     string
	problem  problem
	settings *settings
	who      answering
	// path is empty without a journal, and writer is nil unless it is locked.
	path     string
	writer   *journal.Writer
	contents *journal.Contents // nil for a new search
}

// search is a job with its learner.
type search interface {
	// ask gets answers in the way that the job says, and prints the result.
	ask(ctx context.Context) error
	status() error
	// cut returns the result so far of a search for one.
	cut() (cut.Result, error)
	next(ctx context.Context) error
	tell(ctx context.Context, question, answer string) error
	undo(ctx context.Context, question string) error
}

// search builds the job's learner, which checks the settings against the problem.
func (j *job) search() (search, error) {
	switch hasGraph := j.problem.File != nil && j.problem.Graph != nil; {
	case j.kind == kindCut && hasGraph:
		return newCutSearch(j)
	case j.kind == kindPredict && hasGraph:
		return newPredictSearch(j)
	case j.kind == kindContexts && hasGraph:
		return newContextsSearch(j)
	case j.kind == kindPrefs && j.problem.Spec != nil:
		return newPrefsSearch(j)
	case j.kind == kindReview && j.problem.Spec != nil:
		return newReviewSearch(j)
	case j.kind == kindShortlist && hasGraph && j.problem.Catalog != nil:
		return newShortlistSearch(j)
	}
	return nil, &textio.Error{File: j.path, Cause: fmt.Errorf("cannot read a search of kind %q; it may need a newer sonde", j.kind)}
}

// settle checks the flags against each other, and works out what follows.
// Inputs names the files that the problem came from.
func (j *job) settle(inputs ...string) (err error) {
	if j.who.stdio && slices.Contains(inputs, "-") {
		return badInput(errors.New("--stdio needs standard input for the answers, so read the problem from a file"))
	}
	inputs = slices.Concat(inputs, []string{j.who.journal, j.path, j.settings.Catalog, j.settings.Cut.knownFile, j.settings.Cut.weightsFile, j.settings.Cut.skipFile})
	for _, output := range []*string{&j.settings.Output, &j.settings.Report} {
		if *output, err = checkOutput(*output, inputs...); err != nil {
			return err
		}
		inputs = append(inputs, *output)
	}
	if j.settings.Catalog != "" && j.problem.Spec != nil {
		if j.settings.Catalog, err = filepath.Abs(j.settings.Catalog); err != nil {
			return err
		}
		if _, err := j.readCatalog(j.problem.Spec, j.settings.Catalog); err != nil {
			return err
		}
	}
	if err := j.who.apply(j.settings); err != nil {
		return badInput(err)
	}
	return badInput(j.settings.Cut.complete(j))
}

// start runs a new search, or resumes it if its journal exists.
func (j *job) start(ctx context.Context) error {
	j.path = j.who.journal
	defer j.close()
	if _, err := os.Stat(j.path); err == nil {
		if err := j.lock(); err != nil {
			return err
		}
		if err := j.rejoin(); err != nil {
			return err
		}
	}
	return j.ask(ctx)
}

func (j *job) ask(ctx context.Context) error {
	search, err := j.search()
	if err != nil {
		return err
	}
	return search.ask(ctx)
}

// rejoin checks that an existing journal is of this job's problem.
func (j *job) rejoin() error {
	if j.contents == nil {
		return nil
	}
	encoded, err := json.Marshal(j.problem)
	if err != nil {
		return err
	}
	if j.contents.Kind != j.kind || !bytes.Equal(encoded, j.contents.Problem) {
		return badInput(fmt.Errorf("%s is the journal of another problem; choose another file, or go on with that search:\n  %s",
			j.path, j.hint("resume")))
	}
	return j.carryOver()
}

// carryOver notes how many answers were given under other settings.
func (j *job) carryOver() error {
	stored, err := j.storedSettings()
	if err != nil {
		return err
	}
	j.settings.Carried = stored.Carried
	if !j.settings.learning.equal(stored.learning) {
		j.settings.Carried, err = j.answerCount()
	}
	return err
}

func (j *job) storedSettings() (*settings, error) {
	stored := defaultSettings()
	if err := json.Unmarshal(j.contents.Settings, stored); err != nil {
		return nil, &textio.Error{File: j.path, Cause: fmt.Errorf("damaged settings: %w", err)}
	}
	return stored, nil
}

// opaque is a question or an answer of any kind.
type opaque struct{ json.RawMessage }

func (o opaque) String() string { return string(o.RawMessage) }

func (j *job) answerCount() (int, error) {
	history, err := journal.History[opaque, opaque](j.contents)
	return len(history.Facts), err
}

// openJob reads the search in a journal, by default the latest. The job must
// be closed.
func (a *app) openJob(path string, toWrite bool) (*job, error) {
	path, err := existingJournal(path)
	if err != nil {
		return nil, err
	}
	j := &job{app: a, path: path}
	if toWrite {
		err = j.lock()
	} else if j.contents, err = journal.Read(path); err == nil {
		j.noteTorn()
	}
	if err == nil {
		err = j.decode()
	}
	if err != nil {
		j.close()
		return nil, err
	}
	return j, nil
}

func (j *job) decode() (err error) {
	if j.contents == nil {
		return &textio.Error{File: j.path, Cause: errors.New("the journal holds no search")}
	}
	j.kind = j.contents.Kind
	if err := json.Unmarshal(j.contents.Problem, &j.problem); err != nil {
		return &textio.Error{File: j.path, Line: 1, Cause: fmt.Errorf("damaged problem: %w", err)}
	}
	j.settings, err = j.storedSettings()
	return err
}

func (j *job) lock() (err error) {
	if j.writer, err = journal.Open(j.path); err != nil {
		return err
	}
	j.contents = j.writer.Contents()
	j.noteTorn()
	return nil
}

func (j *job) noteTorn() {
	if j.contents != nil && j.contents.Torn {
		j.say("%s: dropped a torn last line; every recorded answer is kept", j.path)
	}
}

// record creates the journal, or adds the settings to it if they have changed.
func (j *job) record() error {
	if j.who.noJournal {
		return nil
	}
	settings, err := json.Marshal(j.settings)
	if err != nil {
		return err
	}
	switch {
	case j.contents == nil:
		err = j.create(settings)
	case !bytes.Equal(settings, j.contents.Settings):
		err = j.writer.Configure(settings)
	}
	if err != nil {
		return err
	}
	if err := markLatest(j.path); err != nil {
		j.say("later commands will need --journal, since the latest search cannot be noted: %s", err)
	}
	return nil
}

func (j *job) create(settings json.RawMessage) error {
	problem, err := json.Marshal(j.problem)
	if err != nil {
		return err
	}
	if j.path == "" {
		if j.path, err = newJournalPath(j.kind); err != nil {
			return err
		}
	}
	if j.writer == nil {
		if err := j.lock(); err != nil {
			return err
		}
	}
	return j.writer.Start(j.kind, problem, settings)
}

func (j *job) close() {
	if j.writer != nil {
		_ = j.writer.Close() // every line was synced as it was written
	}
}

// hint returns a sonde command line that works on this job's journal.
func (j *job) hint(words ...string) string {
	if j.path != "" {
		words = append(words, "--journal", j.path)
	}
	return "sonde " + commandLine(words...)
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// logFolder returns where the output of commands goes.
func (j *job) logFolder() (string, error) {
	if j.path == "" {
		return os.MkdirTemp("", "sonde-logs-")
	}
	return besideJournal(j.path, ".logs")
}
