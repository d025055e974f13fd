package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/store"
)

// This file lets a search go on after its repository, or its journal, has moved.

// holds reports whether a folder is a repository with this search's commits.
func (s *search) holds(ctx context.Context, repo gitrepo.Repo) bool {
	commit := s.repository().Commit
	return gitrepo.IsRepository(repo.Dir) && repo.Having(ctx, []string{commit})[commit]
}

// followRepository takes the repository that the user is in for the search's own,
// if that has gone from its place and this one has the commits. Another clone
// is not taken while the first is still there.
func (s *search) followRepository(ctx context.Context) {
	git := s.problem.Git
	if git == nil || s.holds(ctx, git.Repo) {
		return
	}
	here, err := gitrepo.Find(ctx)
	if err != nil || !s.holds(ctx, here) {
		s.say("the repository is no longer at %s; if it has moved, run this from inside it", git.Dir)
		return
	}
	s.say("the repository has moved from %s", git.Dir)
	t := s.settings
	paths := []*string{&t.Command.Dir, &t.Output, &t.Report}
	for i := range t.Command.Args {
		paths = append(paths, &t.Command.Args[i])
	}
	for _, path := range paths {
		if moved := store.Moved(*path, git.Dir, here.Dir); moved != *path {
			*path = moved
		} else if path == &t.Command.Dir && *path != "" && !isThere(*path) {
			*path = here.Dir // it was reached through a link
		}
	}
	git.Repo, t.Repository, s.moved = here, here.Dir, true
}

func isThere(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// logNow returns where a test's log is, which may have moved with the journal.
func (s *search) logNow(log string) string {
	if log == "" || s.path == "" || isThere(log) {
		return log
	}
	if folder, err := store.Logs(s.path); err == nil && isThere(filepath.Join(folder, filepath.Base(log))) {
		return filepath.Join(folder, filepath.Base(log))
	}
	return log
}
