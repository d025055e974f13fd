package gitrepo

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// userState is how a ledger of version 1 says to get the user's checkout back.
type userState struct {
	// Head is the short name of the branch, or the commit if there was none.
	Head string `json:"head"`
	// Stash is the commit that holds the uncommitted changes, if any.
	Stash string `json:"stash,omitempty"`
	// Visited holds the commits checked out since, and Added the scripts that
	// were put where the present one has none.
	Visited []string `json:"visited"`
	Added   []string `json:"added,omitempty"`
}

// isIn reports whether r is as the search left it.
func (u *userState) isIn(r Repo) bool {
	stash, _ := r.findStash(u.Stash)
	return stash != "" || u.isAway(r)
}

func (u *userState) isAway(r Repo) bool {
	head, branch := r.head()
	return branch == "" && slices.Contains(u.Visited, head)
}

// restoreVersion1 gives the user's checkout back, unless they have since moved it.
func (w *Workspace) restoreVersion1() error {
	r, before := w.ledger.Repo, w.ledger.Before
	if before == nil {
		return nil
	}
	away := before.isAway(r)
	if away {
		if err := w.returnToVersion1(); err != nil {
			return fmt.Errorf("cannot return the checkout to %s; any uncommitted changes are in 'git stash list': %w", before.Head, err)
		}
	}
	stash, err := r.findStash(before.Stash)
	if stash != "" && away {
		_, _ = r.finish("stash", "pop", "--quiet", "--index", stash) // if it fails, the stash stays
		stash, err = r.findStash(before.Stash)
	}
	if stash != "" {
		w.say("your uncommitted changes from before the search are still in 'git stash list', as %s", stash)
	}
	if err != nil {
		return err
	}
	w.ledger.Before = nil
	return w.save()
}

func (w *Workspace) returnToVersion1() error {
	r, before := w.ledger.Repo, w.ledger.Before
	if err := w.stashWork(r); err != nil {
		return err
	}
	if _, err := r.finish("reset", "--quiet", "--hard", "--no-recurse-submodules"); err != nil {
		return err
	}
	for _, script := range before.Added {
		_ = os.Remove(script) // the test may have removed it
	}
	branch := before.Head
	// Beside a tag of the same name, a branch's short name is heads/NAME.
	if _, err := r.finish("show-ref", "--verify", "refs/heads/"+branch); err != nil {
		branch = strings.TrimPrefix(branch, "heads/")
	}
	_, err := r.finish("checkout", "--quiet", "--no-overwrite-ignore", "--recurse-submodules", branch, "--")
	return err
}
