package worktree

import (
	"errors"
	"slices"

	"github.com/sonde/sonde/internal/gitrepo"
)

// Worktrees share the user's stash list. So a test that runs "git stash", with
// nothing to stash, and then "git stash pop" takes the user's work into a worktree.

func (w *Workspace) noteStashes() (err error) {
	if !w.ByHand && len(w.worktrees()) == 0 && w.Repo.IsCheckout() {
		w.stashes, err = w.Repo.Stashes()
	}
	return err
}

// missingStashes returns those that have left the list since, oldest first.
func (w *Workspace) missingStashes() (missing []gitrepo.Stash, err error) {
	if len(w.stashes) == 0 {
		return nil, nil
	}
	list, err := w.Repo.Stashes()
	for _, s := range slices.Backward(w.stashes) {
		if err == nil && !slices.Contains(list, s) {
			missing = append(missing, s)
		}
	}
	return missing, err
}

// returnStashes puts back the missing stashes whose changes are in a worktree. The user may have taken the others.
func (w *Workspace) returnStashes(r gitrepo.Repo) error {
	w.adding.Lock()
	defer w.adding.Unlock()
	missing, err := w.missingStashes()
	if missing == nil {
		return err
	}
	status, err := r.Status(false)
	for _, s := range missing {
		names, namesErr := r.List("diff-tree", "-r", "-z", "--name-only", "--no-renames", s.Hash+"^", s.Hash)
		err = errors.Join(err, namesErr)
		if slices.ContainsFunc(status.Changed, func(c gitrepo.Change) bool { return slices.Contains(names, c.Path) }) {
			err = errors.Join(err, w.Repo.StoreStash(s))
		}
	}
	return err
}

func (w *Workspace) sayMissingStashes() {
	missing, _ := w.missingStashes() // that is no reason to keep the worktrees
	for _, s := range missing {
		w.Say("the stash %q left the list during the search; if a test took it, get it with: git stash apply %.12s", s.Message, s.Hash)
	}
}
