package inplace

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"

	"github.com/sonde/sonde/internal/filetree"
)

// giveBack restores the user's checkout, and says what is left in a stash.
func (w *Workspace) giveBack() (err error) {
	if w.record.Borrowed == nil {
		return nil
	}
	w.heartbeat.beat()
	for _, b := range w.record.Borrowed {
		failure := w.restore(b)
		switch {
		case failure == nil:
		case b.Stash != "":
			err = errors.Join(err, fmt.Errorf("cannot return to %s%s, so your uncommitted changes are still in 'git stash list': %w",
				b.name(), b.where(), failure))
		default:
			err = errors.Join(err, fmt.Errorf("cannot return to %s%s: %w", b.name(), b.where(), failure))
		}
	}
	if err != nil {
		return err
	}
	w.record.Borrowed, w.record.Scripts = nil, nil
	return w.Save()
}

func (w *Workspace) restore(b *borrowed) error {
	r := w.repoOf(b)
	if !b.Returned {
		if err := w.load(b); err != nil {
			return err
		}
		whole, err := w.returnToBranch(b)
		if err != nil {
			return err
		}
		if !whole {
			if err := w.saveCopies(b); err != nil {
				return err
			}
			if name, _ := r.FindStash(b.Stash); name != "" {
				w.Say("%s has moved on, so your uncommitted changes from before the search are still in 'git stash list'; "+
					"get them with: git stash pop --index %s", r.Dir, name)
			}
			b.Stash = ""
		}
		b.Returned = true
		if err := w.Save(); err != nil {
			return err
		}
	}
	w.Step()
	if b.Stash == "" {
		return nil
	}
	name, err := r.FindStash(b.Stash)
	if name != "" {
		_, err = r.Finish("stash", "drop", "--quiet", name)
	}
	return err
}

// returnToBranch returns to the user's branch, and reports whether their changes are back too.
func (w *Workspace) returnToBranch(b *borrowed) (whole bool, err error) {
	r := w.repoOf(b)
	if w.isTakenBack(b) {
		return false, nil
	}
	if err := w.tidy(b); err != nil {
		return false, err
	}
	home, from := b.Head, b.From
	if b.Branch != "" {
		if tip, err := r.Finish("rev-parse", "--verify", "--quiet", b.Branch); err == nil {
			home = tip
		} else if _, err := r.Finish("update-ref", b.Branch, b.Head); err != nil {
			return false, err
		}
	}
	if err := w.move(b, home); err != nil {
		return false, err
	}
	if b.Branch != "" {
		// Given to git checkout, a branch's short name could mean a tag.
		if _, err := r.Finish("symbolic-ref", "-m", "checkout: moving from "+home+" to "+b.name(), "HEAD", b.Branch); err != nil {
			return false, err
		}
	}
	w.RunHook(r, from, home)
	if home != b.Head {
		// The branch has moved on, and may now have files where the user's were untracked.
		index, err := r.Index()
		if err != nil {
			return false, err
		}
		untouched := filetree.Set{}
		maps.Copy(untouched, b.inventory.Untouched)
		for name := range index {
			untouched[name] = true
		}
		b.inventory.Untouched = untouched
		return false, w.undoUntracked(b, true)
	}
	if _, err := r.Finish("read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD"); err != nil { // the hook may have edited files
		return false, err
	}
	if err := w.putBackEdits(b); err != nil {
		return false, err
	}
	return true, w.undoUntracked(b, true)
}

// isTakenBack reports whether the user has put a checkout on a branch
// themselves and gone on working, so that it is best left as it is.
func (w *Workspace) isTakenBack(b *borrowed) bool {
	r := w.repoOf(b)
	head, branch := r.Head()
	switch {
	case branch == "" || w.byTest(filepath.Join(b.gitDir, "HEAD")):
		return false
	case branch != b.Branch:
		return w.Abandoned
	case head != b.Head:
		return true
	case b.To == b.Head:
		return false // the search was only just leaving, or nearly back
	}
	status, _ := r.Status(false)
	name, _ := r.FindStash(b.Stash)
	return len(status.Changed) > 0 || b.Stash != "" && name == ""
}
