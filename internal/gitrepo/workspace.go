package gitrepo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

// Mode says where commits are checked out.
type Mode string

// The modes.
const (
	Worktrees  Mode = ""            // in a worktree for each slot
	InPlace    Mode = "in-place"    // in the user's checkout, which is restored
	NoCheckout Mode = "no-checkout" // nowhere; BISECT_HEAD names the commit
)

// Options describe a search to its workspace.
type Options struct {
	Mode Mode
	// Journal is the absolute path of the search's journal, if it has one.
	Journal string
	// ByHand says that a person tests, so that whatever changes in a checkout
	// is their work, and is kept. Otherwise it is a test's leftovers.
	ByHand bool
	// Commits holds all that may be checked out.
	Commits []string
	Carry   Carry
	// Spare holds the absolute paths of what the search itself writes, such as
	// logs. Where they lie in the user's checkout, they are neither carried nor restored.
	Spare []string
	// Say is told, a line at a time, what the user must know, such as where their work was put.
	Say func(string)
}

// Workspace holds the checkouts of one search, in a folder of its own.
type Workspace struct {
	options Options
	folder  string
	gitDir  string
	lock    *flock.Flock
	ledger  ledger
	// abandoned says that the search crashed or was given up, perhaps long ago.
	abandoned bool
	inputs    inputs
	shelves   shelves
	heartbeat *heartbeat
	// stashes is the user's list from before the first test in a worktree.
	stashes []stash
	// adding is held while a worktree is added, since git cannot add two at once, and guards stashes.
	adding     sync.Mutex
	hookFailed sync.Once
	// step is called between any two changes, so that tests can crash there.
	step func()
}

const slotPrefix = "checkout-"

// lockFolder returns the workspace in a folder, or nil if it is in use.
func (r Repo) lockFolder(folder string, options Options) (w *Workspace, err error) {
	w = &Workspace{options: options, folder: folder, lock: flock.New(filepath.Join(folder, "lock")), step: func() {}}
	if locked, err := w.lock.TryLock(); !locked {
		return nil, err
	}
	if w.gitDir, err = r.finish("rev-parse", "--absolute-git-dir"); err == nil {
		w.ledger, err = readLedger(folder)
	}
	if before := w.ledger.Repo; err == nil && before != r && r.claim(folder, &w.ledger) {
		err = errors.Join(w.save(), w.reconnect(before))
	}
	if err != nil {
		return nil, errors.Join(err, w.lock.Close())
	}
	return w, nil
}

// Open returns a workspace among those in parent, with any checkouts that the
// search left there for a person to test. Call Sweep first.
func (r Repo) Open(parent string, options Options) (*Workspace, error) {
	if options.Mode == InPlace && !r.isCheckout() {
		return nil, fmt.Errorf("%s has no checkout of its own; search without --in-place", r.Dir)
	}
	folder := filepath.Join(parent, filepath.Base(r.Dir)+"-"+strings.ToLower(rand.Text()[:8]))
	for waiting, l := range r.ledgers(parent) {
		if l.Waiting != "" && resolveFolders(l.Waiting) == resolveFolders(options.Journal) {
			folder = waiting
		}
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	w, err := r.lockFolder(folder, options)
	if w == nil {
		return nil, errors.Join(fmt.Errorf("cannot lock %s", folder), err)
	}
	l := &w.ledger
	if l.Waiting != "" && (!options.ByHand || l.Mode != options.Mode || !l.Carry.equal(options.Carry)) {
		if err := w.Close(); err != nil { // what waits there does not suit this run
			return nil, err
		}
		return r.Open(parent, options)
	}
	// Waiting stays, so that a crash now does not cost a person their checkout.
	l.Repo, l.Mode, l.ByHand, l.Carry = r, options.Mode, options.ByHand, options.Carry
	if err = w.save(); err == nil && options.Mode == InPlace && l.Waiting == "" {
		err = r.CheckFree(parent, folder)
	}
	if err != nil {
		return nil, errors.Join(err, w.Keep())
	}
	return w, nil
}

func (w *Workspace) say(format string, args ...any) {
	if w.options.Say != nil {
		w.options.Say(fmt.Sprintf(format, args...))
	}
}

// spared returns the paths of the search's own files in a checkout.
func (w *Workspace) spared(r Repo) pathSet {
	spared := pathSet{}
	for _, path := range slices.Concat(w.options.Spare, []string{w.options.Journal, w.ledger.Waiting, filepath.Dir(w.folder)}) {
		if name, ok := inside(r.Dir, resolveFolders(path)); ok {
			spared[name] = true
		}
	}
	return spared
}

// Keep leaves the checkouts for a person to test, for as long as the journal
// exists or until the workspace is opened again and closed.
func (w *Workspace) Keep() error {
	if w.ledger.Waiting == "" && (!w.ledger.Marked || w.ledger.Mode == InPlace && w.ledger.Borrowed == nil) {
		return w.Close() // nothing was checked out
	}
	w.ledger.Waiting = w.options.Journal
	w.sayShelved()
	for _, b := range w.ledger.Borrowed {
		if b.Stash != "" {
			w.say("your uncommitted changes%s are in 'git stash list' until the search ends", b.where())
		}
	}
	return errors.Join(w.save(), w.lock.Close())
}

// Close removes the worktrees and restores the user's checkout.
func (w *Workspace) Close() error {
	err := errors.Join(w.restoreVersion1(), w.giveBack(), w.removeWorktrees())
	w.heartbeat.stop()
	if w.ledger.BisectHead {
		_, unsetErr := w.ledger.Repo.finish("update-ref", "-d", "BISECT_HEAD")
		err = errors.Join(err, unsetErr)
	}
	w.sayShelved()
	if err == nil && w.ledger.Marked {
		w.ledger.Marked = false
		err = errors.Join(w.save(), removeAll(markOf(w.gitDir, w.folder)))
		_ = os.Remove(filepath.Dir(markOf(w.gitDir, w.folder))) // unless it holds more
	}
	if err = errors.Join(err, w.lock.Close()); err != nil {
		return err // the ledger stays, for the next run to try again
	}
	return removeAll(w.folder)
}

// Dir returns the top of a slot's checkout.
func (w *Workspace) Dir(slot int) string {
	if w.ledger.Mode != Worktrees {
		return w.ledger.Repo.Dir
	}
	return filepath.Join(w.folder, slotPrefix+strconv.Itoa(slot+1))
}

// Holds reports whether a slot has a commit checked out.
func (w *Workspace) Holds(slot int, commit string) bool {
	checkout, all := Repo{w.Dir(slot)}, w.ledger.Borrowed
	switch {
	case w.ledger.Mode == NoCheckout, !checkout.isCheckout(), exists(checkout.Dir + unreadySuffix):
		return false
	case w.ledger.Mode == InPlace && (all == nil || slices.ContainsFunc(all, (*borrowed).isMoving)):
		return false
	}
	head, _ := checkout.head()
	return head == commit
}

// MarkBisectHead points BISECT_HEAD at a commit, as git bisect --no-checkout does.
func (w *Workspace) MarkBisectHead(ctx context.Context, commit string) error {
	if !w.ledger.BisectHead {
		if _, err := w.ledger.Repo.Resolve(ctx, "BISECT_HEAD"); err == nil {
			return errors.New("BISECT_HEAD is in use; end that search first, with 'git bisect reset'")
		}
		w.ledger.BisectHead = true
		if err := w.mark(); err != nil {
			return err
		}
	}
	return w.ledger.Repo.do(ctx, "update-ref", "--no-deref", "BISECT_HEAD", commit)
}

// Checkout puts a commit in a slot, without what the last test left there.
// Ignored files stay, so that builds are incremental.
func (w *Workspace) Checkout(ctx context.Context, slot int, commit string) error {
	switch {
	case w.ledger.Mode == NoCheckout || ctx.Err() != nil:
		return ctx.Err()
	case w.ledger.Mode == InPlace:
		return w.checkoutInPlace(ctx, commit)
	}
	return w.checkoutInWorktree(ctx, Repo{w.Dir(slot)}, commit)
}

// runHook goes on if the hook fails, since the checkout has been made all the same.
func (w *Workspace) runHook(r Repo, from, to string) {
	if err := r.runHook(from, to); err != nil {
		w.hookFailed.Do(func() { w.say("the post-checkout hook failed: %s", err) })
	}
}
