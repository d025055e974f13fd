// Package checkout puts commits where they can be tested, and cleans up after a
// search however it ended. It keeps each search's lock and saved state, and leaves
// the files to packages worktree and inplace.
package checkout

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/checkout/inplace"
	"github.com/sonde/sonde/internal/checkout/patch"
	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/checkout/worktree"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Mode says where commits are checked out.
type Mode string

// The modes. Their values are in journals and saved states.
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
	Carry   carry.Options
	// Patches are applied in worktrees, and in no other mode.
	Patches []patch.Patch
	// Spare holds the absolute paths of what the search itself writes, such as
	// logs. Where they lie in the user's checkout, they are neither carried nor restored.
	Spare []string
	// Say is told, a line at a time, what the user must know, such as where their work was put.
	Say func(string)
	// Step, if set, is called between any two changes, so that tests can crash there.
	Step func()
}

// Workspace holds the checkouts of one search, in a folder of its own.
type Workspace struct {
	options   Options
	lock      *flock.Flock
	state     state
	base      *workspace.Base
	worktrees *worktree.Workspace
	inPlace   *inplace.Workspace
	// patched holds, by commit, the func() (string, error) that gives Patched's result.
	patched sync.Map
}

// lockFile, in a workspace's folder, is locked while its search runs.
const lockFile = "lock"

// lockFolder returns the workspace in a folder, or nil if it is in use.
func lockFolder(r gitrepo.Repo, folder string, options Options) (w *Workspace, err error) {
	w = &Workspace{options: options, lock: flock.New(filepath.Join(folder, lockFile))}
	if locked, err := w.lock.TryLock(); !locked {
		return nil, err
	}
	w.base = &workspace.Base{Record: &w.state.Record, Folder: folder, Save: w.writeState, Step: options.Step, Notify: options.Say}
	if options.Step == nil {
		w.base.Step = func() {}
	}
	w.worktrees, w.inPlace = worktree.New(w.base), inplace.New(w.base, &w.state.inPlaceRecord, options.Commits)
	if w.base.GitDir, err = r.Finish("rev-parse", "--absolute-git-dir"); err == nil {
		w.state, err = readState(folder)
	}
	if before := w.state.Repo; err == nil && before != r && claim(r, folder, &w.state) {
		err = errors.Join(w.writeState(), w.worktrees.Reconnect(before))
	}
	if err != nil {
		return nil, errors.Join(err, w.lock.Close())
	}
	w.base.Spare = slices.Concat(options.Spare, []string{options.Journal, w.state.Waiting, filepath.Dir(folder)})
	return w, nil
}

// Open returns a workspace among those in parent, with any checkouts that the
// search left there for a person to test. Call Sweep first.
func Open(r gitrepo.Repo, parent string, options Options) (*Workspace, error) {
	if options.Mode == InPlace && !r.IsCheckout() {
		return nil, fmt.Errorf("%s has no checkout of its own; search without --in-place", r.Dir)
	}
	folder := filepath.Join(parent, filepath.Base(r.Dir)+"-"+strings.ToLower(rand.Text()[:8]))
	for waiting, s := range statesOf(r, parent) {
		if s.Waiting != "" && filetree.ResolveFolders(s.Waiting) == filetree.ResolveFolders(options.Journal) {
			folder = waiting
		}
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	w, err := lockFolder(r, folder, options)
	if w == nil {
		return nil, errors.Join(fmt.Errorf("cannot lock %s", folder), err)
	}
	s, patchSum := &w.state, patch.Sum(options.Patches)
	if s.Waiting != "" && (!options.ByHand || s.Mode != options.Mode || !s.Carry.Equal(options.Carry) || s.PatchSum != patchSum) {
		if err := w.Close(); err != nil { // what waits there does not suit this run
			return nil, err
		}
		return Open(r, parent, options)
	}
	// Waiting stays, so that a crash now does not cost a person their checkout.
	s.Repo, s.Mode, s.ByHand, s.Carry, s.PatchSum = r, options.Mode, options.ByHand, options.Carry, patchSum
	if err = w.writeState(); err == nil && options.Mode == InPlace && s.Waiting == "" {
		err = CheckFree(r, parent, folder)
	}
	if err != nil {
		return nil, errors.Join(err, w.Keep())
	}
	return w, nil
}

// Keep leaves the checkouts for a person to test, for as long as the journal
// exists or until the workspace is opened again and closed.
func (w *Workspace) Keep() error {
	if s := w.state; s.Waiting == "" && (!s.Marked || s.Mode == InPlace && s.Borrowed == nil) {
		return w.Close() // nothing was checked out
	}
	w.state.Waiting = w.options.Journal
	w.base.SaySetAside()
	w.inPlace.SayStashed()
	return errors.Join(w.writeState(), w.Abandon())
}

// Abandon lets go of the workspace as it is, as the death of the process does.
func (w *Workspace) Abandon() error {
	w.inPlace.Abandon()
	return w.lock.Close()
}

// Close removes the worktrees and restores the user's checkout.
func (w *Workspace) Close() error {
	err := errors.Join(w.inPlace.Close(), w.worktrees.Remove())
	if w.state.BisectHead {
		_, unsetErr := w.state.Repo.Finish("update-ref", "-d", "BISECT_HEAD")
		err = errors.Join(err, unsetErr)
	}
	if w.base.SaySetAside(); err == nil {
		err = w.base.Unmark()
	}
	if err = errors.Join(err, w.lock.Close()); err != nil {
		return err // the state stays, for the next run to try again
	}
	return filetree.RemoveAll(w.base.Folder)
}

// Dir returns the top of a slot's checkout.
func (w *Workspace) Dir(slot int) string {
	if w.state.Mode == Worktrees {
		return w.worktrees.Dir(slot)
	}
	return w.state.Repo.Dir
}

// Holds reports whether a slot has a commit checked out.
func (w *Workspace) Holds(slot int, commit string) bool {
	if mode := w.state.Mode; mode == Worktrees && w.worktrees.IsReady(slot) || mode == InPlace && w.inPlace.IsReady() {
		head, _ := gitrepo.Repo{Dir: w.Dir(slot)}.Head()
		return head == commit
	}
	return false
}

// Carrier returns what gives worktrees the user's own files, or nil if there are no
// worktrees or no such files. Its Choose must be called before Checkout, if they are to get anything.
func (w *Workspace) Carrier() *carry.Carrier {
	if w.state.Mode != Worktrees || !w.state.Repo.IsCheckout() {
		return nil
	}
	return w.worktrees.Carrier
}

// MarkBisectHead points BISECT_HEAD at a commit, as git bisect --no-checkout does.
func (w *Workspace) MarkBisectHead(ctx context.Context, commit string) error {
	if !w.state.BisectHead {
		if _, err := w.state.Repo.Resolve(ctx, "BISECT_HEAD"); err == nil {
			return errors.New("BISECT_HEAD is in use; end that search first, with 'git bisect reset'")
		}
		w.state.BisectHead = true
		if err := w.base.Mark(); err != nil {
			return err
		}
	}
	return w.state.Repo.Do(ctx, "update-ref", "--no-deref", "BISECT_HEAD", commit)
}

// Checkout puts a commit in a slot, without what the last test left there.
// Ignored files stay, so that builds are incremental.
func (w *Workspace) Checkout(ctx context.Context, slot int, commit string) error {
	switch {
	case w.state.Mode == NoCheckout || ctx.Err() != nil:
		return ctx.Err()
	case w.state.Mode == InPlace:
		return w.inPlace.Checkout(ctx, commit)
	}
	patched, err := w.Patched(commit)
	if err != nil {
		return err
	}
	return w.worktrees.Checkout(ctx, slot, commit, patched)
}

// Patched returns what [patch.Apply] does for a commit and the search's patches.
func (w *Workspace) Patched(commit string) (string, error) {
	if len(w.options.Patches) == 0 {
		return commit, nil
	}
	once, _ := w.patched.LoadOrStore(commit, sync.OnceValues(func() (string, error) {
		return patch.Apply(w.state.Repo, w.base.Folder, commit, w.options.Patches)
	}))
	return once.(func() (string, error))()
}

// Install puts scripts into a slot's checkout, over whatever the commit has.
func (w *Workspace) Install(slot int, scripts []carry.Script) (err error) {
	for _, script := range scripts {
		switch w.state.Mode {
		case Worktrees:
			err = w.worktrees.Carrier.InstallScript(w.Dir(slot), script)
		case InPlace:
			err = w.inPlace.Install(script)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
