package session

import (
	"cmp"
	"context"
	"os"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/journal"
)

// This file says which search a command means.

// Open returns the session of the search in a journal or, if path is empty, of the
// latest that belongs where the user is, for answers given by hand. It says which
// that is. The session must be closed.
func (e *Engine) Open(ctx context.Context, path string, toWrite bool) (session *Session, err error) {
	s, err := e.openSearch(ctx, path, toWrite)
	if err != nil {
		return nil, err
	}
	if s.Who.Manual = true; s.moved && toWrite {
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
	if err != nil {
		return nil, err
	}
	return session, session.loop.replay()
}

func (e *Engine) openSearch(ctx context.Context, path string, toWrite bool) (*Search, error) {
	path, err := e.journalMeant(ctx, path, toWrite)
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

// journalMeant returns path or, if that is empty, the journal of the latest
// search that belongs where the user is. Failing that it takes the latest of
// all, but never another repository's to write to.
func (e *Engine) journalMeant(ctx context.Context, path string, toWrite bool) (string, error) {
	if path != "" {
		if _, err := os.Stat(path); err != nil {
			return "", textio.FileError(path, err)
		}
		return path, nil
	}
	searches, err := store.Searches(ctx, e.whereJournalBelongs)
	if err != nil {
		return "", err
	}
	if len(searches) == 0 {
		return "", console.Refuse("no search has been started; start one, or name its journal with --journal FILE")
	}
	first := searches[0]
	switch {
	case first.Foreign && toWrite:
		return "", console.Refuse("no search belongs here, and the latest is that of %s; to use it all the same, add --journal %s\n"+
			"'sonde list' shows them all", placeOf(first), phrase.Command(first.Journal))
	case !first.Here:
		e.Say("no search belongs here; taking the latest, from %s", placeOf(first))
	}
	return first.Journal, nil
}

func placeOf(search store.Search) string {
	return cmp.Or(search.Repository, search.Folder, "an unknown folder")
}

// whereJournalBelongs is a store.Describe. A damaged journal belongs nowhere.
func (e *Engine) whereJournalBelongs(path string) (string, store.History) {
	s, err := e.readSearch(path)
	if err != nil {
		return "", store.History{}
	}
	return s.Settings.Command.Dir, s.repository()
}

// readSearch reads a journal without a word, and without a lock.
func (e *Engine) readSearch(path string) (s *Search, err error) {
	s = &Search{Engine: e, Path: path}
	if s.contents, err = journal.Read(path); err != nil {
		return nil, err
	}
	return s, s.decode()
}
