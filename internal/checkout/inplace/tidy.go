package inplace

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// The messages of the stashes that a search makes.
const (
	setAsideMessage = "sonde: changes set aside during a search"
	madeMessage     = "sonde: changes made during a search"
)

// tidy puts away what has been done in a checkout, so that a move loses nothing.
func (w *Workspace) tidy(b *borrowed) error {
	r := w.repoOf(b)
	if err := w.load(b); err != nil {
		return err
	}
	cutShort := b.To != ""
	if cutShort {
		if err := w.repairMove(b); err != nil {
			return err
		}
	}
	if operation, file := gitrepo.Unfinished(b.gitDir); operation != "" && !w.byTest(file) {
		return fmt.Errorf("%s is in progress in %s; finish or abort it first", operation, r.Dir)
	}
	if err := errors.Join(gitrepo.AbandonOperations(b.gitDir), w.removeScripts(b)); err != nil {
		return err
	}
	if !w.byTest(filepath.Join(b.gitDir, "HEAD")) {
		if head, branch := r.Head(); branch == "" && head != b.From && head != b.To && head != b.Head {
			if err := w.SaveCommits(r, head); err != nil {
				return err
			}
		}
	}
	if !w.ByHand && !w.Abandoned {
		if err := r.RestoreStashes(b.Stashes, b.From); err != nil {
			return err
		}
	} else if w.Abandoned && !w.ByHand {
		if err := w.restoreStashesAfterCrash(b); err != nil {
			return err
		}
	}
	status, err := r.Status(false)
	if err != nil {
		return err
	}
	isWork := func(c gitrepo.Change) bool {
		return !c.IsDeletion() && !w.byTest(r.Path(c.Path)) || c.IsDeletion() && w.ByHand && !cutShort
	}
	if slices.ContainsFunc(status.Changed, isWork) && w.stashWork(r) == nil {
		return nil
	}
	// These are a test's changes, or ones that a stash cannot hold, such as a conflict.
	for _, c := range status.Changed {
		f, found := filetree.Lookup(r.Dir, c.Path)
		if !found || f.Path != c.Path || f.Mode.IsDir() || b.inventory.owns(c.Path) {
			continue
		}
		kind := workspace.Leftovers
		if isWork(c) {
			kind = workspace.Saved
		}
		if err := w.SetAside(kind, r.Dir, b.Path, c.Path, true); err != nil {
			return err
		}
	}
	return nil
}

// restoreStashesAfterCrash leaves the list alone if the user may have changed it since.
func (w *Workspace) restoreStashesAfterCrash(b *borrowed) error {
	r := w.repoOf(b)
	log, err := r.Finish("rev-parse", "--path-format=absolute", "--git-path", "logs/refs/stash")
	if !filetree.Exists(log) {
		log = filepath.Dir(log)
	}
	if err != nil || !w.byTest(log) {
		return err
	}
	return r.RestoreStashes(b.Stashes, b.From)
}

// stashWork puts a person's changes to tracked files in a stash, and says so.
func (w *Workspace) stashWork(r gitrepo.Repo) error {
	hash, err := r.CreateStash(madeMessage)
	if err == nil && hash != "" {
		if err = r.StoreStash(gitrepo.Stash{Hash: hash, Message: madeMessage}); err == nil {
			w.Say("changes made in %s during the search are in 'git stash list'; get them with: git stash apply %.12s", r.Dir, hash)
		}
	}
	return err
}
