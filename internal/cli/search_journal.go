package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/journal"
)

// rejoin checks that an existing journal is of this search's problem, and of its command.
func (s *search) rejoin(ctx context.Context) error {
	if s.contents == nil {
		return nil
	}
	earlier := &search{app: s.app, path: s.path, contents: s.contents}
	if err := earlier.decode(); err != nil && earlier.kind == s.kind {
		return err
	}
	if earlier.kind == s.kind && s.problem.Git != nil {
		earlier.followRepository(ctx)
	}
	mine, myErr := json.Marshal(s.problem)
	theirs, theirErr := json.Marshal(earlier.problem)
	if err := errors.Join(myErr, theirErr); err != nil {
		return err
	}
	if earlier.kind != s.kind || !bytes.Equal(mine, theirs) {
		return badInput(fmt.Errorf("%s is the journal of another problem; choose another file, or go on with that search:\n  %s",
			s.path, s.hint("resume")))
	}
	stored := earlier.settings
	if changed, err := s.commandChanged(stored); changed || err != nil {
		return errors.Join(err, badInput(fmt.Errorf("%s holds the answers of %s\nchoose another file to start afresh or, "+
			"if those answers hold for this command too, go on with:\n  %s -- %s",
			s.path, describeFormer(stored.lastCommand().Args, s.settings.Command), s.hint("resume"), commandLine(s.who.command...))))
	}
	s.settings.Repository = stored.Repository
	return s.carryOver(stored)
}

// carryOver notes how many answers were given under other settings than the present.
func (s *search) carryOver(stored *settings) (err error) {
	now := s.settings
	now.Carried = stored.Carried
	s.retire(stored)
	if s.patternChanged = now.Command.FailsWith != stored.Command.FailsWith; s.patternChanged || !now.learning.equal(stored.learning) {
		now.Carried, err = s.answerCount()
	}
	return err
}

func (s *search) storedSettings() (*settings, error) {
	stored := defaultSettings()
	if err := json.Unmarshal(s.contents.Settings, stored); err != nil {
		return nil, &textio.Error{File: s.path, Cause: fmt.Errorf("damaged settings: %w", err)}
	}
	return stored, nil
}

// opaque is a question or an answer of any kind.
type opaque struct{ json.RawMessage }

func (o opaque) String() string { return string(o.RawMessage) }

func (s *search) answerCount() (int, error) {
	history, err := journal.History[opaque, opaque](s.contents)
	return len(history.Facts), err
}

// openSearch reads the search that a command means, and says which that is. It
// must be closed.
func (a *app) openSearch(ctx context.Context, path string, toWrite bool) (*search, error) {
	path, err := a.journalMeant(ctx, path, toWrite)
	if err != nil {
		return nil, err
	}
	s := &search{app: a, path: path}
	if toWrite {
		err = s.lock()
	} else if s.contents, err = journal.Read(path); err == nil {
		s.noteTorn()
	}
	if err == nil {
		err = s.decode()
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.followRepository(ctx)
	s.sayWhich()
	return s, nil
}

func (s *search) decode() (err error) {
	if s.contents == nil {
		return &textio.Error{File: s.path, Cause: errors.New("the journal holds no search")}
	}
	s.kind = kind(s.contents.Kind)
	if err := json.Unmarshal(s.contents.Problem, &s.problem); err != nil {
		return &textio.Error{File: s.path, Line: 1, Cause: fmt.Errorf("damaged problem: %w", err)}
	}
	if s.settings, err = s.storedSettings(); err == nil && s.problem.Git != nil && s.settings.Repository != "" {
		s.problem.Git.Dir = s.settings.Repository
	}
	return err
}

func (s *search) lock() (err error) {
	if s.writer, err = journal.Open(s.path); err != nil {
		return err
	}
	s.contents = s.writer.Contents()
	s.noteTorn()
	return nil
}

func (s *search) noteTorn() {
	if s.contents != nil && s.contents.Torn {
		s.say("%s: dropped a torn last line; every recorded answer is kept", s.path)
	}
}

// record creates the journal, or adds the settings to it if they have changed.
func (s *search) record() error {
	if s.who.noJournal {
		return nil
	}
	settings, err := json.Marshal(s.settings)
	if err != nil {
		return err
	}
	switch {
	case s.contents == nil:
		err = s.create(settings)
	case !bytes.Equal(settings, s.contents.Settings):
		err = s.writer.Configure(settings)
	}
	if err != nil {
		return err
	}
	if err := store.Note(s.path, s.repository()); err != nil {
		s.say("later commands will need --journal, since the latest search cannot be noted: %s", err)
	}
	return nil
}

func (s *search) create(settings json.RawMessage) error {
	problem, err := json.Marshal(s.problem)
	if err != nil {
		return err
	}
	if s.path == "" {
		if s.path, err = store.NewJournal(string(s.kind)); err != nil {
			return err
		}
	}
	if s.writer == nil {
		if err := s.lock(); err != nil {
			return err
		}
	}
	return s.writer.Start(string(s.kind), problem, settings)
}

func (s *search) close() {
	if s.writer != nil {
		_ = s.writer.Close() // every line was synced as it was written
	}
}
