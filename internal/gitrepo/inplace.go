package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
	if err := repo.checkStashable(ctx); err != nil {
		return fmt.Errorf("%w; search without --in-place", err)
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

// checkStashable refuses a checkout that a stash would not bring back whole.
func (r Repo) checkStashable(ctx context.Context) error {
	for _, head := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"} {
		if _, err := r.Resolve(ctx, head); err == nil {
			return errors.New("a merge, cherry-pick or revert is in progress")
		}
	}
	files, err := r.git(ctx, "ls-files", "-v", "-z")
	for file := range strings.SplitSeq(files, "\x00") {
		if path, hidden := strings.CutPrefix(file, "h "); hidden {
			return fmt.Errorf("%s is marked assume-unchanged, so changes to it would be lost", path)
		}
	}
	status, statusErr := r.git(ctx, "status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=untracked")
	for entry := range strings.SplitSeq(status, "\x00") {
		fields := strings.SplitN(entry, " ", 9)
		if len(fields) < 9 {
			continue
		}
		_, absent := os.Lstat(filepath.Join(r.Dir, fields[8]))
		switch change := fields[1]; {
		case fields[0] == "u":
			return errors.New("there are unresolved conflicts")
		case fields[2][0] == 'S':
			return fmt.Errorf("the submodule %s has changes", fields[8])
		case change == ".A":
			return fmt.Errorf("%s was added with --intent-to-add", fields[8])
		case strings.Contains(change, "D") && absent == nil:
			return fmt.Errorf("something untracked stands where %s was", fields[8])
		}
	}
	return errors.Join(err, statusErr)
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
	return repo.do(ctx, slices.Concat([]string{"checkout", "--quiet", "--no-overwrite-ignore", "--recurse-submodules"}, target, []string{"--"})...)
}

// restore gives the user's checkout back, unless they have since moved it.
func (w *Workspace) restore(ctx context.Context, scratch bool) error {
	repo, before := w.ledger.Repo, w.ledger.Before
	if before == nil {
		return nil
	}
	branch := func() string {
		name, _ := repo.git(ctx, "symbolic-ref", "--quiet", "--short", "HEAD") // it fails if there is none
		return name
	}
	switch head, _ := repo.Resolve(ctx, "HEAD"); {
	case branch() == "" && slices.Contains(before.Visited, head):
		var err error
		if !scratch { // the changes may be a person's
			err = repo.do(ctx, "stash", "push", "--quiet", "--message", "sonde: changes made during a search")
		}
		if err == nil {
			err = w.move(ctx, scratch, before.Head)
		}
		if err != nil && branch() != before.Head { // a failing hook does not undo the checkout
			return fmt.Errorf("cannot return the checkout to %s; any uncommitted changes are in 'git stash list': %w", before.Head, err)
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
