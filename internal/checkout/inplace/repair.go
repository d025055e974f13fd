package inplace

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

func (w *Workspace) pidFile() string { return filepath.Join(w.Folder, "git.pid") }

// awaitGit waits for a checkout that outlived its search, and if that was killed
// too, removes the lock that it held.
func (w *Workspace) awaitGit(b *borrowed) error {
	text, err := os.ReadFile(w.pidFile())
	started, timeErr := filetree.ChangeTime(w.pidFile())
	if err != nil || timeErr != nil {
		return nil
	}
	pid, _ := strconv.Atoi(string(text))
	// Long afterwards, the number may be another program's.
	mayBeGit := func() bool {
		return time.Since(started) < time.Minute || filetree.Exists(filepath.Join(b.gitDir, "index.lock"))
	}
	for deadline := time.Now().Add(time.Minute); pid > 0 && gitrepo.IsRunning(pid) && mayBeGit(); {
		if time.Now().After(deadline) {
			return errors.New("git is still at work in the checkout, as process " + string(text))
		}
		time.Sleep(50 * time.Millisecond)
	}
	for _, name := range []string{"index.lock", "HEAD.lock"} {
		lock := filepath.Join(b.gitDir, name)
		// git takes the lock as it starts, so a later one is another's.
		taken, err := filetree.ChangeTime(lock)
		if err == nil && taken.Sub(started).Abs() < 5*time.Second && !filetree.FindOpenFiles().Has(lock) {
			if err := os.Remove(lock); err != nil {
				return err
			}
		}
	}
	return nil
}

// repairMove deals with a move that was cut short. It removes the files that the move
// wrote or was to remove, so that whatever still differs from HEAD is somebody's work.
func (w *Workspace) repairMove(b *borrowed) error {
	r := w.repoOf(b)
	if err := w.awaitGit(b); err != nil {
		return err
	}
	head, _ := r.Head()
	if head != b.From && head != b.To {
		return nil // the user has tidied up
	}
	from, err := r.Tree(head)
	to, toErr := r.Tree(b.To)
	index, indexErr := r.Index()
	if err := errors.Join(err, toErr, indexErr); err != nil {
		return err
	}
	written, err := w.writtenFrom(r, from, to, b.To)
	if err != nil {
		return err
	}
	for _, f := range slices.Concat(b.inventory.Edited, b.inventory.Converted) {
		if w.isAsBefore(b, f) {
			written = append(written, f.Path)
		}
	}
	for _, name := range written {
		if err := os.Remove(r.Path(name)); err != nil && filetree.Exists(r.Path(name)) {
			return err
		}
		for dir := filepath.Dir(name); dir != "." && os.Remove(r.Path(dir)) == nil; {
			dir = filepath.Dir(dir)
		}
	}
	staged := gitrepo.Tree{}
	if b.Stash != "" {
		staged, _ = r.Tree(b.Stash + "^2")
	}
	if !maps.Equal(index, from) && (maps.Equal(index, to) || maps.Equal(index, staged)) {
		_, err = r.Finish("read-tree", "--reset", "--no-recurse-submodules", "HEAD")
	}
	return err
}

// writtenFrom returns the files that hold what a commit has where another differs, or the first blocks of it.
func (w *Workspace) writtenFrom(r gitrepo.Repo, from, to gitrepo.Tree, commit string) (paths []string, err error) {
	index := filepath.Join(w.Folder, "index")
	defer os.Remove(index)
	git := func(args ...string) (string, error) {
		return r.Run(context.Background(), gitrepo.Call{Args: args, Index: index, Shielded: true, NoHooks: true})
	}
	if _, err := git("read-tree", "--no-recurse-submodules", commit); err != nil {
		return nil, err
	}
	_, _ = git("update-index", "-q", "--refresh") // it fails if any file differs
	listing, err := git("diff-files", "--name-only", "-z")
	differing := gitrepo.Fields(listing)
	slices.Sort(differing)
	for name, e := range to {
		f, found := filetree.Lookup(r.Dir, name)
		if from[name] == e || !found || f.Path != name || f.Mode.IsDir() {
			continue
		}
		if _, differs := slices.BinarySearch(differing, name); differs {
			if !f.Mode.IsRegular() || f.Size%4096 != 0 {
				continue
			}
			whole, _ := r.Finish("cat-file", "blob", e.Hash)
			if part, err := os.ReadFile(r.Path(name)); err != nil || !strings.HasPrefix(whole, string(part)) {
				continue
			}
		}
		paths = append(paths, name)
	}
	return paths, err
}
