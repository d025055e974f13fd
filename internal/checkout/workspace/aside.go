package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Kind says whose a file is. One that has to leave the user's checkout, or a worktree
// that a person works in, is never deleted: each kind has a folder inside the repository.
type Kind int

// The kinds.
const (
	// Leftovers is for what changed while a command ran, and lasts a week.
	Leftovers Kind = iota
	// Saved is for a person's work, and is theirs to delete.
	Saved
)

// AsideFolder returns where files of a kind are set aside.
func (w *Base) AsideFolder(kind Kind) string {
	if kind == Leftovers {
		return w.RepoFolder() + leftoversSuffix
	}
	return w.RepoFolder() + "-saved"
}

const leftoversSuffix = "-leftovers"

// PruneLeftovers removes those of earlier searches whose week is over.
func (w *Base) PruneLeftovers() {
	parent := filepath.Dir(w.AsideFolder(Leftovers))
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasSuffix(entry.Name(), leftoversSuffix) && time.Since(info.ModTime()) > 7*24*time.Hour {
			_ = filetree.RemoveAll(filepath.Join(parent, entry.Name())) // the next search tries again
		}
	}
}

// SetAside moves a path below top to the folder of its kind, under prefix; with keep, it copies.
func (w *Base) SetAside(kind Kind, top, prefix, name string, keep bool) error {
	folder, shown := w.AsideFolder(kind), filepath.ToSlash(filepath.Join(prefix, name))
	place := shown
	for n := 1; kind == Saved; n++ { // earlier work is not overwritten
		if _, taken := filetree.Lookup(folder, place); !taken {
			break
		}
		place = fmt.Sprintf("%d/%s", n, shown)
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	remove := func(old string) error { return filetree.RemoveAll(filepath.Join(folder, old)) }
	if err := filetree.ClearPath(folder, place, remove); err != nil {
		return err
	}
	w.aside[kind] = append(w.aside[kind], shown)
	source, target := filepath.Join(top, name), filepath.Join(folder, place)
	if !keep && os.Rename(source, target) == nil {
		return nil
	}
	if err := filetree.CopyAll(top, name, target); err != nil || keep {
		return err
	}
	return filetree.RemoveAll(source)
}

// SaySetAside tells the user what has been set aside since it was last called.
func (w *Base) SaySetAside() {
	if paths := w.aside[Leftovers]; paths != nil {
		_ = os.Chtimes(w.AsideFolder(Leftovers), time.Time{}, time.Now()) // the week starts here
		w.Say("undid what changed in your checkout while tests ran (%s); it is kept in %s for a week",
			filetree.SomeOf(paths), w.AsideFolder(Leftovers))
	}
	if paths := w.aside[Saved]; paths != nil {
		w.Say("saved %s in %s", filetree.SomeOf(paths), w.AsideFolder(Saved))
	}
	clear(w.aside[:])
}

// SaveCommits gives a branch to commits that only a detached HEAD leads to.
func (w *Base) SaveCommits(r gitrepo.Repo, head string) error {
	refs, err := r.Finish("for-each-ref", "--count=1", "--contains", head, "refs/heads", "refs/tags", "refs/remotes")
	if err != nil || refs != "" {
		return err
	}
	branch := "sonde-saved-" + head[:12]
	_, err = r.Finish("branch", branch, head)
	if err == nil {
		w.Say("the commits that you made in %s are on the branch %s", r.Dir, branch)
	}
	return err
}
