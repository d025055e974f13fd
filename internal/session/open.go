package session

import (
	"context"
	"errors"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/lookup"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/journal"
)

// This file opens the search in a journal.

// Open returns the session of the search in a journal or, if path is empty, of the
// latest that belongs where the user is, for answers given by hand. It says which
// that is. The session must be closed.
func (e *Engine) Open(ctx context.Context, path string, toWrite bool) (session *Session, err error) {
	s, err := e.openSearch(ctx, path, toWrite)
	if err != nil {
		return nil, err
	}
	s.Who.Manual = true
	if s.moved && toWrite {
		err = s.record()
	}
	if err == nil {
		session, err = s.replayed()
	}
	if err != nil {
		s.Close()
	}
	return session, err
}

func (s *Search) replayed() (*Session, error) {
	session, err := s.Problem.Session()
	if _, inFile := errors.AsType[*textio.Error](err); inFile {
		return nil, err
	}
	if err != nil { // no flag has changed the settings, and they served before
		return nil, s.DamagedSettings(err)
	}
	return session, session.loop.replay()
}

func (e *Engine) openSearch(ctx context.Context, path string, toWrite bool) (*Search, error) {
	path, err := lookup.Meant(ctx, e.Console, e, path, toWrite)
	if err != nil {
		return nil, err
	}
	s := &Search{Engine: e, Path: path}
	if toWrite {
		err = s.lock()
	} else if s.contents, err = journal.Read(path); err == nil {
		s.sayIfTruncated()
	}
	if err == nil {
		err = s.decode()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	if err := s.followRepository(ctx); err != nil && toWrite {
		s.Close()
		return nil, console.BadInput(err)
	} else if err != nil {
		s.Say("%s", err)
	}
	if dir := s.repository().Repository; dir != "" {
		s.Say("search: %s of %s", s.Problem.About(), dir)
	} else {
		s.Say("search: %s", s.Problem.About())
	}
	s.Say("journal: %s", s.Path)
	if !toWrite { // otherwise this run puts the checkout right
		if warning := s.unrestored(ctx); warning != "" {
			s.Say("warning: %s", warning)
		}
	}
	s.named = true
	return s, nil
}

// WhereBelongs implements lookup.Journals. A damaged journal belongs nowhere.
func (e *Engine) WhereBelongs(path string) (string, store.History) {
	s, err := e.readSearch(path)
	if err != nil {
		return "", store.History{}
	}
	return s.Settings.Command.Dir, s.repository()
}

// Summarise implements lookup.Journals.
func (e *Engine) Summarise(ctx context.Context, path string) (lookup.Summary, error) {
	s, err := e.readSearch(path)
	if err != nil {
		return lookup.Summary{}, err
	}
	summary := lookup.Summary{About: s.Problem.About(), Unrestored: s.unrestored(ctx)}
	session, err := s.replayed()
	if err == nil {
		summary.Progress = new(session.Progress())
	}
	return summary, err
}

// readSearch reads a journal without a word, and without a lock.
func (e *Engine) readSearch(path string) (s *Search, err error) {
	s = &Search{Engine: e, Path: path}
	if s.contents, err = journal.Read(path); err != nil {
		return nil, err
	}
	return s, s.decode()
}
