package gitrepo

import (
	"fmt"
	"slices"
	"strings"
)

// Stash is an entry of "git stash list".
type Stash struct {
	Hash    string `json:"hash"`
	Message string `json:"message"`
}

// Stashes returns the list, newest first.
func (r Repo) Stashes() (list []Stash, err error) {
	lines, err := r.List("stash", "list", "-z", "--no-show-signature", "--format=%H %gs")
	for _, line := range lines {
		hash, message, _ := strings.Cut(line, " ")
		list = append(list, Stash{Hash: hash, Message: message})
	}
	return list, err
}

// FindStash returns the name of a stash, or nothing if it is not in the list.
func (r Repo) FindStash(hash string) (string, error) {
	list, err := r.Stashes()
	if at := slices.IndexFunc(list, func(s Stash) bool { return s.Hash == hash }); at >= 0 {
		return fmt.Sprintf("stash@{%d}", at), err
	}
	return "", err
}

// StoreStash adds a stash to the top of the list.
func (r Repo) StoreStash(s Stash) error {
	_, err := r.Finish("stash", "store", "--quiet", "--message", s.Message, s.Hash)
	return err
}

// CreateStash returns a commit that holds the uncommitted changes, if there are any.
func (r Repo) CreateStash(message string) (string, error) {
	// With stale times in the index, "stash create" fails and says nothing.
	_, _ = r.Finish("update-index", "-q", "--refresh")
	return r.Finish("stash", "create", message)
}

// RestoreStashes undoes what a test did to the list. Other worktrees share the
// list, so a new entry is dropped only if it was made on the commit under test.
func (r Repo) RestoreStashes(wanted []Stash, tested string) error {
	list, err := r.Stashes()
	if err != nil || slices.Equal(list, wanted) {
		return err
	}
	var others []Stash
	for _, s := range list {
		if slices.Contains(wanted, s) {
			continue
		}
		_, err := r.Finish("merge-base", "--is-ancestor", tested, s.Hash)
		if err != nil || !strings.Contains(s.Message, "(no branch)") {
			others = append(others, s)
		}
	}
	wanted = append(others, wanted...)
	for len(list) > 0 && len(wanted) > 0 && list[len(list)-1] == wanted[len(wanted)-1] {
		list, wanted = list[:len(list)-1], wanted[:len(wanted)-1]
	}
	for range list {
		if _, err := r.Finish("stash", "drop", "--quiet"); err != nil {
			return err
		}
	}
	for _, s := range slices.Backward(wanted) {
		if err := r.StoreStash(s); err != nil {
			return err
		}
	}
	return nil
}
