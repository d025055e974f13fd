package gitrepo

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"
)

type submodule struct{ name, path string }

// submodules lists those of a commit, whose files are in t.
func (r Repo) submodules(commit string, t tree) (found []submodule) {
	if _, ok := t[".gitmodules"]; !ok {
		return nil
	}
	// This fails if there are none.
	entries, _ := r.list("config", "--blob", commit+":.gitmodules", "-z", "--get-regexp", `^submodule\..*\.path$`)
	for _, entry := range entries {
		key, at, _ := strings.Cut(entry, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		if at = path.Clean(at); filepath.IsLocal(name) && filepath.IsLocal(at) && t[at].isSubmodule() {
			found = append(found, submodule{name, at})
		}
	}
	return found
}

// checkoutSubmodule borrows the submodule's objects from the user's own copy.
// That needs no network, and leaves the user's configuration as it is.
func (s *switching) checkoutSubmodule(ctx context.Context, parent string, module submodule, commit string, user Repo) error {
	source := Repo{user.path(module.path)}
	if !source.isCheckout() {
		common, _ := user.git(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir") // the user may have no copy of the parent
		source.Dir = filepath.Join(common, "modules", module.name)
	}
	at := path.Join(parent, module.path)
	outer, inner := Repo{s.top.path(parent)}, Repo{s.top.path(at)}
	if inner.isCheckout() && inner.has(commit) {
		return s.checkout(ctx, at, commit, source)
	}
	err := s.clear(at)
	if err == nil && filepath.IsAbs(source.Dir) && source.has(commit) {
		_, err = outer.finish("clone", "--quiet", "--shared", "--no-checkout", "--", source.Dir, inner.Dir)
	} else if err == nil {
		// The user has never had this commit. To fetch it, git may have to ask for credentials.
		// With --init it would write to the configuration, which is the user's and every job's.
		args := []string{"submodule", "update", "--quiet", "--force", "--checkout", "--", module.path}
		_, err = outer.run(ctx, call{args: args, setting: "submodule.active=."})
	}
	if err != nil || !inner.isCheckout() {
		return err
	}
	return s.checkout(ctx, at, commit, source)
}

func (r Repo) has(commit string) bool {
	_, err := r.finish("--work-tree=.", "cat-file", "-e", commit)
	return err == nil
}

// reconnectSubmodules points those of a worktree at the new place of the objects that they borrow.
func reconnectSubmodules(r Repo, before, now string) error {
	if _, err := r.finish("rev-parse", "--git-dir"); err != nil {
		return nil // it has been pruned
	}
	return eachSubmodule(r, func(name string) error {
		inner := Repo{r.path(name)}
		alternates := inner.path(".git/objects/info/alternates")
		if content, err := os.ReadFile(alternates); err == nil {
			if err := os.WriteFile(alternates, repoint(content, before, now), 0o666); err != nil {
				return err
			}
		} else if err := removeAll(inner.path(".git")); err != nil { // it was fetched, and will be again
			return err
		}
		if !inner.isCheckout() {
			return nil
		}
		return reconnectSubmodules(inner, before, now)
	})
}
