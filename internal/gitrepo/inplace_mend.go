package gitrepo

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
)

func (w *Workspace) pidFile() string { return filepath.Join(w.folder, "git.pid") }

// awaitGit waits for a checkout that outlived its search, and if that was killed
// too, removes the lock that it held.
func (w *Workspace) awaitGit(b *borrowed) error {
	text, err := os.ReadFile(w.pidFile())
	started, timeErr := changeTime(w.pidFile())
	if err != nil || timeErr != nil {
		return nil
	}
	pid, _ := strconv.Atoi(string(text))
	// Long afterwards, the number may be another program's.
	mayBeGit := func() bool { return time.Since(started) < time.Minute || exists(filepath.Join(b.gitDir, "index.lock")) }
	for deadline := time.Now().Add(time.Minute); pid > 0 && isRunning(pid) && mayBeGit(); {
		if time.Now().After(deadline) {
			return errors.New("git is still at work in the checkout, as process " + string(text))
		}
		time.Sleep(50 * time.Millisecond)
	}
	for _, name := range []string{"index.lock", "HEAD.lock"} {
		lock := filepath.Join(b.gitDir, name)
		// git takes the lock as it starts, so a later one is another's.
		if taken, err := changeTime(lock); err == nil && taken.Sub(started).Abs() < 5*time.Second && !findOpenFiles().has(lock) {
			if err := os.Remove(lock); err != nil {
				return err
			}
		}
	}
	return nil
}

// mend deals with a move that was cut short. It removes the files that the move
// wrote or was to remove, so that whatever still differs from HEAD is somebody's work.
func (w *Workspace) mend(b *borrowed) error {
	r := w.repoOf(b)
	if err := w.awaitGit(b); err != nil {
		return err
	}
	head, _ := r.head()
	if head != b.From && head != b.To {
		return nil // the user has tidied up
	}
	from, err := r.tree(head)
	to, toErr := r.tree(b.To)
	index, indexErr := r.index()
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
		if err := os.Remove(r.path(name)); err != nil && exists(r.path(name)) {
			return err
		}
		for dir := filepath.Dir(name); dir != "." && os.Remove(r.path(dir)) == nil; {
			dir = filepath.Dir(dir)
		}
	}
	staged := tree{}
	if b.Stash != "" {
		staged, _ = r.tree(b.Stash + "^2")
	}
	if !maps.Equal(index, from) && (maps.Equal(index, to) || maps.Equal(index, staged)) {
		_, err = r.finish("read-tree", "--reset", "--no-recurse-submodules", "HEAD")
	}
	return err
}

// writtenFrom returns the files that hold what a commit has where another differs, or the first blocks of it.
func (w *Workspace) writtenFrom(r Repo, from, to tree, commit string) (paths []string, err error) {
	index := filepath.Join(w.folder, "index")
	defer os.Remove(index)
	git := func(args ...string) (string, error) {
		return r.run(context.Background(), call{args: args, index: index, shielded: true, noHooks: true})
	}
	if _, err := git("read-tree", "--no-recurse-submodules", commit); err != nil {
		return nil, err
	}
	_, _ = git("update-index", "-q", "--refresh") // it fails if any file differs
	listing, err := git("diff-files", "--name-only", "-z")
	differing := fields(listing)
	slices.Sort(differing)
	for name, e := range to {
		f, found := reach(r.Dir, name)
		if from[name] == e || !found || f.Path != name || f.Mode.IsDir() {
			continue
		}
		if _, differs := slices.BinarySearch(differing, name); differs {
			if !f.Mode.IsRegular() || f.Size%4096 != 0 {
				continue
			}
			whole, _ := r.finish("cat-file", "blob", e.hash)
			if part, err := os.ReadFile(r.path(name)); err != nil || !strings.HasPrefix(whole, string(part)) {
				continue
			}
		}
		paths = append(paths, name)
	}
	return paths, err
}
