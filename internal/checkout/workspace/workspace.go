// Package workspace is what worktrees and a search in place have in common: the
// search's folders, and the places where a user's files are set aside.
package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Record is the part of a search's saved state that every way of checking out needs.
type Record struct {
	Repo gitrepo.Repo `json:"repo"`
	// Identity is Repo's. It tells Repo from a copy, which has the same marks.
	Identity gitrepo.Identity `json:"identity,omitempty"`
	// Marked says that the repository has a folder of the workspace's name, by
	// which it is known wherever it is moved.
	Marked bool `json:"marked,omitempty"`
	// ByHand says that a person tests, so that whatever changes is their work.
	ByHand bool `json:"by_hand,omitempty"`
}

// Base is a search's hold on a repository.
type Base struct {
	*Record
	// Folder is the search's own, outside the repository, and GitDir the repository's.
	Folder, GitDir string
	// Spare holds the absolute paths of what the search itself writes.
	Spare []string
	// Abandoned says that the search crashed or was given up, perhaps long ago.
	Abandoned bool
	// Save writes the whole of the search's state to disk.
	Save func() error
	// Step is called between any two changes, so that tests can crash there.
	Step func()
	// Notify, if set, is told what the user must know, a line at a time.
	Notify func(string)

	// aside holds the paths that have been set aside, by Kind, until the user is told.
	aside      [2][]string
	hookFailed sync.Once
}

// Say tells the user a line.
func (w *Base) Say(format string, args ...any) {
	if w.Notify != nil {
		w.Notify(fmt.Sprintf(format, args...))
	}
}

// Spared returns the paths of the search's own files in a checkout.
func (w *Base) Spared(r gitrepo.Repo) filetree.Set {
	spared := filetree.Set{}
	for _, path := range w.Spare {
		if name, ok := filetree.Inside(r.Dir, filetree.ResolveFolders(path)); ok {
			spared[name] = true
		}
	}
	return spared
}

// RepoFolder returns the folder that the search with a folder has inside a repository.
func RepoFolder(gitDir, folder string) string {
	return filepath.Join(gitDir, "sonde", filepath.Base(folder))
}

// RepoFolder returns the search's folder inside the repository.
func (w *Base) RepoFolder() string { return RepoFolder(w.GitDir, w.Folder) }

// Mark must be called before the repository is first changed.
func (w *Base) Mark() error {
	if w.Marked {
		return nil
	}
	if err := os.MkdirAll(w.RepoFolder(), 0o777); err != nil {
		return err
	}
	w.Marked, w.Identity = true, w.Repo.Identify()
	return w.Save()
}

// Unmark removes the search's folder inside the repository.
func (w *Base) Unmark() error {
	if !w.Marked {
		return nil
	}
	w.Marked = false
	err := errors.Join(w.Save(), filetree.RemoveAll(w.RepoFolder()))
	_ = os.Remove(filepath.Dir(w.RepoFolder())) // unless it holds more
	return err
}

// RunHook runs the post-checkout hook. It goes on if that fails, since the checkout has been made all the same.
func (w *Base) RunHook(r gitrepo.Repo, from, to string) {
	if err := r.RunHook(from, to); err != nil {
		w.hookFailed.Do(func() { w.Say("the post-checkout hook failed: %s", err) })
	}
}
