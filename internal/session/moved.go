package session

import (
	"context"
	"os"
	"path/filepath"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/store"
)

// This file lets a search go on after its repository, or its journal, has moved.

func (s *Search) repository() store.History {
	if problem, ok := s.Problem.(InRepository); ok {
		return problem.Repository()
	}
	return store.History{}
}

func (s *Search) unrestored(ctx context.Context) string {
	if problem, ok := s.Problem.(InRepository); ok {
		return problem.Unrestored(ctx)
	}
	return ""
}

// followRepository takes the search to where its repository now is, or says why that cannot be found.
func (s *Search) followRepository(ctx context.Context) error {
	problem, ok := s.Problem.(InRepository)
	if !ok {
		return nil
	}
	to, err := problem.Locate(ctx)
	if from := problem.Repository().Repository; err == nil && to != from {
		s.Say("the repository has moved from %s", from)
		s.moveTo(problem, to)
	}
	return err
}

// followInto is followRepository for a search that the user has started again, in the
// repository in a folder. A command's verdicts hold in any clone, and a bot has a new one for
// each run. A search by hand stays with its repository, whose checkout it may still have.
func (s *Search) followInto(ctx context.Context, dir string) error {
	err := s.followRepository(ctx)
	if err == nil || dir == "" {
		return nil
	}
	if len(s.Settings.Command.Args) == 0 {
		return console.Refuse("%s is the journal of another repository's search: %s", s.Path, err)
	}
	s.moveTo(s.Problem.(InRepository), dir)
	return nil
}

func (s *Search) moveTo(problem InRepository, to string) {
	from := problem.Repository().Repository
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
