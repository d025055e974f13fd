package gitrepo

import (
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
