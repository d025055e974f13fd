package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/journal"
)

// This file says which search a command means.

// journalMeant returns path or, if that is empty, the journal of the latest
// search that belongs where the user is. Failing that it takes the latest of
// all, but never another repository's to write to.
func (a *app) journalMeant(ctx context.Context, path string, toWrite bool) (string, error) {
	if path != "" {
		if _, err := os.Stat(path); err != nil {
			return "", textio.FileError(path, err)
		}
		return path, nil
	}
	searches, err := store.Searches(ctx, a.whereJournalBelongs)
	if err != nil {
		return "", err
	}
	if len(searches) == 0 {
		return "", badInput(errors.New("no search has been started; start one, or name its journal with --journal FILE"))
	}
	first := searches[0]
	switch {
	case first.Foreign && toWrite:
		return "", badInput(fmt.Errorf("no search belongs here, and the latest is that of %s; to use it all the same, add --journal %s\n"+
			"'sonde list' shows them all", placeOf(first), commandLine(first.Journal)))
	case !first.Here:
		a.say("no search belongs here; taking the latest, from %s", placeOf(first))
	}
	return first.Journal, nil
}

func placeOf(search store.Search) string {
	return cmp.Or(search.Repository, search.Folder, "an unknown folder")
}

// whereJournalBelongs is a store.Describe. A damaged journal belongs nowhere.
func (a *app) whereJournalBelongs(path string) (string, store.History) {
	s, err := a.readSearch(path)
	if err != nil {
		return "", store.History{}
	}
	return s.settings.Command.Dir, s.repository()
}

// readSearch reads a journal without a word, and without a lock.
func (a *app) readSearch(path string) (s *search, err error) {
	s = &search{app: a, path: path}
	if s.contents, err = journal.Read(path); err != nil {
		return nil, err
	}
	return s, s.decode()
}

func (s *search) repository() store.History {
	if s.problem.Git == nil || s.problem.File == nil || s.problem.Graph == nil || s.problem.Graph.Len() == 0 {
		return store.History{}
	}
	// The graph ends with a commit of the range.
	return store.History{Repository: s.problem.Git.Dir, Commit: s.problem.Graph.Name(s.problem.Graph.Len() - 1)}
}

// about says in a few words what is searched.
func (s *search) about() string {
	what := "preferences"
	switch {
	case s.problem.Git != nil:
		what = "commits"
	case s.kind == kindShortlist:
		what = "a shortlist"
	case s.kind == kindPredict:
		what = "predictions"
	case s.problem.File != nil:
		what = "a graph"
	}
	switch {
	case s.settings.Source == "":
		return what
	case s.problem.Git != nil:
		return what + " " + s.settings.Source
	}
	return what + " from " + s.settings.Source
}

// sayWhich names the search that a command is about to work on.
func (s *search) sayWhich() {
	if s.problem.Git != nil {
		s.say("search: %s of %s", s.about(), s.problem.Git.Dir)
	} else {
		s.say("search: %s", s.about())
	}
	s.say("journal: %s", s.path)
	s.named = true
}
