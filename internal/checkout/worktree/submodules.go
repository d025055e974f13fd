package worktree

import (
	"context"
	"os"
	"path"
	"path/filepath"

	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// checkoutSubmodule borrows the submodule's objects from the user's own copy.
// That needs no network, and leaves the user's configuration as it is.
func (s *switching) checkoutSubmodule(
	ctx context.Context, parent string, module gitrepo.Submodule, commit string, user gitrepo.Repo,
) error {
	source := user.Sub(module.Path)
	if !source.IsCheckout() {
		common, _ := user.Git(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir") // the user may have no copy of the parent
		source.Dir = filepath.Join(common, "modules", module.Name)
	}
	at := path.Join(parent, module.Path)
	outer, inner := s.top.Sub(parent), s.top.Sub(at)
	if inner.IsCheckout() && inner.Has(commit) {
		return s.checkout(ctx, at, commit, source)
	}
	err := s.clear(at)
	if err == nil && filepath.IsAbs(source.Dir) && source.Has(commit) {
		_, err = outer.Finish("clone", "--quiet", "--shared", "--no-checkout", "--", source.Dir, inner.Dir)
	} else if err == nil {
		// The user has never had this commit. To fetch it, git may have to ask for credentials.
		// With --init it would write to the configuration, which is the user's and every job's.
		args := []string{"submodule", "update", "--quiet", "--force", "--checkout", "--", module.Path}
		_, err = outer.Run(ctx, gitrepo.Call{Args: args, Setting: "submodule.active=."})
	}
	if err != nil || !inner.IsCheckout() {
		return err
	}
	return s.checkout(ctx, at, commit, source)
}

// reconnectSubmodules points those of a worktree at the new place of the objects that they borrow.
func reconnectSubmodules(r gitrepo.Repo, before, now string) error {
	if _, err := r.Finish("rev-parse", "--git-dir"); err != nil {
		return nil // it has been pruned
	}
	return gitrepo.EachSubmodule(r, func(name string) error {
		inner := r.Sub(name)
		alternates := inner.Path(".git/objects/info/alternates")
		if content, err := os.ReadFile(alternates); err == nil {
			if err := os.WriteFile(alternates, carry.Repoint(content, before, now), 0o666); err != nil {
				return err
			}
		} else if err := filetree.RemoveAll(inner.Path(".git")); err != nil { // it was fetched, and will be again
			return err
		}
		if !inner.IsCheckout() {
			return nil
		}
		return reconnectSubmodules(inner, before, now)
	})
}
