package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A search in place keeps one invariant. Afterwards HEAD, the branch, the index,
// the stash list, and every tracked, untracked and ignored file are as before, in
// submodules too. Only a person's own work may differ, and that is never lost.

// borrowed is the user's checkout, or one of its submodules, during such a search.
type borrowed struct {
	// Path leads to it from the top, and Link is the content of a submodule's .git file.
	Path string `json:"path"`
	Link string `json:"link,omitempty"`
	// Head is the user's commit, and Branch the full name of their branch, if any.
	Head   string `json:"head"`
	Branch string `json:"branch,omitempty"`
	// Backup names the folder of its backup. Stash holds the uncommitted changes
	// too, so that the user can get them without sonde; Stashes is the whole list.
	Backup  string  `json:"backup"`
	Stash   string  `json:"stash,omitempty"`
	Stashes []stash `json:"stashes,omitempty"`
	// From is the commit last checked out, and To the next one while files are being changed.
	From string `json:"from"`
	To   string `json:"to,omitempty"`
	// Returned says that all is as before, but for Stash.
	Returned bool `json:"returned,omitempty"`

	gitDir    string
	inventory *inventory
}

func (b *borrowed) isMoving() bool { return b.To != "" || b.Returned }

func (b *borrowed) name() string {
	if b.Branch == "" {
		return b.Head
	}
	return strings.TrimPrefix(b.Branch, "refs/heads/")
}

func (b *borrowed) where() string {
	if b.Path == "." {
		return ""
	}
	return " in the submodule " + b.Path
}

func (w *Workspace) repoOf(b *borrowed) Repo { return Repo{w.ledger.Repo.path(b.Path)} }

func refusal(cause error) error {
	return fmt.Errorf("cannot test in your checkout: %w; search without --in-place", cause)
}

// borrow backs up the user's checkout and stashes its changes, or refuses.
func (w *Workspace) borrow(ctx context.Context) error {
	all, err := w.survey(ctx, ".", w.options.Commits)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return refusal(err)
	}
	if err := w.mark(); err != nil {
		return err
	}
	for i, b := range all {
		r := w.repoOf(b)
		b.Backup, b.From, b.To = strconv.Itoa(i), b.Head, b.Head
		if b.gitDir, err = r.gitDir(ctx); err != nil {
			return err
		}
		if err := errors.Join(removeAll(w.backupOf(b)), w.backUp(b)); err != nil {
			return refusal(fmt.Errorf("the backup failed: %w", err))
		}
		if b.Stashes, err = r.stashes(); err != nil {
			return err
		}
		if b.Stash, err = r.createStash(setAsideMessage); err != nil {
			return refusal(fmt.Errorf("a stash cannot hold your changes%s: %w", b.where(), err))
		}
		if b.Stash != "" {
			b.Stashes = slices.Insert(b.Stashes, 0, stash{b.Stash, setAsideMessage})
		}
	}
	if !w.ledger.ByHand {
		w.pruneLeftovers()
		w.say("testing in your checkout: whatever changes there until the search ends is undone")
		w.heartbeat = startHeartbeat(w.folder)
	}
	w.ledger.Borrowed = all
	if err := w.save(); err != nil {
		return err
	}
	for _, b := range all {
		if b.Stash != "" {
			if err := w.repoOf(b).storeStash(b.Stashes[0]); err != nil {
				return err
			}
		}
		if err := w.move(b, b.Head); err != nil {
			return err
		}
		if err := w.arrive(b); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) checkoutInPlace(ctx context.Context, commit string) (err error) {
	if err := w.restoreVersion1(); err != nil {
		return err
	}
	if all := w.ledger.Borrowed; all != nil && w.ledger.ByHand {
		// If the person has gone back to their branch, that is what to return to.
		if _, branch := w.ledger.Repo.head(); branch != "" && branch == all[0].Branch || slices.ContainsFunc(all, (*borrowed).isMoving) {
			err = w.giveBack()
		}
	}
	if err == nil && w.ledger.Borrowed == nil {
		err = w.borrow(ctx)
	}
	if err != nil {
		return err
	}
	targets := map[string]string{".": commit}
	var hooks []func()
	for _, b := range w.ledger.Borrowed {
		r, from := w.repoOf(b), b.From
		target, present := targets[b.Path]
		if !present {
			target = b.From // as with git, a submodule that the commit lacks stays where it is
		}
		if err := w.tidy(b); err != nil {
			return err
		}
		if err := w.move(b, target); err != nil {
			return err
		}
		if err := errors.Join(w.undoUntracked(b, false), w.arrive(b)); err != nil {
			return err
		}
		hooks = append(hooks, func() { w.runHook(r, from, target) })
		if len(w.ledger.Borrowed) > 1 && present {
			index, err := r.index()
			if err != nil {
				return err
			}
			for _, name := range index.submodules() {
				targets[path.Join(b.Path, name)] = index[name].hash
			}
		}
	}
	for _, hook := range slices.Backward(hooks) {
		hook()
	}
	return nil
}

// load finds a checkout's repository and inventory.
func (w *Workspace) load(b *borrowed) (err error) {
	r := w.repoOf(b)
	if !r.isCheckout() {
		if b.Link == "" {
			return fmt.Errorf("the repository in %s has gone", r.Dir)
		}
		// A test has removed the submodule's folder, but its repository lies elsewhere.
		top := w.ledger.Borrowed[0]
		if err := makeWay(w.ledger.Repo.Dir, b.Path+"/.git", func(name string) error { return w.evict(top, name) }); err != nil {
			return err
		}
		if err := os.WriteFile(r.path(".git"), []byte(b.Link), 0o666); err != nil {
			return err
		}
	}
	if b.inventory == nil {
		if b.gitDir, err = r.finish("rev-parse", "--absolute-git-dir"); err == nil {
			b.inventory, err = readGob[*inventory](filepath.Join(w.backupOf(b), "inventory"))
		}
	}
	return err
}

// move checks a commit out. Only tracked files are overwritten.
func (w *Workspace) move(b *borrowed, commit string) error {
	r := w.repoOf(b)
	index, err := r.index()
	wanted, treeErr := r.tree(commit)
	status, statusErr := r.status(false)
	if err := errors.Join(err, treeErr, statusErr); err != nil {
		return err
	}
	// After "git add -A", git would take the user's untracked files away with the commit.
	var added []string
	for name, e := range index {
		if _, stays := wanted[name]; !stays && !e.isSubmodule() && b.inventory.owns(name) {
			added = append(added, name)
			delete(index, name)
		}
	}
	if added != nil {
		args := []string{"update-index", "--force-remove", "-z", "--stdin"}
		untrack := call{args: args, input: strings.Join(added, "\x00"), shielded: true}
		if _, err := r.run(context.Background(), untrack); err != nil {
			return err
		}
	}
	for _, name := range r.obstacles(index, wanted, status.changed) {
		if err := w.evict(b, name); err != nil {
			return err
		}
	}
	for _, name := range r.staleBytecode(index, wanted) {
		if !b.inventory.owns(name) && w.byTest(r.path(name)) {
			_ = os.Remove(r.path(name))
		}
	}
	if head, _ := r.head(); head != "" {
		b.From = head
	}
	b.To = commit
	if err := w.save(); err != nil {
		return err
	}
	w.step()
	if here := r.currentFolder(); here != "" {
		isFolder := true
		for step := range lineage(here) {
			_, isFile := wanted[step]
			isFolder = isFolder && !isFile
		}
		if isFolder {
			r = Repo{r.path(here)} // git does not remove the folder that it runs in, which the user's shell is in too
		}
	}
	return r.forceCheckout(commit, w.pidFile())
}

// currentFolder returns the path of the caller's folder, if it is below the top of this very checkout.
func (r Repo) currentFolder() string {
	dir, _ := os.Getwd()
	dir, _ = filepath.EvalSymlinks(dir)
	here, ok := inside(r.Dir, dir)
	for step := range lineage(here) {
		ok = ok && !(Repo{r.path(step)}).isCheckout()
	}
	if !ok {
		return ""
	}
	return here
}

func (w *Workspace) arrive(b *borrowed) error {
	b.From, b.To = b.To, ""
	return w.save()
}
