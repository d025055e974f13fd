package gitrepo

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The messages of the stashes that a search makes.
const (
	setAsideMessage = "sonde: changes set aside during a search"
	madeMessage     = "sonde: changes made during a search"
)

// stash is an entry of "git stash list".
type stash struct {
	Hash    string `json:"hash"`
	Message string `json:"message"`
}

// stashes returns the list, newest first.
func (r Repo) stashes() (list []stash, err error) {
	lines, err := r.list("stash", "list", "-z", "--no-show-signature", "--format=%H %gs")
	for _, line := range lines {
		hash, message, _ := strings.Cut(line, " ")
		list = append(list, stash{hash, message})
	}
	return list, err
}

// findStash returns the name of a stash, or nothing if it is not in the list.
func (r Repo) findStash(hash string) (string, error) {
	list, err := r.stashes()
	if at := slices.IndexFunc(list, func(s stash) bool { return s.Hash == hash }); at >= 0 {
		return fmt.Sprintf("stash@{%d}", at), err
	}
	return "", err
}

func (r Repo) storeStash(s stash) error {
	_, err := r.finish("stash", "store", "--quiet", "--message", s.Message, s.Hash)
	return err
}

// createStash returns a commit that holds the uncommitted changes, if there are any.
func (r Repo) createStash(message string) (string, error) {
	// With stale times in the index, "stash create" fails and says nothing.
	_, _ = r.finish("update-index", "-q", "--refresh")
	return r.finish("stash", "create", message)
}

// restoreStashes undoes what a test did to the list. Other worktrees share the
// list, so a new entry is dropped only if it was made on the commit under test.
func (r Repo) restoreStashes(wanted []stash, tested string) error {
	list, err := r.stashes()
	if err != nil || slices.Equal(list, wanted) {
		return err
	}
	var others []stash
	for _, s := range list {
		if slices.Contains(wanted, s) {
			continue
		}
		_, err := r.finish("merge-base", "--is-ancestor", tested, s.Hash)
		if err != nil || !strings.Contains(s.Message, "(no branch)") {
			others = append(others, s)
		}
	}
	wanted = append(others, wanted...)
	for len(list) > 0 && len(wanted) > 0 && list[len(list)-1] == wanted[len(wanted)-1] {
		list, wanted = list[:len(list)-1], wanted[:len(wanted)-1]
	}
	for range list {
		if _, err := r.finish("stash", "drop", "--quiet"); err != nil {
			return err
		}
	}
	for _, s := range slices.Backward(wanted) {
		if err := r.storeStash(s); err != nil {
			return err
		}
	}
	return nil
}

// stashWork puts a person's changes to tracked files in a stash, and says so.
func (w *Workspace) stashWork(r Repo) error {
	hash, err := r.createStash(madeMessage)
	if err == nil && hash != "" {
		if err = r.storeStash(stash{hash, madeMessage}); err == nil {
			w.say("changes made in %s during the search are in 'git stash list'; get them with: git stash apply %.12s", r.Dir, hash)
		}
	}
	return err
}

// Worktrees share the user's stash list. So a test that runs "git stash", with
// nothing to stash, and then "git stash pop" takes the user's work into a worktree.

func (w *Workspace) noteStashes() (err error) {
	if !w.ledger.ByHand && len(w.worktrees()) == 0 && w.ledger.Repo.isCheckout() {
		w.stashes, err = w.ledger.Repo.stashes()
	}
	return err
}

// missingStashes returns those that have left the list since, oldest first.
func (w *Workspace) missingStashes() (missing []stash, err error) {
	if len(w.stashes) == 0 {
		return nil, nil
	}
	list, err := w.ledger.Repo.stashes()
	for _, s := range slices.Backward(w.stashes) {
		if err == nil && !slices.Contains(list, s) {
			missing = append(missing, s)
		}
	}
	return missing, err
}

// returnStashes puts back the missing stashes whose changes are in a worktree. The user may have taken the others.
func (w *Workspace) returnStashes(r Repo) error {
	w.adding.Lock()
	defer w.adding.Unlock()
	missing, err := w.missingStashes()
	if missing == nil {
		return err
	}
	status, err := r.status(false)
	for _, s := range missing {
		names, namesErr := r.list("diff-tree", "-r", "-z", "--name-only", "--no-renames", s.Hash+"^", s.Hash)
		err = errors.Join(err, namesErr)
		if slices.ContainsFunc(status.changed, func(c change) bool { return slices.Contains(names, c.path) }) {
			err = errors.Join(err, w.ledger.Repo.storeStash(s))
		}
	}
	return err
}

func (w *Workspace) sayMissingStashes() {
	missing, _ := w.missingStashes() // that is no reason to keep the worktrees
	for _, s := range missing {
		w.say("the stash %q left the list during the search; if a test took it, get it with: git stash apply %.12s", s.Message, s.Hash)
	}
}
