package gitrepo

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
)

// tidy puts away what has been done in a checkout, so that a move loses nothing.
func (w *Workspace) tidy(b *borrowed) error {
	r := w.repoOf(b)
	if err := w.load(b); err != nil {
		return err
	}
	cutShort := b.To != ""
	if cutShort {
		if err := w.mend(b); err != nil {
			return err
		}
	}
	if operation, file := unfinished(b.gitDir); operation != "" && !w.byTest(file) {
		return fmt.Errorf("%s is in progress in %s; finish or abort it first", operation, r.Dir)
	}
	if err := errors.Join(abandonOperations(b.gitDir), w.removeScripts(b)); err != nil {
		return err
	}
	if !w.byTest(filepath.Join(b.gitDir, "HEAD")) {
		if head, branch := r.head(); branch == "" && head != b.From && head != b.To && head != b.Head {
			if err := w.saveCommits(r, head); err != nil {
				return err
			}
		}
	}
	if !w.ledger.ByHand && !w.abandoned {
		if err := r.restoreStashes(b.Stashes, b.From); err != nil {
			return err
		}
	} else if w.abandoned && !w.ledger.ByHand {
		if err := w.restoreStashesAfterCrash(b); err != nil {
			return err
		}
	}
	status, err := r.status(false)
	if err != nil {
		return err
	}
	isWork := func(c change) bool {
		return !c.isDeletion() && !w.byTest(r.path(c.path)) || c.isDeletion() && w.ledger.ByHand && !cutShort
	}
	if slices.ContainsFunc(status.changed, isWork) && w.stashWork(r) == nil {
		return nil
	}
	// These are a test's changes, or ones that a stash cannot hold, such as a conflict.
	for _, c := range status.changed {
		f, found := reach(r.Dir, c.path)
		if !found || f.Path != c.path || f.Mode.IsDir() || b.inventory.owns(c.path) {
			continue
		}
		s := leftovers
		if isWork(c) {
			s = saved
		}
		if err := w.shelve(s, r.Dir, b.Path, c.path, true); err != nil {
			return err
		}
	}
	return nil
}

// restoreStashesAfterCrash leaves the list alone if the user may have changed it since.
func (w *Workspace) restoreStashesAfterCrash(b *borrowed) error {
	r := w.repoOf(b)
	log, err := r.finish("rev-parse", "--path-format=absolute", "--git-path", "logs/refs/stash")
	if !exists(log) {
		log = filepath.Dir(log)
	}
	if err != nil || !w.byTest(log) {
		return err
	}
	return r.restoreStashes(b.Stashes, b.From)
}
