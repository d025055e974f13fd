// Package inplace checks commits out in the user's own checkout.
//
// It keeps one invariant. Afterwards HEAD, the branch, the index, the stash list,
// and every tracked, untracked and ignored file are as before, in submodules too.
// Only a person's own work may differ, and that is never lost.
package inplace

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

	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Record is what must be known to give the checkout back, even after a crash.
type Record struct {
	// Borrowed holds the user's checkout and its submodules, parents first, while they are changed.
	Borrowed []*borrowed `json:"borrowed,omitempty"`
	// Scripts holds the digests of the scripts that were put there, by their paths.
	Scripts map[string]string `json:"scripts,omitempty"`
	// Before stands for Borrowed in a record of version 1.
	Before *userState `json:"before,omitempty"`
}

// Workspace is the user's checkout during one search.
type Workspace struct {
	*workspace.Base
	record    *Record
	commits   []string
	heartbeat *heartbeat
}

// New returns the workspace with a record, which base must save. Commits holds all that may be checked out.
func New(base *workspace.Base, record *Record, commits []string) *Workspace {
	return &Workspace{Base: base, record: record, commits: commits}
}

// IsReady reports whether the search has the checkout, and no move in it was cut short.
func (w *Workspace) IsReady() bool {
	return w.Repo.IsCheckout() && w.record.Borrowed != nil && !slices.ContainsFunc(w.record.Borrowed, (*borrowed).isMoving)
}

// SayStashed tells the user where their changes are while the search waits.
func (w *Workspace) SayStashed() {
	for _, b := range w.record.Borrowed {
		if b.Stash != "" {
			w.Say("your uncommitted changes%s are in 'git stash list' until the search ends", b.where())
		}
	}
}

// Unrestored says, a phrase at a time, how the user's checkout and submodules are not yet as they were.
func (record *Record) Unrestored(top gitrepo.Repo) (phrases []string) {
	for _, b := range record.Borrowed {
		r := top.Sub(b.Path)
		if head, branch := r.Head(); b.Path == "." && branch == "" && (head != b.Head || b.Branch != "") {
			phrases = append(phrases, fmt.Sprintf("it is still at the tested commit %.12s instead of %s", head, b.name()))
		}
		if name, _ := r.FindStash(b.Stash); name != "" {
			phrases = append(phrases, fmt.Sprintf("your uncommitted changes%s are in %s", b.where(), name))
		}
	}
	return phrases
}

// Close gives the checkout back, if the search has it.
func (w *Workspace) Close() error {
	defer w.Abandon()
	return errors.Join(w.restoreVersion1(), w.giveBack())
}

// Abandon stops what runs in the background, and restores nothing.
func (w *Workspace) Abandon() { w.heartbeat.stop() }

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
	Backup  string          `json:"backup"`
	Stash   string          `json:"stash,omitempty"`
	Stashes []gitrepo.Stash `json:"stashes,omitempty"`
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

func (w *Workspace) repoOf(b *borrowed) gitrepo.Repo { return w.Repo.Sub(b.Path) }

func refusal(cause error) error {
	return fmt.Errorf("cannot test in your checkout: %w; search without --in-place", cause)
}

// borrow backs up the user's checkout and stashes its changes, or refuses.
func (w *Workspace) borrow(ctx context.Context) error {
	all, err := w.survey(ctx, ".", w.commits)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return refusal(err)
	}
	if err := w.Mark(); err != nil {
		return err
	}
	for i, b := range all {
		r := w.repoOf(b)
		b.Backup, b.From, b.To = strconv.Itoa(i), b.Head, b.Head
		if b.gitDir, err = r.GitDir(ctx); err != nil {
			return err
		}
		if err := errors.Join(filetree.RemoveAll(w.backupOf(b)), w.backUp(b)); err != nil {
			return refusal(fmt.Errorf("the backup failed: %w", err))
		}
		if b.Stashes, err = r.Stashes(); err != nil {
			return err
		}
		if b.Stash, err = r.CreateStash(setAsideMessage); err != nil {
			return refusal(fmt.Errorf("a stash cannot hold your changes%s: %w", b.where(), err))
		}
		if b.Stash != "" {
			b.Stashes = slices.Insert(b.Stashes, 0, gitrepo.Stash{Hash: b.Stash, Message: setAsideMessage})
		}
	}
	if !w.ByHand {
		w.PruneLeftovers()
		w.Say("testing in your checkout: whatever changes there until the search ends is undone")
		w.heartbeat = startHeartbeat(w.Folder)
	}
	w.record.Borrowed = all
	if err := w.Save(); err != nil {
		return err
	}
	for _, b := range all {
		if b.Stash != "" {
			if err := w.repoOf(b).StoreStash(b.Stashes[0]); err != nil {
				return err
			}
		}
		if err := w.move(b, b.Head); err != nil {
			return err
		}
		if err := w.finishMove(b); err != nil {
			return err
		}
	}
	return nil
}

// Checkout puts a commit in the user's checkout. The first call backs that up, or refuses.
func (w *Workspace) Checkout(ctx context.Context, commit string) (err error) {
	if err := w.restoreVersion1(); err != nil {
		return err
	}
	if all := w.record.Borrowed; all != nil && w.ByHand {
		// If the person has gone back to their branch, that is what to return to.
		if _, branch := w.Repo.Head(); branch != "" && branch == all[0].Branch || slices.ContainsFunc(all, (*borrowed).isMoving) {
			err = w.giveBack()
		}
	}
	if err == nil && w.record.Borrowed == nil {
		err = w.borrow(ctx)
	}
	if err != nil {
		return err
	}
	targets := map[string]string{".": commit}
	var hooks []func()
	for _, b := range w.record.Borrowed {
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
		if err := errors.Join(w.undoUntracked(b, false), w.finishMove(b)); err != nil {
			return err
		}
		hooks = append(hooks, func() { w.RunHook(r, from, target) })
		if len(w.record.Borrowed) > 1 && present {
			index, err := r.Index()
			if err != nil {
				return err
			}
			for _, name := range index.Submodules() {
				targets[path.Join(b.Path, name)] = index[name].Hash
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
	if !r.IsCheckout() {
		if b.Link == "" {
			return fmt.Errorf("the repository in %s has gone", r.Dir)
		}
		// A test has removed the submodule's folder, but its repository lies elsewhere.
		top := w.record.Borrowed[0]
		if err := filetree.ClearPath(w.Repo.Dir, b.Path+"/.git", func(name string) error { return w.moveAside(top, name) }); err != nil {
			return err
		}
		if err := os.WriteFile(r.Path(".git"), []byte(b.Link), 0o666); err != nil {
			return err
		}
	}
	if b.inventory == nil {
		if b.gitDir, err = r.Finish("rev-parse", "--absolute-git-dir"); err == nil {
			b.inventory, err = filetree.ReadGob[*inventory](filepath.Join(w.backupOf(b), "inventory"))
		}
	}
	return err
}

// move checks a commit out. Only tracked files are overwritten.
func (w *Workspace) move(b *borrowed, commit string) error {
	r := w.repoOf(b)
	index, err := r.Index()
	wanted, treeErr := r.Tree(commit)
	status, statusErr := r.Status(false)
	if err := errors.Join(err, treeErr, statusErr); err != nil {
		return err
	}
	// After "git add -A", git would take the user's untracked files away with the commit.
	var added []string
	for name, e := range index {
		if _, stays := wanted[name]; !stays && !e.IsSubmodule() && b.inventory.owns(name) {
			added = append(added, name)
			delete(index, name)
		}
	}
	if added != nil {
		args := []string{"update-index", "--force-remove", "-z", "--stdin"}
		untrack := gitrepo.Call{Args: args, Input: strings.Join(added, "\x00"), Shielded: true}
		if _, err := r.Run(context.Background(), untrack); err != nil {
			return err
		}
	}
	for _, name := range r.Obstacles(index, wanted, status.Changed) {
		if err := w.moveAside(b, name); err != nil {
			return err
		}
	}
	for _, name := range r.StaleBytecode(index, wanted) {
		if !b.inventory.owns(name) && w.byTest(r.Path(name)) {
			_ = os.Remove(r.Path(name))
		}
	}
	if head, _ := r.Head(); head != "" {
		b.From = head
	}
	b.To = commit
	if err := w.Save(); err != nil {
		return err
	}
	w.Step()
	if here := currentFolder(r); here != "" {
		isFolder := true
		for step := range filetree.Prefixes(here) {
			_, isFile := wanted[step]
			isFolder = isFolder && !isFile
		}
		if isFolder {
			r = r.Sub(here) // git does not remove the folder that it runs in, which the user's shell is in too
		}
	}
	return r.ForceCheckout(commit, w.pidFile())
}

// currentFolder returns the path of the caller's folder, if it is below the top of this very checkout.
func currentFolder(r gitrepo.Repo) string {
	dir, _ := os.Getwd()
	dir, _ = filepath.EvalSymlinks(dir)
	here, ok := filetree.Inside(r.Dir, dir)
	for step := range filetree.Prefixes(here) {
		ok = ok && !r.Sub(step).IsCheckout()
	}
	if !ok {
		return ""
	}
	return here
}

func (w *Workspace) finishMove(b *borrowed) error {
	b.From, b.To = b.To, ""
	return w.Save()
}
