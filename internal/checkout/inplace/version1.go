package inplace

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/gitrepo"
)

// userState is how a record of version 1 says to get the user's checkout back.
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

// Follow replaces each path by where it is now that the repository has moved.
func (u *userState) Follow(moved func(path string) string) {
	for i, script := range u.Added {
		u.Added[i] = moved(script)
	}
}

// IsIn reports whether r is as the search left it.
func (u *userState) IsIn(r gitrepo.Repo) bool {
	stash, _ := r.FindStash(u.Stash)
	return stash != "" || u.isAway(r)
}

func (u *userState) isAway(r gitrepo.Repo) bool {
	head, branch := r.Head()
	return branch == "" && slices.Contains(u.Visited, head)
}

// restoreVersion1 gives the user's checkout back, unless they have since moved it.
func (w *Workspace) restoreVersion1() error {
	r, before := w.Repo, w.record.Before
	if before == nil {
		return nil
	}
	away := before.isAway(r)
	if away {
		if err := w.returnToVersion1(); err != nil {
			return fmt.Errorf("cannot return the checkout to %s; any uncommitted changes are in 'git stash list': %w", before.Head, err)
		}
	}
	stash, err := r.FindStash(before.Stash)
	if stash != "" && away {
		_, _ = r.Finish("stash", "pop", "--quiet", "--index", stash) // if it fails, the stash stays
		stash, err = r.FindStash(before.Stash)
	}
	if stash != "" {
		w.Say("your uncommitted changes from before the search are still in 'git stash list', as %s", stash)
	}
	if err != nil {
		return err
	}
	w.record.Before = nil
	return w.Save()
}

func (w *Workspace) returnToVersion1() error {
	r, before := w.Repo, w.record.Before
	if err := w.stashWork(r); err != nil {
		return err
	}
	if _, err := r.Finish("reset", "--quiet", "--hard", "--no-recurse-submodules"); err != nil {
		return err
	}
	for _, script := range before.Added {
		_ = os.Remove(script) // the test may have removed it
	}
	branch := before.Head
	// Beside a tag of the same name, a branch's short name is heads/NAME.
	if _, err := r.Finish("show-ref", "--verify", "refs/heads/"+branch); err != nil {
		branch = strings.TrimPrefix(branch, "heads/")
	}
	_, err := r.Finish("checkout", "--quiet", "--no-overwrite-ignore", "--recurse-submodules", branch, "--")
	return err
}
