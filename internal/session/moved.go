package session

import (
	"context"
	"os"
	"path/filepath"

	"github.com/sonde/sonde/internal/store"
)

// This file lets a search go on after its repository, or its journal, has moved.

func (s *Search) repository() store.History {
	if problem, ok := s.Problem.(InRepository); ok {
		return problem.Repository()
	}
	return store.History{}
}

// followRepository takes the search to where its repository now is.
func (s *Search) followRepository(ctx context.Context) {
	problem, ok := s.Problem.(InRepository)
	if !ok {
		return
	}
	from := problem.Repository().Repository
	to, found := problem.Locate(ctx)
	if !found {
		s.Say("the repository is no longer at %s; if it has moved, run this from inside it", from)
	}
	if !found || to == from {
		return
	}
	s.Say("the repository has moved from %s", from)
	t := &s.Settings
	paths := []*string{&t.Command.Dir, &t.Output, &t.Report}
	for i := range t.Command.Args {
		paths = append(paths, &t.Command.Args[i])
	}
	for _, path := range paths {
		if moved := store.Moved(*path, from, to); moved != *path {
			*path = moved
		} else if path == &t.Command.Dir && *path != "" && !exists(*path) {
			*path = to // it was reached through a link
		}
	}
	problem.MoveTo(to)
	s.moved = true
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// LogNow returns where a test's log is, which may have moved with the journal.
func (s *Search) LogNow(log string) string {
	if log == "" || s.Path == "" || exists(log) {
		return log
	}
	if folder, err := store.Logs(s.Path); err == nil && exists(filepath.Join(folder, filepath.Base(log))) {
		return filepath.Join(folder, filepath.Base(log))
	}
	return log
}
