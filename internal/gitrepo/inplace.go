package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// userState is how to get the user's checkout back.
type userState struct {
	// Head is the branch, or the commit if there was none.
	Head string `json:"head"`
	// Stash is the commit that holds the uncommitted changes, if any.
	Stash string `json:"stash,omitempty"`
	// Visited holds the commits checked out since, and Added the scripts that
	// were put where the present one has none.
	Visited []string `json:"visited"`
	Added   []string `json:"added,omitempty"`
}

// setAside notes where the user's checkout is, and stashes its changes.
func (w *Workspace) setAside(ctx context.Context) (err error) {
	repo, before := w.ledger.Repo, &userState{}
	if before.Head, err = repo.git(ctx, "symbolic-ref", "--quiet", "--short", "HEAD"); err != nil {
		if before.Head, err = repo.Resolve(ctx, "HEAD"); err != nil {
			return err
		}
	}
	if _, err := repo.Resolve(ctx, "MERGE_HEAD"); err == nil {
		return errors.New("a merge is in progress; finish it, or search without --in-place")
	}
	if before.Stash, err = repo.git(ctx, "stash", "create"); err != nil {
		return err
	}
	if before.Stash != "" {
		if err := repo.do(ctx, "stash", "store", "--message", "sonde: changes set aside during a search", before.Stash); err != nil {
			return err
		}
	}
	w.ledger.Before = before
	if err := w.save(); err != nil {
		return err
	}
	return repo.do(ctx, "reset", "--quiet", "--hard", "--no-recurse-submodules")
}

func (w *Workspace) checkoutInPlace(ctx context.Context, commit string, scratch bool) error {
	ctx = context.WithoutCancel(ctx)
	if w.ledger.Before == nil {
		if err := w.setAside(ctx); err != nil {
			return err
		}
	}
	w.ledger.Before.Visited = append(w.ledger.Before.Visited, commit)
	if err := w.save(); err != nil {
		return err
	}
	return w.move(ctx, scratch, "--detach", commit)
}

// move checks out without force, so git refuses to overwrite a user's file.
func (w *Workspace) move(ctx context.Context, scratch bool, target ...string) error {
	repo := w.ledger.Repo
	for _, script := range w.ledger.Before.Added {
		_ = os.Remove(script) // the test may have removed it
	}
	w.ledger.Before.Added = nil
	if scratch {
		if err := repo.do(ctx, "reset", "--quiet", "--hard", "--no-recurse-submodules"); err != nil {
			return err
		}
	}
	if err := repo.do(ctx, slices.Concat([]string{"checkout", "--quiet", "--no-overwrite-ignore"}, target, []string{"--"})...); err != nil {
		return err
	}
	return repo.do(ctx, "submodule", "update", "--quiet", "--recursive")
}

// restore gives the user's checkout back, unless they have since moved it.
func (w *Workspace) restore(ctx context.Context, scratch bool) error {
	repo, before := w.ledger.Repo, w.ledger.Before
	if before == nil {
		return nil
	}
	head, _ := repo.Resolve(ctx, "HEAD")
	branch, _ := repo.git(ctx, "symbolic-ref", "--quiet", "--short", "HEAD")
	switch {
	case branch == "" && slices.Contains(before.Visited, head):
		if err := w.move(ctx, scratch, before.Head); err != nil {
			return fmt.Errorf("cannot return the checkout to %s: %w", before.Head, err)
		}
	case !scratch:
		return nil // the stash stays in the user's list
	}
	w.ledger.Before = nil
	if err := w.save(); err != nil || before.Stash == "" {
		return err
	}
	stashes, err := repo.git(ctx, "stash", "list", "--format=%H")
	if at := slices.Index(strings.Fields(stashes), before.Stash); at >= 0 {
		err = repo.do(ctx, "stash", "pop", "--quiet", "--index", fmt.Sprintf("stash@{%d}", at))
	}
	if err != nil {
		return fmt.Errorf("your uncommitted changes are still in 'git stash list': %w", err)
	}
	return nil
}
