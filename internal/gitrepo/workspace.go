package gitrepo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/gofrs/flock"

	"github.com/sonde/sonde/internal/textio"
)

// Mode says where commits are checked out.
type Mode string

// The modes.
const (
	Worktrees  Mode = ""            // in a worktree for each slot
	InPlace    Mode = "in-place"    // in the user's checkout, which is restored
	NoCheckout Mode = "no-checkout" // nowhere; BISECT_HEAD names the commit
)

// Workspace holds the checkouts of one search, in a folder of its own.
type Workspace struct {
	folder string
	lock   *flock.Flock
	ledger ledger
	// adding is held while a worktree is added: git cannot add two at once.
	adding sync.Mutex
}

// ledger is what must be known to clean up, even after a crash.
type ledger struct {
	Repo Repo `json:"repo"`
	Mode Mode `json:"mode"`
	// Waiting is the journal of a search that waits for an answer by hand.
	Waiting string `json:"waiting,omitempty"`
	// Before is what the user's checkout held, if it has been changed.
	Before *userState `json:"before,omitempty"`
	// BisectHead says that BISECT_HEAD has been set.
	BisectHead bool `json:"bisect_head,omitempty"`
}

const (
	ledgerName = "ledger.json"
	slotPrefix = "checkout-"
)

// lockFolder returns the workspace in a folder, or nil if it is in use.
func lockFolder(folder string) (*Workspace, error) {
	w := &Workspace{folder: folder, lock: flock.New(filepath.Join(folder, "lock"))}
	if locked, err := w.lock.TryLock(); !locked {
		return nil, err
	}
	var err error
	if w.ledger, err = readLedger(folder); err != nil {
		return nil, errors.Join(err, w.lock.Close())
	}
	return w, nil
}

func readLedger(folder string) (l ledger, err error) {
	data, err := os.ReadFile(filepath.Join(folder, ledgerName))
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	return l, err
}

// CheckFree returns an error if a search has the user's checkout. The
// workspaces are the folders in parent, and own is the caller's or empty.
func (r Repo) CheckFree(parent, own string) error {
	folders, _ := os.ReadDir(parent) // absent before the first search
	for _, entry := range folders {
		folder := filepath.Join(parent, entry.Name())
		if l, err := readLedger(folder); err == nil && folder != own && l.Repo == r && l.Mode == InPlace {
			if l.Waiting != "" {
				return fmt.Errorf("a search with --in-place has this checkout; finish it, or delete its journal %s", l.Waiting)
			}
			return errors.New("a search with --in-place is running in this checkout")
		}
	}
	return nil
}

// Open returns the workspace in a folder, with any checkouts that were left
// there for a person to test.
func (r Repo) Open(folder string, mode Mode) (*Workspace, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	w, err := lockFolder(folder)
	if w == nil {
		return nil, errors.Join(fmt.Errorf("cannot lock %s", folder), err)
	}
	w.ledger.Repo, w.ledger.Mode, w.ledger.Waiting = r, mode, ""
	if err := w.save(); err != nil {
		return nil, errors.Join(err, w.lock.Close())
	}
	return w, nil
}

func (w *Workspace) save() error {
	return textio.Replace(filepath.Join(w.folder, ledgerName), func(out io.Writer) error {
		return json.NewEncoder(out).Encode(w.ledger)
	})
}

// Sweep cleans up after the repository's searches that crashed. Their
// workspaces are the folders in parent. It returns how many there were.
func (r Repo) Sweep(parent string) (swept int, err error) {
	folders, _ := os.ReadDir(parent) // absent before the first search
	for _, folder := range folders {
		w, _ := lockFolder(filepath.Join(parent, folder.Name()))
		if w == nil {
			continue
		}
		if _, lost := os.Stat(w.ledger.Waiting); w.ledger.Repo != r || lost == nil {
			err = errors.Join(err, w.lock.Close())
			continue
		}
		swept, err = swept+1, errors.Join(err, w.Close(false))
	}
	return swept, err
}

// Keep leaves the checkouts for a person to test, for as long as the journal
// exists or until the workspace is opened again and closed.
func (w *Workspace) Keep(journal string) error {
	w.ledger.Waiting = journal
	return errors.Join(w.save(), w.lock.Close())
}

// Close removes the worktrees and restores the user's checkout. Scratch says
// that changes to tracked files there are a test's, and can be dropped.
func (w *Workspace) Close(scratch bool) error {
	ctx := context.Background() // cleaning up is not to be interrupted
	err := w.restore(ctx, scratch)
	if w.ledger.BisectHead {
		err = errors.Join(err, w.ledger.Repo.do(ctx, "update-ref", "-d", "BISECT_HEAD"))
	}
	entries, _ := os.ReadDir(w.folder)
	for _, entry := range entries {
		if entry.IsDir() {
			err = errors.Join(err, w.removeWorktree(ctx, filepath.Join(w.folder, entry.Name())))
		}
	}
	if err = errors.Join(err, w.lock.Close()); err != nil {
		return err // the ledger stays, for the next run to try again
	}
	return os.RemoveAll(w.folder)
}

func (w *Workspace) removeWorktree(ctx context.Context, dir string) error {
	// Builds leave read-only folders, as Go's module cache does.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	err := os.RemoveAll(dir)
	// This fails only for a worktree that git never came to know.
	_ = w.ledger.Repo.do(ctx, "worktree", "remove", "--force", "--force", dir)
	return err
}

// Dir returns the top of a slot's checkout.
func (w *Workspace) Dir(slot int) string {
	if w.ledger.Mode != Worktrees {
		return w.ledger.Repo.Dir
	}
	return filepath.Join(w.folder, slotPrefix+strconv.Itoa(slot+1))
}

// Holds reports whether a slot has a commit checked out.
func (w *Workspace) Holds(ctx context.Context, slot int, commit string) bool {
	if _, err := os.Stat(filepath.Join(w.Dir(slot), ".git")); err != nil || w.ledger.Mode == NoCheckout {
		return false
	}
	head, err := Repo{w.Dir(slot)}.git(ctx, "rev-parse", "HEAD")
	return err == nil && head == commit
}

// MarkBisectHead points BISECT_HEAD at a commit, as git bisect --no-checkout does.
func (w *Workspace) MarkBisectHead(ctx context.Context, commit string) error {
	if !w.ledger.BisectHead {
		if _, err := w.ledger.Repo.Resolve(ctx, "BISECT_HEAD"); err == nil {
			return errors.New("BISECT_HEAD is in use; end that search first, with 'git bisect reset'")
		}
		w.ledger.BisectHead = true
		if err := w.save(); err != nil {
			return err
		}
	}
	return w.ledger.Repo.do(ctx, "update-ref", "--no-deref", "BISECT_HEAD", commit)
}

// Checkout puts a commit in a slot. Untracked files stay, so builds are
// incremental. Scratch is as for Close; in a worktree, every change is scratch.
func (w *Workspace) Checkout(ctx context.Context, slot int, commit string, scratch bool) error {
	switch w.ledger.Mode {
	case NoCheckout:
		return nil
	case InPlace:
		return w.checkoutInPlace(ctx, commit, scratch)
	}
	// A checkout that is cut short would leave the worktree unfit for reuse.
	ctx = context.WithoutCancel(ctx)
	dir := w.Dir(slot)
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		w.adding.Lock()
		err = w.removeWorktree(ctx, dir)
		if err == nil {
			err = w.ledger.Repo.do(ctx, "worktree", "add", "--quiet", "--detach", "--no-checkout", dir, commit)
		}
		w.adding.Unlock()
		if err != nil {
			return err
		}
	}
	return Repo{dir}.checkoutWithSubmodules(ctx, commit, w.ledger.Repo)
}
