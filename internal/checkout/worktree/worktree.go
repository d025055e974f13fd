// Package worktree checks commits out in worktrees of a search's own, with their
// submodules, and leaves the user's checkout alone.
package worktree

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
	"sync"

	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/lazy"
)

// Beside a worktree, one file exists while it is being changed, and others hold its commit, without and with patches.
const (
	unreadySuffix = ".unready"
	commitSuffix  = ".commit"
	patchedSuffix = ".patched"
)

// Workspace is the worktrees of one search, one for each slot.
type Workspace struct {
	*workspace.Base
	// Carrier gives each the user's own files.
	Carrier *carry.Carrier
	// stashes is the user's list from before the first test.
	stashes []gitrepo.Stash
	// adding is held while a worktree is added, since git cannot add two at once, and guards stashes.
	adding sync.Mutex
}

// New returns the worktrees of a search, with any that it has made before.
func New(base *workspace.Base) *Workspace {
	return &Workspace{Base: base, Carrier: &carry.Carrier{Base: base}}
}

// Dir returns the top of a slot's worktree.
func (w *Workspace) Dir(slot int) string {
	return filepath.Join(w.Folder, gitrepo.WorktreePrefix+strconv.Itoa(slot+1))
}

// IsReady reports whether a slot has a worktree in which no checkout was cut short.
func (w *Workspace) IsReady(slot int) bool {
	r := gitrepo.Repo{Dir: w.Dir(slot)}
	return r.IsCheckout() && !filetree.Exists(r.Dir+unreadySuffix)
}

// switching is one checkout of a commit in a worktree and its submodules.
type switching struct {
	*Workspace
	top gitrepo.Repo
	// tracked gathers the files of the commit and of its submodules.
	tracked gitrepo.Tree
}

// Checkout puts a commit in a slot, with the files of patched, which may be the same.
// Calls for different slots may overlap.
func (w *Workspace) Checkout(ctx context.Context, slot int, commit, patched string) error {
	r := gitrepo.Repo{Dir: w.Dir(slot)}
	from := strings.Repeat("0", len(commit))
	used := r.IsCheckout()
	if used {
		if last, err := os.ReadFile(r.Dir + commitSuffix); err == nil {
			from = string(last)
		}
		if err := errors.Join(w.saveWork(r, false), w.returnStashes(r)); err != nil {
			return err
		}
	} else if err := w.addWorktree(r, commit); err != nil {
		return err
	}
	err := errors.Join(os.WriteFile(r.Dir+unreadySuffix, nil, 0o600), os.WriteFile(r.Dir+commitSuffix, []byte(commit), 0o600),
		os.WriteFile(r.Dir+patchedSuffix, []byte(patched), 0o600))
	if err != nil {
		return err
	}
	s := &switching{w, r, gitrepo.Tree{}}
	// Going straight to the patched files leaves the times of those that stay the same, so builds stay incremental.
	if err := s.checkout(ctx, "", patched, w.Repo); err != nil {
		return err
	}
	if patched != commit {
		if _, err := r.Finish("update-ref", "--no-deref", "HEAD", commit); err != nil {
			return err
		}
	}
	if err := w.Carrier.Supply(r, s.tracked, used); err != nil {
		return err
	}
	w.RunHook(r, from, commit)
	return os.Remove(r.Dir + unreadySuffix)
}

func (w *Workspace) addWorktree(r gitrepo.Repo, commit string) error {
	w.adding.Lock()
	defer w.adding.Unlock()
	if err := errors.Join(w.noteStashes(), w.Mark(), w.removeWorktree(r.Dir)); err != nil {
		return err
	}
	_, err := w.Repo.Finish("worktree", "add", "--quiet", "--detach", "--no-checkout", r.Dir, commit)
	return err
}

// checkout puts a commit in the worktree, or in its submodule at a path. User is
// the user's own copy of that repository.
func (s *switching) checkout(ctx context.Context, at, commit string, user gitrepo.Repo) error {
	r := s.top.Sub(at)
	gitDir, err := ownGitDir(r)
	if err != nil {
		return err
	}
	// No git is at work here, but one may have been killed with its test.
	if err := errors.Join(gitrepo.AbandonOperations(gitDir), filetree.RemoveAll(filepath.Join(gitDir, "index.lock"))); err != nil {
		return err
	}
	index, err := r.Index()
	wanted, treeErr := r.Tree(commit)
	if err := errors.Join(err, treeErr); err != nil {
		return err
	}
	modules := r.Submodules(commit, wanted)
	var present []gitrepo.Submodule
	if len(index.Submodules()) > 0 {
		present = r.Submodules("HEAD", index)
	}
	for _, old := range present {
		if !slices.Contains(modules, old) {
			if err := s.clear(path.Join(at, old.Path)); err != nil {
				return err
			}
		}
	}
	if s.ByHand {
		for _, name := range r.Obstacles(index, wanted, nil) {
			if err := s.saveOwn(s.top, path.Join(at, name)); err != nil {
				return err
			}
		}
	}
	for _, name := range r.StaleBytecode(index, wanted) {
		_ = os.Remove(r.Path(name))
	}
	// A leftover goes if either commit fails to ignore it.
	if err := errors.Join(s.clean(at), r.ForceCheckout(commit, ""), s.clean(at)); err != nil {
		return err
	}
	for name, e := range wanted {
		s.tracked[path.Join(at, name)] = e
	}
	for _, module := range modules {
		if err := s.checkoutSubmodule(ctx, at, module, wanted[module.Path].Hash, user); err != nil {
			return err
		}
	}
	return nil
}

// ownGitDir is GitDir for a worktree. It fails if git would change files elsewhere, such as the user's.
func ownGitDir(r gitrepo.Repo) (string, error) {
	output, err := r.Finish("rev-parse", "--absolute-git-dir", "--show-toplevel")
	if err != nil {
		return "", err
	}
	gitDir, top, _ := strings.Cut(output, "\n")
	meant, err := os.Stat(r.Dir)
	if taken, topErr := os.Stat(top); err != nil || topErr != nil || !os.SameFile(meant, taken) {
		return "", fmt.Errorf("in the worktree %s, git would work on %s; check core.worktree, or search with --in-place", r.Dir, top)
	}
	return gitDir, nil
}

// clear removes a submodule's folder.
func (s *switching) clear(at string) error {
	if f, found := filetree.Lookup(s.top.Dir, at); !found || f.Path != at {
		return nil
	}
	if s.ByHand {
		var err error
		if s.top.Sub(at).IsCheckout() {
			err = s.saveUntracked(s.top, at)
		} else {
			err = s.saveOwn(s.top, at)
		}
		if err != nil {
			return err
		}
	}
	return filetree.RemoveAll(s.top.Path(at))
}

var patternSyntax = lazy.Regexp(`[\\*?\[ ]`)

// clean removes what a test has left that is neither ignored nor carried.
func (s *switching) clean(at string) error {
	if s.ByHand {
		return nil
	}
	args := []string{"clean", "-ffdq"}
	// Arguments are limited. Smaller inputs are just copied again.
	for _, name := range s.Carrier.Largest(1000, at) {
		args = append(args, "--exclude=/"+patternSyntax().ReplaceAllString(name, `\$0`))
	}
	r := s.top.Sub(at)
	_, err := r.Finish(args...)
	if err != nil {
		filetree.MakeWritable(r.Dir)
		_, err = r.Finish(args...)
	}
	return err
}

func (w *Workspace) worktrees() (all []gitrepo.Repo) {
	entries, _ := os.ReadDir(w.Folder)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), gitrepo.WorktreePrefix) {
			all = append(all, gitrepo.Repo{Dir: filepath.Join(w.Folder, entry.Name())})
		}
	}
	return all
}

// Remove removes every worktree, once any work of a person's in it is saved.
func (w *Workspace) Remove() (err error) {
	w.Carrier.Recall()
	for _, r := range w.worktrees() {
		if _, gone := r.Finish("rev-parse", "--git-dir"); gone == nil {
			if saveErr := errors.Join(w.saveWork(r, true), w.returnStashes(r)); saveErr != nil {
				err = errors.Join(err, saveErr)
				continue
			}
		}
		err = errors.Join(err, w.removeWorktree(r.Dir))
	}
	w.sayMissingStashes()
	return err
}

func (w *Workspace) removeWorktree(dir string) error {
	err := filetree.RemoveAll(dir)
	// This fails only for a worktree that git never came to know.
	_, _ = w.Repo.Finish("worktree", "remove", "--force", "--force", dir)
	return err
}

// Reconnect points the worktrees at a repository that has moved from another place.
func (w *Workspace) Reconnect(before gitrepo.Repo) (err error) {
	for _, r := range w.worktrees() {
		_, _ = w.Repo.Finish("worktree", "repair", r.Dir) // it may fail for another of the user's worktrees
		err = errors.Join(err, reconnectSubmodules(r, before.Dir, w.Repo.Dir))
	}
	return err
}
