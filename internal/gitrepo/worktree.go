package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Beside a worktree, one file exists while it is being changed, and another holds its commit.
const (
	unreadySuffix = ".unready"
	commitSuffix  = ".commit"
)

// switching is one checkout of a commit in a worktree and its submodules.
type switching struct {
	*Workspace
	top Repo
	// tracked gathers the files of the commit and of its submodules.
	tracked tree
}

func (w *Workspace) checkoutInWorktree(ctx context.Context, r Repo, commit string) error {
	from := strings.Repeat("0", len(commit))
	used := r.isCheckout()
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
	err := errors.Join(os.WriteFile(r.Dir+unreadySuffix, nil, 0o600), os.WriteFile(r.Dir+commitSuffix, []byte(commit), 0o600))
	if err != nil {
		return err
	}
	s := &switching{w, r, tree{}}
	if err := s.checkout(ctx, "", commit, w.ledger.Repo); err != nil {
		return err
	}
	if err := w.supply(r, s.tracked, used); err != nil {
		return err
	}
	w.runHook(r, from, commit)
	return os.Remove(r.Dir + unreadySuffix)
}

func (w *Workspace) addWorktree(r Repo, commit string) error {
	w.adding.Lock()
	defer w.adding.Unlock()
	if err := errors.Join(w.noteStashes(), w.mark(), w.removeWorktree(r.Dir)); err != nil {
		return err
	}
	_, err := w.ledger.Repo.finish("worktree", "add", "--quiet", "--detach", "--no-checkout", r.Dir, commit)
	return err
}

// checkout puts a commit in the worktree, or in its submodule at a path. User is
// the user's own copy of that repository.
func (s *switching) checkout(ctx context.Context, at, commit string, user Repo) error {
	r := Repo{s.top.path(at)}
	gitDir, err := r.ownGitDir()
	if err != nil {
		return err
	}
	// No git is at work here, but one may have been killed with its test.
	if err := errors.Join(abandonOperations(gitDir), removeAll(filepath.Join(gitDir, "index.lock"))); err != nil {
		return err
	}
	index, err := r.index()
	wanted, treeErr := r.tree(commit)
	if err := errors.Join(err, treeErr); err != nil {
		return err
	}
	modules := r.submodules(commit, wanted)
	var present []submodule
	if len(index.submodules()) > 0 {
		present = r.submodules("HEAD", index)
	}
	for _, old := range present {
		if !slices.Contains(modules, old) {
			if err := s.clear(path.Join(at, old.path)); err != nil {
				return err
			}
		}
	}
	if s.ledger.ByHand {
		for _, name := range r.obstacles(index, wanted, nil) {
			if err := s.saveOwn(s.top, path.Join(at, name)); err != nil {
				return err
			}
		}
	}
	for _, name := range r.staleBytecode(index, wanted) {
		_ = os.Remove(r.path(name))
	}
	// A leftover goes if either commit fails to ignore it.
	if err := errors.Join(s.clean(at), r.forceCheckout(commit, ""), s.clean(at)); err != nil {
		return err
	}
	for name, e := range wanted {
		s.tracked[path.Join(at, name)] = e
	}
	for _, module := range modules {
		if err := s.checkoutSubmodule(ctx, at, module, wanted[module.path].hash, user); err != nil {
			return err
		}
	}
	return nil
}

// ownGitDir is gitDir for a worktree. It fails if git would change files elsewhere, such as the user's.
func (r Repo) ownGitDir() (string, error) {
	output, err := r.finish("rev-parse", "--absolute-git-dir", "--show-toplevel")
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
	if f, found := reach(s.top.Dir, at); !found || f.Path != at {
		return nil
	}
	if s.ledger.ByHand {
		var err error
		if (Repo{s.top.path(at)}).isCheckout() {
			err = s.saveUntracked(s.top, at)
		} else {
			err = s.saveOwn(s.top, at)
		}
		if err != nil {
			return err
		}
	}
	return removeAll(s.top.path(at))
}

var patternSyntax = regexp.MustCompile(`[\\*?\[ ]`)

// clean removes what a test has left that is neither ignored nor carried.
func (s *switching) clean(at string) error {
	if s.ledger.ByHand {
		return nil
	}
	args := []string{"clean", "-ffdq"}
	// Arguments are limited. The largest inputs come last, and the others are just copied again.
	for _, in := range s.inputs.All[max(0, len(s.inputs.All)-1000):] {
		if in.Module == at {
			args = append(args, "--exclude=/"+patternSyntax.ReplaceAllString(strings.TrimPrefix(in.Path, at+"/"), `\$0`))
		}
	}
	r := Repo{s.top.path(at)}
	_, err := r.finish(args...)
	if err != nil {
		makeWritable(r.Dir)
		_, err = r.finish(args...)
	}
	return err
}

func (w *Workspace) worktrees() (all []Repo) {
	entries, _ := os.ReadDir(w.folder)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), slotPrefix) {
			all = append(all, Repo{filepath.Join(w.folder, entry.Name())})
		}
	}
	return all
}

func (w *Workspace) removeWorktrees() (err error) {
	if w.inputs.All == nil {
		w.inputs, _ = readGob[inputs](filepath.Join(w.folder, inputsName)) // without it, copies are saved as work
	}
	for _, r := range w.worktrees() {
		if _, gone := r.finish("rev-parse", "--git-dir"); gone == nil {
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
	err := removeAll(dir)
	// This fails only for a worktree that git never came to know.
	_, _ = w.ledger.Repo.finish("worktree", "remove", "--force", "--force", dir)
	return err
}

// reconnect points the worktrees at a repository that has moved from another place.
func (w *Workspace) reconnect(before Repo) (err error) {
	for _, r := range w.worktrees() {
		_, _ = w.ledger.Repo.finish("worktree", "repair", r.Dir) // it may fail for another of the user's worktrees
		err = errors.Join(err, reconnectSubmodules(r, before.Dir, w.ledger.Repo.Dir))
	}
	return err
}
