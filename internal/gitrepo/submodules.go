package gitrepo

import (
	"errors"
	"path"
	"path/filepath"
	"strings"
)

// Submodule is an entry of .gitmodules.
type Submodule struct{ Name, Path string }

// Submodules lists those of a commit, whose files are in t.
func (r Repo) Submodules(commit string, t Tree) (found []Submodule) {
	if _, ok := t[".gitmodules"]; !ok {
		return nil
	}
	// This fails if there are none.
	entries, _ := r.List("config", "--blob", commit+":.gitmodules", "-z", "--get-regexp", `^submodule\..*\.path$`)
	for _, entry := range entries {
		key, at, _ := strings.Cut(entry, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		if at = path.Clean(at); filepath.IsLocal(name) && filepath.IsLocal(at) && t[at].IsSubmodule() {
			found = append(found, Submodule{name, at})
		}
	}
	return found
}

// Has reports whether the repository holds an object.
func (r Repo) Has(commit string) bool {
	_, err := r.Finish("--work-tree=.", "cat-file", "-e", commit)
	return err == nil
}

// EachSubmodule visits the path of each submodule that is checked out.
func EachSubmodule(r Repo, visit func(name string) error) error {
	index, err := r.Index()
	for _, name := range index.Submodules() {
		if r.Sub(name).IsCheckout() {
			err = errors.Join(err, visit(name))
		}
	}
	return err
}
