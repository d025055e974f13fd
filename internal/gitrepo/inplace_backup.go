package gitrepo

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
)

// backupLimit is how many bytes of a checkout's untracked and ignored files are
// copied, so that what tests do to them can be undone.
const backupLimit = 256 << 20

// inventory lists what a checkout held that its HEAD does not.
type inventory struct {
	// Edited holds the tracked files that differed, and Deleted those that were gone.
	Edited  []file
	Deleted []string
	// Converted holds the tracked files that git does not store as they are, such as notebooks whose output a filter strips.
	Converted []file
	// Modes holds the tracked files and their folders, since git does not store their permissions.
	Modes []file
	// Own holds all that is untracked or ignored, parents first. Ignored holds the
	// ignored folders and built files, which tests may change until the end.
	Own     []file
	Ignored pathSet
	// Untouched holds what has no copy, and is left alone: repositories, and what is too large.
	Untouched pathSet

	own map[string]file
}

func (v *inventory) owns(name string) bool {
	if v.own == nil {
		v.own = make(map[string]file, len(v.Own))
		for _, f := range v.Own {
			v.own[f.Path] = f
		}
	}
	_, ok := v.own[name]
	return ok || v.Untouched.covers(name)
}

// backupOf returns the folder of a checkout's inventory, index and copies.
func (w *Workspace) backupOf(b *borrowed) string {
	return filepath.Join(markOf(w.gitDir, w.folder), "backup", b.Backup)
}

func (w *Workspace) copyOf(b *borrowed, name string) string {
	return filepath.Join(w.backupOf(b), "files", name)
}

// backUp makes a checkout's inventory and copies. Untracked files need no copy
// when a person tests, since what they do to those is to stay.
func (w *Workspace) backUp(b *borrowed) error {
	r := w.repoOf(b)
	status, err := r.status(true)
	index, indexErr := r.index()
	tops, topsErr := r.list("ls-files", "--others", "--directory", "-z")
	if err := errors.Join(err, indexErr, topsErr, os.MkdirAll(w.backupOf(b), 0o700)); err != nil {
		return err
	}
	v := &inventory{Ignored: pathSet{}, Untouched: w.spared(r), Modes: trackedFiles(r, index)}
	converted, err := r.converted(index, v.Modes)
	if err != nil {
		return err
	}
	for _, c := range status.changed {
		if f, found := reach(r.Dir, c.path); found && f.Path == c.path && !f.Mode.IsDir() {
			v.Edited = append(v.Edited, f)
		} else {
			v.Deleted = append(v.Deleted, c.path)
		}
	}
	for _, name := range status.ignored {
		if f, _ := describeFile(r.Dir, name); f.Mode.IsDir() || isOutput(r.path(name), true) {
			v.Ignored[name] = true
		}
	}
	for _, name := range index.submodules() {
		v.Untouched[name] = true
	}
	if large := v.addOwn(r, tops); large != nil && !w.ledger.ByHand {
		w.say("too large to back up, so what tests do there stays: %s", someOf(large))
	}
	if large := v.addConverted(converted); large != nil {
		w.say("too large to back up, so they may come back as git stores them: %s", someOf(large))
	}
	copied := slices.Concat(v.Edited, v.Converted)
	if !w.ledger.ByHand {
		copied = slices.Concat(copied, v.Own)
	}
	for _, f := range copied {
		if !f.Mode.IsRegular() || exists(w.copyOf(b, f.Path)) { // it may be both edited and converted
			continue
		}
		err := copyAll(r.Dir, f.Path, w.copyOf(b, f.Path))
		if errors.Is(err, fs.ErrPermission) && v.owns(f.Path) {
			v.Untouched[f.Path] = true
		} else if err != nil {
			return err
		}
	}
	b.inventory = v
	return errors.Join(copyAll(b.gitDir, "index", filepath.Join(w.backupOf(b), "index")),
		writeGob(filepath.Join(w.backupOf(b), "inventory"), v))
}

// addOwn lists the files below tops, the smallest first, and returns the tops beyond the limit.
func (v *inventory) addOwn(r Repo, tops []string) (large []string) {
	var groups []input
	for _, top := range tops {
		group := input{Path: strings.TrimSuffix(top, "/")}
		_ = walk(r.Dir, group.Path, func(f file) error {
			if v.Untouched[f.Path] || f.isSpecial() || f.Mode.IsDir() && (Repo{r.path(f.Path)}).isCheckout() {
				v.Untouched[f.Path] = true
				return fs.SkipDir
			}
			if group.add(f); group.Size > backupLimit {
				return fs.SkipAll
			}
			return nil
		})
		groups = append(groups, group)
	}
	kept, over := withinLimit(groups, backupLimit)
	for _, group := range kept {
		v.Own = append(v.Own, group.Files...)
	}
	for _, group := range over {
		v.Untouched[group.Path], large = true, append(large, group.Path)
	}
	return large
}

// trackedFiles returns those on disk and their folders, but no links.
func trackedFiles(r Repo, index tree) (files []file) {
	seen := pathSet{}
	for name := range index {
		for step := range lineage(name) {
			if seen[step] {
				continue
			}
			seen[step] = true
			if f, err := describeFile(r.Dir, step); err == nil && !f.isLink() {
				files = append(files, f)
			}
		}
	}
	return files
}

// isAsBefore reports whether a path holds what the backup has.
func (w *Workspace) isAsBefore(b *borrowed, f file) bool {
	r := w.repoOf(b)
	now, found := reach(r.Dir, f.Path)
	return found && now.Path == f.Path && now.Mode == f.Mode && now.Link == f.Link && now.Size == f.Size &&
		(now.equal(f) || sameContent(r.path(f.Path), w.copyOf(b, f.Path)))
}

// evict moves a file out of the user's checkout, to the shelf of whoever made it.
func (w *Workspace) evict(b *borrowed, name string) error {
	r, s := w.repoOf(b), saved
	if w.byTest(r.path(name)) {
		s = leftovers
	}
	return w.shelve(s, r.Dir, b.Path, name, false)
}

// saveCopy keeps the backup of a file that is not put back.
func (w *Workspace) saveCopy(b *borrowed, f file) error {
	return w.shelve(saved, w.copyOf(b, "."), path.Join("before-the-search", b.Path), f.Path, true)
}

// saveCopies is for a checkout that is not given back whole. The backup is about
// to go, and may hold the last copy of some files. Only a build's can be made again.
func (w *Workspace) saveCopies(b *borrowed) error {
	r, v := w.repoOf(b), b.inventory
	isBuilt := func(name string) bool {
		for step := range lineage(name) {
			if v.Ignored[step] && isOutput(w.copyOf(b, step), true) {
				return true
			}
		}
		return false
	}
	for _, f := range slices.Concat(v.Own, v.Converted) {
		if f.Mode.IsRegular() && exists(w.copyOf(b, f.Path)) && !isBuilt(f.Path) && !sameContent(r.path(f.Path), w.copyOf(b, f.Path)) {
			if err := w.saveCopy(b, f); err != nil {
				return err
			}
		}
	}
	return nil
}

// putBack writes a file from the backup. It appears whole or not at all.
func (w *Workspace) putBack(b *borrowed, f file, remove func(name string) error) error {
	r, draft := w.repoOf(b), filepath.Join(w.backupOf(b), "draft")
	w.step()
	if err := errors.Join(makeWay(r.Dir, f.Path, remove), removeAll(draft)); err != nil {
		return err
	}
	if f.copyTo(draft, w.copyOf(b, f.Path)) == nil && os.Rename(draft, r.path(f.Path)) == nil {
		return nil
	}
	return f.copyTo(r.path(f.Path), w.copyOf(b, f.Path)) // the repository may be on another disk
}

// putBackEdits turns a clean checkout of the user's HEAD into what they had.
func (w *Workspace) putBackEdits(b *borrowed) error {
	r, v := w.repoOf(b), b.inventory
	clean, err := r.index()
	if err != nil {
		return err
	}
	remove := func(name string) error {
		if _, tracked := clean[name]; tracked {
			return os.Remove(r.path(name))
		}
		return w.evict(b, name)
	}
	for _, name := range v.Deleted {
		if _, tracked := clean[name]; tracked && os.Remove(r.path(name)) == nil {
			for dir := path.Dir(name); dir != "." && os.Remove(r.path(dir)) == nil; {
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
		if now, found := reach(r.Dir, f.Path); found && now.Path == f.Path && now.Mode.Type() == f.Mode.Type() && now.Mode != f.Mode {
			err = errors.Join(err, os.Chmod(r.path(f.Path), f.Mode))
		}
	}
	w.step()
	draft := filepath.Join(b.gitDir, "index.sonde")
	if err := errors.Join(err, removeAll(draft), copyAll(w.backupOf(b), "index", draft)); err != nil {
		return err
	}
	if err := os.Rename(draft, filepath.Join(b.gitDir, "index")); err != nil {
		return err
	}
	_, _ = r.finish("update-index", "-q", "--refresh") // it fails if there are edits
	return nil
}

// undoUntracked takes away the files that tests added, and brings back the
// user's own that they changed. What builds make waits for the end of the search.
func (w *Workspace) undoUntracked(b *borrowed, atEnd bool) error {
	r, v := w.repoOf(b), b.inventory
	open := sync.OnceValue(findOpenFiles)
	leftAlone := func(name string) bool {
		_, isScript := w.ledger.Scripts[path.Join(b.Path, name)]
		return v.Untouched.covers(name) || !atEnd && v.Ignored.covers(name) || isScript && v.owns(name) && exists(r.path(name))
	}
	if !w.ledger.ByHand {
		if err := w.removeAdded(b, atEnd, func(name string) bool { return leftAlone(name) || open().has(r.path(name)) }); err != nil {
			return err
		}
	}
	for i, f := range v.Own {
		if leftAlone(f.Path) {
			continue
		}
		now, err := describeFile(r.Dir, f.Path)
		isEmptyFolder := f.Mode.IsDir() && (i+1 == len(v.Own) || path.Dir(v.Own[i+1].Path) != f.Path)
		switch found := err == nil; {
		case found && now.equal(f):
			continue
		case w.ledger.ByHand:
			if _, blocked := reach(r.Dir, f.Path); blocked || !isEmptyFolder { // git removes an empty folder that it has used
				continue
			}
		case found && now.Mode.IsDir() && f.Mode.IsDir():
			_ = os.Chmod(r.path(f.Path), f.Mode)
			continue
		case found && (w.isAsBefore(b, f) || open().has(r.path(f.Path))):
			continue
		case found && !w.byTest(r.path(f.Path)):
			if !atEnd || !f.Mode.IsRegular() {
				continue
			}
			// Either the user or the last test changed it, so both versions are kept.
			if err := w.saveCopy(b, f); err != nil {
				return err
			}
			continue
		}
		if err := w.putBack(b, f, func(name string) error { return w.evict(b, name) }); err != nil {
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
	tops, err := r.list(append(args, "--directory")...)
	if err != nil || len(tops) == 0 {
		return err
	}
	var folders, unsure []string
	for _, top := range tops {
		_ = walk(r.Dir, strings.TrimSuffix(top, "/"), func(f file) error {
			switch {
			case v.Untouched[f.Path] || !ignoredToo && v.Ignored[f.Path]:
				return fs.SkipDir
			case f.Mode.IsDir() && !v.owns(f.Path) && w.byTest(r.path(f.Path)):
				folders = append(folders, f.Path)
			}
			return nil
		})
	}
	names, err := r.list(args...)
	for _, name := range names {
		err = errors.Join(err, walk(r.Dir, strings.TrimSuffix(name, "/"), func(f file) error { // a repository is listed as one
			switch {
			case v.Untouched.covers(f.Path):
				return fs.SkipDir
			case f.Mode.IsDir() || v.owns(f.Path) || leftAlone(f.Path):
				return nil
			case !w.byTest(r.path(f.Path)):
				unsure = append(unsure, path.Join(b.Path, f.Path))
				return nil
			}
			return w.evict(b, f.Path)
		}))
	}
	here := r.currentFolder()
	for _, folder := range slices.Backward(folders) {
		if folder != here {
			_ = os.Remove(r.path(folder)) // if it is empty
		}
	}
	if unsure != nil && ignoredToo {
		w.say("left in place, since you may have made them after the search stopped: %s", someOf(unsure))
	}
	return err
}
