package gitbisect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/journal"
)

type fact = inquiry.Fact[cut.Question, cut.Verdict]

// settings is a journal's line of settings for a search of commits.
type settings struct {
	schema.Settings
	schema.GitSettings
	schema.CutSettings
}

// ErrOtherSearch is wrapped by the error about a journal that holds another range,
// or the verdicts of another command.
var ErrOtherSearch = errors.New("the journal is of another search")

// journalFile is a locked journal. It is nil for a search without one.
type journalFile struct {
	writer  *journal.Writer
	problem schema.GitProblem
	earlier inquiry.History[cut.Question, cut.Verdict]
}

// openJournal locks the journal at path. If that holds a search, it must be this
// one, and now gets what must be kept of its settings.
func openJournal(path string, problem schema.GitProblem, now *settings) (_ *journalFile, err error) {
	if path == "" {
		return nil, nil
	}
	j := &journalFile{problem: problem}
	if j.writer, err = journal.Open(path); err != nil {
		return nil, err
	}
	if contents := j.writer.Contents(); contents != nil {
		if err := j.resume(contents, now); err != nil {
			j.close()
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return j, nil
}

func (j *journalFile) resume(contents *journal.Contents, now *settings) (err error) {
	if contents.Kind != schema.KindCut {
		return fmt.Errorf("%w, of kind %q", ErrOtherSearch, contents.Kind)
	}
	var problem schema.GitProblem
	stored := settings{Settings: schema.DefaultSettings()}
	if err := errors.Join(json.Unmarshal(contents.Problem, &problem), json.Unmarshal(contents.Settings, &stored)); err != nil {
		return fmt.Errorf("damaged journal: %w", err)
	}
	if problem.Git == nil {
		return fmt.Errorf("%w, of a graph", ErrOtherSearch)
	}
	here := gitrepo.Repo{Dir: j.problem.Git.Dir}
	if len(stored.Command.Args) == 0 && !here.Is(gitrepo.Identity(stored.Identity), cmp.Or(stored.Repository, problem.Git.Dir)) {
		return fmt.Errorf("%w: a person is testing its commits in another repository", ErrOtherSearch)
	}
	// Hashes name the same commits in any clone, and a bot's next run may have another.
	if problem.Git.Dir != here.Dir {
		problem.Git.Dir, now.Repository = here.Dir, here.Dir
	}
	if !j.problem.Equal(problem) {
		return fmt.Errorf("%w: its commits are not those of %s", ErrOtherSearch, now.Source)
	}
	if j.earlier, err = journal.History[cut.Question, cut.Verdict](contents); err != nil {
		return err
	}
	if slices.ContainsFunc(j.earlier.Facts, func(f fact) bool { return f.Log != "" }) {
		if err := checkSameTest(stored, *now); err != nil {
			return err
		}
	}
	now.NotePreparation(stored.Settings)
	stored.Readings.Hints.Stated, stored.Readings.FirstParent = now.Readings.Hints.Stated, now.Readings.FirstParent
	now.Former, now.Carried, now.Readings = stored.Former, stored.Carried, stored.Readings
	if now.Choosing != stored.Choosing || !sameJSON(now.Cut, stored.Cut) {
		now.Carried = len(j.earlier.Facts)
	}
	return nil
}

// checkSameTest keeps one command's verdicts from passing for another's.
func checkSameTest(stored, now settings) error {
	last := schema.FormerCommand{Args: stored.Command.Args, ScriptSum: stored.ScriptSum, Preparation: stored.Preparation()}
	if len(last.Args) == 0 && len(stored.Former) > 0 {
		last = stored.Former[len(stored.Former)-1]
	}
	switch {
	case !slices.Equal(last.Args, now.Command.Args):
		return fmt.Errorf("%w: it holds the verdicts of another command, %q", ErrOtherSearch, last.Args)
	case last.ScriptSum != "" && last.ScriptSum != now.ScriptSum:
		return fmt.Errorf("%w: it holds the verdicts of an earlier version of the script in %q", ErrOtherSearch, last.Args)
	case last.Preparation != now.Preparation():
		return fmt.Errorf("%w: it holds the verdicts of the command %s", ErrOtherSearch, last.Against(now.Preparation()))
	case stored.Command.FailsWith != now.Command.FailsWith:
		return fmt.Errorf("%w: its failures were judged by the pattern %q", ErrOtherSearch, stored.Command.FailsWith)
	}
	return nil
}

func sameJSON(a, b any) bool {
	first, _ := json.Marshal(a) // what cannot be marshalled is reported when the journal is written
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

// record starts the journal, or adds the settings to it if they have changed.
func (j *journalFile) record(now settings) error {
	if j == nil {
		return nil
	}
	encoded, err := json.Marshal(now)
	switch contents := j.writer.Contents(); {
	case err != nil:
	case contents == nil:
		var problem []byte
		if problem, err = json.Marshal(j.problem); err == nil {
			err = j.writer.Start(schema.KindCut, problem, encoded)
		}
	case !bytes.Equal(encoded, contents.Settings):
		err = j.writer.Configure(encoded)
	}
	return err
}

func (j *journalFile) close() {
	if j != nil {
		_ = j.writer.Close() // every line was synced as it was written
	}
}

func recordOfCarried(carried Carried) schema.Carried {
	record := schema.Carried{Paths: carried.Paths}
	for _, left := range carried.Left {
		record.Left = append(record.Left, schema.LeftBehind(left))
	}
	return record
}
