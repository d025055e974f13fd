package gitrepo

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sonde/sonde/internal/naming"
)

// A file that has to leave the user's checkout, or a worktree that a person works
// in, is never deleted. It is put in one of two folders inside the repository.
type shelf int

const (
	// leftovers is for what changed while a command ran, and lasts a week.
	leftovers shelf = iota
	// saved is for a person's work, and is theirs to delete.
	saved
)

// shelves holds the paths that have been put on each shelf, until the user is told.
type shelves [2][]string

func (w *Workspace) shelfFolder(s shelf) string {
	if s == leftovers {
		return markOf(w.gitDir, w.folder) + leftoversSuffix
	}
	return markOf(w.gitDir, w.folder) + "-saved"
}

const leftoversSuffix = "-leftovers"

// pruneLeftovers removes those of earlier searches whose week is over.
func (w *Workspace) pruneLeftovers() {
	parent := filepath.Dir(w.shelfFolder(leftovers))
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasSuffix(entry.Name(), leftoversSuffix) && time.Since(info.ModTime()) > 7*24*time.Hour {
			_ = removeAll(filepath.Join(parent, entry.Name())) // the next search tries again
		}
	}
}

// shelve moves a path below top to a shelf, in the folder prefix; with keep, it copies.
func (w *Workspace) shelve(s shelf, top, prefix, name string, keep bool) error {
	folder, shown := w.shelfFolder(s), filepath.ToSlash(filepath.Join(prefix, name))
	place := shown
	for n := 1; s == saved; n++ { // earlier work is not overwritten
		if _, taken := reach(folder, place); !taken {
			break
		}
		place = fmt.Sprintf("%d/%s", n, shown)
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	if err := makeWay(folder, place, func(old string) error { return removeAll(filepath.Join(folder, old)) }); err != nil {
		return err
	}
	w.shelves[s] = append(w.shelves[s], shown)
	source, target := filepath.Join(top, name), filepath.Join(folder, place)
	if !keep && os.Rename(source, target) == nil {
		return nil
	}
	if err := copyAll(top, name, target); err != nil || keep {
		return err
	}
	return removeAll(source)
}

func (w *Workspace) sayShelved() {
	if paths := w.shelves[leftovers]; paths != nil {
		_ = os.Chtimes(w.shelfFolder(leftovers), time.Time{}, time.Now()) // the week starts here
		w.say("undid what changed in your checkout while tests ran (%s); it is kept in %s for a week",
			someOf(paths), w.shelfFolder(leftovers))
	}
	if paths := w.shelves[saved]; paths != nil {
		w.say("saved %s in %s", someOf(paths), w.shelfFolder(saved))
	}
	w.shelves = shelves{}
}

func someOf(paths []string) string {
	const most = 3
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	var names []string
	for _, name := range paths[:min(most, len(paths))] {
		names = append(names, naming.Printable(name))
	}
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(paths)-most)
	}
	return strings.Join(names, ", ")
}

// saveCommits gives a branch to commits that only a detached HEAD leads to.
func (w *Workspace) saveCommits(r Repo, head string) error {
	refs, err := r.finish("for-each-ref", "--count=1", "--contains", head, "refs/heads", "refs/tags", "refs/remotes")
	if err != nil || refs != "" {
		return err
	}
	branch := "sonde-saved-" + head[:12]
	_, err = r.finish("branch", branch, head)
	if err == nil {
		w.say("the commits that you made in %s are on the branch %s", r.Dir, branch)
	}
	return err
}
