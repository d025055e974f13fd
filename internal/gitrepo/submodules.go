package gitrepo

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type submodule struct{ name, path string }

// submodules lists those of a commit.
func (r Repo) submodules(ctx context.Context, commit string) []submodule {
	// This fails if the commit has no .gitmodules, and then there are none.
	listing, _ := r.git(ctx, "config", "--blob", commit+":.gitmodules", "-z", "--get-regexp", `^submodule\..*\.path$`)
	var found []submodule
	for entry := range strings.SplitSeq(listing, "\x00") {
		key, path, _ := strings.Cut(entry, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		if !filepath.IsLocal(name) || !filepath.IsLocal(path) {
			continue
		}
		if kind, _ := r.git(ctx, "ls-tree", commit, "--", path); strings.HasPrefix(kind, "160000") {
			found = append(found, submodule{name, path})
		}
	}
	return found
}

// checkoutWithSubmodules borrows each submodule's objects from the user's own
// copy. That needs no network, and leaves the user's configuration as it is.
func (r Repo) checkoutWithSubmodules(ctx context.Context, commit string, user Repo) error {
	wanted := r.submodules(ctx, commit)
	for _, old := range r.submodules(ctx, "HEAD") {
		if !slices.Contains(wanted, old) {
			if err := os.RemoveAll(filepath.Join(r.Dir, old.path)); err != nil {
				return err
			}
		}
	}
	if err := r.do(ctx, "checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules", commit); err != nil {
		return err
	}
	for _, module := range wanted {
		if err := r.checkoutSubmodule(ctx, module, user); err != nil {
			return err
		}
	}
	return nil
}

func (r Repo) checkoutSubmodule(ctx context.Context, module submodule, user Repo) error {
	commit, err := r.git(ctx, "rev-parse", "HEAD:"+module.path)
	if err != nil {
		return err
	}
	source := Repo{filepath.Join(user.Dir, module.path)}
	if !source.isCheckout() {
		common, err := user.git(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir")
		if err != nil {
			return err
		}
		source.Dir = filepath.Join(common, "modules", module.name)
	}
	inner := Repo{filepath.Join(r.Dir, module.path)}
	if !inner.isCheckout() && source.has(ctx, commit) {
		if err := r.do(ctx, "clone", "--quiet", "--shared", "--no-checkout", "--", source.Dir, inner.Dir); err != nil {
			return err
		}
	}
	if inner.isCheckout() && inner.has(ctx, commit) {
		return inner.checkoutWithSubmodules(ctx, commit, source)
	}
	// The user has never had this commit, so it has to be fetched.
	if err := os.RemoveAll(inner.Dir); err != nil {
		return err
	}
	return r.do(ctx, "submodule", "update", "--quiet", "--init", "--recursive", "--force", "--", module.path)
}

func (r Repo) isCheckout() bool {
	_, err := os.Stat(filepath.Join(r.Dir, ".git"))
	return err == nil
}

func (r Repo) has(ctx context.Context, commit string) bool {
	return r.do(ctx, "--work-tree=.", "cat-file", "-e", commit) == nil
}
