package inplace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// backupLimit is how many bytes of a checkout's untracked and ignored files are
// copied, so that what tests do to them can be undone.
const backupLimit = 256 << 20

// inventory lists what a checkout held that its HEAD does not.
type inventory struct {
	// Edited holds the tracked files that differed, and Deleted those that were gone.
	Edited  []filetree.File
	Deleted []string
	// Converted holds the tracked files that git does not store as they are, such as notebooks whose output a filter strips.
	Converted []filetree.File
	// Modes holds the tracked files and their folders, since git does not store their permissions.
	Modes []filetree.File
	// Own holds all that is untracked or ignored, parents first. Ignored holds the
	// ignored folders and built files, which tests may change until the end.
	Own     []filetree.File
	Ignored filetree.Set
	// Untouched holds what has no copy, and is left alone: repositories, and what is too large.
	Untouched filetree.Set

	own map[string]filetree.File
}

func (v *inventory) owns(name string) bool {
	if v.own == nil {
		v.own = make(map[string]filetree.File, len(v.Own))
		for _, f := range v.Own {
			v.own[f.Path] = f
		}
	}
	_, ok := v.own[name]
	return ok || v.Untouched.Covers(name)
}

// backupOf returns the folder of a checkout's inventory, index and copies.
func (w *Workspace) backupOf(b *borrowed) string {
	return filepath.Join(w.RepoFolder(), "backup", b.Backup)
}

func (w *Workspace) copyOf(b *borrowed, name string) string {
	return filepath.Join(w.backupOf(b), "files", name)
}

// backUp makes a checkout's inventory and copies. Untracked files need no copy
// when a person tests, since what they do to those is to stay.
func (w *Workspace) backUp(b *borrowed) error {
	r := w.repoOf(b)
	status, err := r.Status(true)
	index, indexErr := r.Index()
	tops, topsErr := r.List("ls-files", "--others", "--directory", "-z")
	if err := errors.Join(err, indexErr, topsErr, os.MkdirAll(w.backupOf(b), 0o700)); err != nil {
		return err
	}
	v := &inventory{Ignored: filetree.Set{}, Untouched: w.Spared(r), Modes: trackedFiles(r, index)}
	converted, err := convertedFiles(r, index, v.Modes)
	if err != nil {
		return err
	}
	for _, c := range status.Changed {
		if f, found := filetree.Lookup(r.Dir, c.Path); found && f.Path == c.Path && !f.Mode.IsDir() {
			v.Edited = append(v.Edited, f)
		} else {
			v.Deleted = append(v.Deleted, c.Path)
		}
	}
	for _, name := range status.Ignored {
		if f, _ := filetree.Describe(r.Dir, name); f.Mode.IsDir() || carry.IsOutput(r.Path(name), true) {
			v.Ignored[name] = true
		}
	}
	for _, name := range index.Submodules() {
		v.Untouched[name] = true
	}
	if large := v.addOwn(r, tops); large != nil && !w.ByHand {
		w.Say("too large to back up, so what tests do there stays: %s", filetree.SomeOf(large))
	}
	if large := v.addConverted(converted); large != nil {
		w.Say("too large to back up, so they may come back as git stores them: %s", filetree.SomeOf(large))
	}
	copied := slices.Concat(v.Edited, v.Converted)
	if !w.ByHand {
		copied = slices.Concat(copied, v.Own)
	}
	for _, f := range copied {
		if !f.Mode.IsRegular() || filetree.Exists(w.copyOf(b, f.Path)) { // it may be both edited and converted
			continue
		}
		err := filetree.CopyAll(r.Dir, f.Path, w.copyOf(b, f.Path))
		if errors.Is(err, fs.ErrPermission) && v.owns(f.Path) {
			v.Untouched[f.Path] = true
		} else if err != nil {
			return err
		}
	}
	b.inventory = v
	return errors.Join(filetree.CopyAll(b.gitDir, "index", filepath.Join(w.backupOf(b), "index")),
		filetree.WriteGob(filepath.Join(w.backupOf(b), "inventory"), v))
}

// group is a file or folder that is backed up whole or not at all.
type group struct {
	Path  string
	Files []filetree.File
	Size  int64
}

func withinBackupLimit(all []group) (kept, over []group) {
	return filetree.WithinLimit(all, func(g group) int64 { return g.Size }, backupLimit)
}

// addOwn lists the files below tops, the smallest first, and returns the tops beyond the limit.
func (v *inventory) addOwn(r gitrepo.Repo, tops []string) (large []string) {
	var groups []group
	for _, top := range tops {
		g := group{Path: strings.TrimSuffix(top, "/")}
		_ = filetree.Walk(r.Dir, g.Path, func(f filetree.File) error {
			if v.Untouched[f.Path] || f.IsSpecial() || f.Mode.IsDir() && r.Sub(f.Path).IsCheckout() {
				v.Untouched[f.Path] = true
				return fs.SkipDir
			}
			if g.Files, g.Size = append(g.Files, f), g.Size+f.Size; g.Size > backupLimit {
				return fs.SkipAll
			}
			return nil
		})
		groups = append(groups, g)
	}
	kept, over := withinBackupLimit(groups)
	for _, g := range kept {
		v.Own = append(v.Own, g.Files...)
	}
	for _, g := range over {
		v.Untouched[g.Path], large = true, append(large, g.Path)
	}
	return large
}

// trackedFiles returns those on disk and their folders, but no links.
func trackedFiles(r gitrepo.Repo, index gitrepo.Tree) (files []filetree.File) {
	seen := filetree.Set{}
	for name := range index {
		for step := range filetree.Prefixes(name) {
			if seen[step] {
				continue
			}
			seen[step] = true
			if f, err := filetree.Describe(r.Dir, step); err == nil && !f.IsLink() {
				files = append(files, f)
			}
		}
	}
	return files
}

// isAsBefore reports whether a path holds what the backup has.
func (w *Workspace) isAsBefore(b *borrowed, f filetree.File) bool {
	r := w.repoOf(b)
	now, found := filetree.Lookup(r.Dir, f.Path)
	return found && now.Path == f.Path && now.Mode == f.Mode && now.Link == f.Link && now.Size == f.Size &&
		(now.Equal(f) || filetree.SameContent(r.Path(f.Path), w.copyOf(b, f.Path)))
}

// moveAside moves a file out of the user's checkout, as the test's or as a person's.
func (w *Workspace) moveAside(b *borrowed, name string) error {
	r, kind := w.repoOf(b), workspace.Saved
	if w.byTest(r.Path(name)) {
		kind = workspace.Leftovers
	}
	return w.SetAside(kind, r.Dir, b.Path, name, false)
}

// saveCopy keeps the backup of a file that is not put back.
func (w *Workspace) saveCopy(b *borrowed, f filetree.File) error {
	return w.SetAside(workspace.Saved, w.copyOf(b, "."), path.Join("before-the-search", b.Path), f.Path, true)
}

// saveCopies is for a checkout that is not given back whole. The backup is about
// to go, and may hold the last copy of some files. Only a build's can be made again.
func (w *Workspace) saveCopies(b *borrowed) error {
	r, v := w.repoOf(b), b.inventory
	isBuilt := func(name string) bool {
		for step := range filetree.Prefixes(name) {
			if v.Ignored[step] && carry.IsOutput(w.copyOf(b, step), true) {
				return true
			}
		}
		return false
	}
	for _, f := range slices.Concat(v.Own, v.Converted) {
		backup := w.copyOf(b, f.Path)
		if f.Mode.IsRegular() && filetree.Exists(backup) && !isBuilt(f.Path) && !filetree.SameContent(r.Path(f.Path), backup) {
			if err := w.saveCopy(b, f); err != nil {
				return err
			}
		}
	}
	return nil
}

// putBack writes a file from the backup. It appears whole or not at all.
func (w *Workspace) putBack(b *borrowed, f filetree.File, remove func(name string) error) error {
	r, draft := w.repoOf(b), filepath.Join(w.backupOf(b), "draft")
	w.Step()
	if err := errors.Join(filetree.ClearPath(r.Dir, f.Path, remove), filetree.RemoveAll(draft)); err != nil {
		return err
	}
	if f.CopyTo(draft, w.copyOf(b, f.Path)) == nil && os.Rename(draft, r.Path(f.Path)) == nil {
		return nil
	}
	return f.CopyTo(r.Path(f.Path), w.copyOf(b, f.Path)) // the repository may be on another disk
}

// putBackEdits turns a clean checkout of the user's HEAD into what they had.
func (w *Workspace) putBackEdits(b *borrowed) error {
	r, v := w.repoOf(b), b.inventory
	clean, err := r.Index()
	if err != nil {
		return err
	}
	remove := func(name string) error {
		if _, tracked := clean[name]; tracked {
			return os.Remove(r.Path(name))
		}
		return w.moveAside(b, name)
	}
	for _, name := range v.Deleted {
		if _, tracked := clean[name]; tracked && os.Remove(r.Path(name)) == nil {
			for dir := path.Dir(name); dir != "." && os.Remove(r.Path(dir)) == nil; {
				dir = path.Dir(dir)
			}
		}
	}
	for _, f := range slices.Concat(v.Edited, v.Converted) {
		if w.isAsBefore(b, f) {
			continue
		}
		f.Modified = time.Now() // it is newer than what tests have built
		if err := w.putBack(b, f, remove); err != nil {
			return err
		}
	}
	for _, f := range v.Modes {
		now, found := filetree.Lookup(r.Dir, f.Path)
		if found && now.Path == f.Path && now.Mode.Type() == f.Mode.Type() && now.Mode != f.Mode {
			err = errors.Join(err, os.Chmod(r.Path(f.Path), f.Mode))
		}
	}
	w.Step()
	draft := filepath.Join(b.gitDir, "index.sonde")
	if err := errors.Join(err, filetree.RemoveAll(draft), filetree.CopyAll(w.backupOf(b), "index", draft)); err != nil {
		return err
	}
	if err := os.Rename(draft, filepath.Join(b.gitDir, "index")); err != nil {
		return err
	}
	_, _ = r.Finish("update-index", "-q", "--refresh") // it fails if there are edits
	return nil
}

// undoUntracked takes away the files that tests added, and brings back the
// user's own that they changed. What builds make waits for the end of the search.
func (w *Workspace) undoUntracked(b *borrowed, atEnd bool) error {
	r, v := w.repoOf(b), b.inventory
	open := sync.OnceValue(filetree.FindOpenFiles)
	leftAlone := func(name string) bool {
		_, isScript := w.record.Scripts[path.Join(b.Path, name)]
		return v.Untouched.Covers(name) || !atEnd && v.Ignored.Covers(name) || isScript && v.owns(name) && filetree.Exists(r.Path(name))
	}
	if !w.ByHand {
		if err := w.removeAdded(b, atEnd, func(name string) bool { return leftAlone(name) || open().Has(r.Path(name)) }); err != nil {
			return err
		}
	}
	for i, f := range v.Own {
		if leftAlone(f.Path) {
			continue
		}
		now, err := filetree.Describe(r.Dir, f.Path)
		isEmptyFolder := f.Mode.IsDir() && (i+1 == len(v.Own) || path.Dir(v.Own[i+1].Path) != f.Path)
		switch found := err == nil; {
		case found && now.Equal(f):
			continue
		case w.ByHand:
			if _, blocked := filetree.Lookup(r.Dir, f.Path); blocked || !isEmptyFolder { // git removes an empty folder that it has used
				continue
			}
		case found && now.Mode.IsDir() && f.Mode.IsDir():
			_ = os.Chmod(r.Path(f.Path), f.Mode)
			continue
		case found && (w.isAsBefore(b, f) || open().Has(r.Path(f.Path))):
			continue
		case found && !w.byTest(r.Path(f.Path)):
			if !atEnd || !f.Mode.IsRegular() {
				continue
			}
			// Either the user or the last test changed it, so both versions are kept.
			if err := w.saveCopy(b, f); err != nil {
				return err
			}
			continue
		}
		if err := w.putBack(b, f, func(name string) error { return w.moveAside(b, name) }); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) removeAdded(b *borrowed, ignoredToo bool, leftAlone func(name string) bool) error {
	r, v := w.repoOf(b), b.inventory
	args := []string{"ls-files", "--others", "-z"}
	if !ignoredToo {
		args = append(args, "--exclude-standard")
	}
	tops, err := r.List(append(args, "--directory")...)
	if err != nil || len(tops) == 0 {
		return err
	}
	var folders, unsure []string
	for _, top := range tops {
		_ = filetree.Walk(r.Dir, strings.TrimSuffix(top, "/"), func(f filetree.File) error {
			switch {
			case v.Untouched[f.Path] || !ignoredToo && v.Ignored[f.Path]:
				return fs.SkipDir
			case f.Mode.IsDir() && !v.owns(f.Path) && w.byTest(r.Path(f.Path)):
				folders = append(folders, f.Path)
			}
			return nil
		})
	}
	names, err := r.List(args...)
	for _, name := range names {
		// A repository is listed as one name.
		err = errors.Join(err, filetree.Walk(r.Dir, strings.TrimSuffix(name, "/"), func(f filetree.File) error {
			switch {
			case v.Untouched.Covers(f.Path):
				return fs.SkipDir
			case f.Mode.IsDir() || v.owns(f.Path) || leftAlone(f.Path):
				return nil
			case !w.byTest(r.Path(f.Path)):
				unsure = append(unsure, path.Join(b.Path, f.Path))
				return nil
			}
			return w.moveAside(b, f.Path)
		}))
	}
	here := currentFolder(r)
	for _, folder := range slices.Backward(folders) {
		if folder != here {
			_ = os.Remove(r.Path(folder)) // if it is empty
		}
	}
	if unsure != nil && ignoredToo {
		w.Say("left in place, since you may have made them after the search stopped: %s", filetree.SomeOf(unsure))
	}
	return err
}
