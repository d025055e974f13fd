package gitrepo

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// sourceOf returns the folder that an input is copied from.
func (w *Workspace) sourceOf(in input) string {
	if in.Ignored {
		return w.ledger.Repo.Dir
	}
	return filepath.Join(w.folder, "originals")
}

// holdStill copies the inputs that the user is likely to edit or commit while the
// search runs, so that every test gets the same ones.
func (w *Workspace) holdStill() error {
	for _, in := range w.inputs.All {
		for _, f := range in.Files {
			if target := filepath.Join(w.sourceOf(in), f.Path); !in.Ignored && f.Mode.IsRegular() && !exists(target) {
				if err := copyAll(w.ledger.Repo.Dir, f.Path, target); err != nil {
					return fmt.Errorf("cannot carry %s: %w", in.Path, err)
				}
			}
		}
	}
	return nil
}

// isCopy reports whether what a worktree has is an unchanged copy of f.
func (w *Workspace) isCopy(r Repo, in input, now, f file) bool {
	if in.Repointed[f.Path] {
		f.Size = now.Size
	}
	if now.equal(f) || now.Mode.IsDir() && f.Mode.IsDir() {
		return true
	}
	if !f.Mode.IsRegular() || now.Mode != f.Mode || now.Size != f.Size || in.Output {
		return false
	}
	// One that has been restored has a later time.
	if !in.Repointed[f.Path] {
		return sameContent(r.path(f.Path), filepath.Join(w.sourceOf(in), f.Path))
	}
	wanted, err := w.repointed(r, in, f)
	return err == nil && digestAt(r.Dir, f.Path) == digest("", wanted)
}

// supply gives a worktree the inputs that it lacks. Tracked holds the files of its
// commit and submodules, and used says that tests have run there.
func (w *Workspace) supply(r Repo, tracked tree, used bool) error {
	folders := pathSet{}
	for name := range tracked {
		for step := range lineage(name) {
			folders[step] = folders[step] || step != name || tracked[name].isSubmodule()
		}
	}
	isCommits := func(f file) bool {
		for step := range lineage(f.Path) {
			if isFolder, known := folders[step]; !known || !isFolder {
				return known
			}
		}
		return true
	}
	for _, in := range w.inputs.All {
		if in.Module != "" && !tracked[in.Module].isSubmodule() {
			continue
		}
		files := in.Files
		if !in.Named {
			files = slices.DeleteFunc(slices.Clone(files), isCommits)
		}
		if err := w.supplyInput(r, in, files, folders, used); err != nil {
			return fmt.Errorf("cannot carry %s into a worktree (see --no-carry): %w", in.Path, err)
		}
	}
	return nil
}

// supplyInput restores an input that a test has changed. What a test has only
// added to an ignored one stays, since that is where tools keep their caches.
func (w *Workspace) supplyInput(r Repo, in input, files []file, tracked pathSet, used bool) error {
	var wanted []file
	lacking := pathSet{} // what seems to be in such a folder lies behind a link in its place
	for _, f := range files {
		now, err := describeFile(r.Dir, f.Path)
		_, isTracked := tracked[f.Path]
		if err != nil || lacking[path.Dir(f.Path)] || (!w.ledger.ByHand && !in.Output || isTracked) && !w.isCopy(r, in, now, f) {
			wanted, lacking[f.Path] = append(wanted, f), true
		}
	}
	if !w.ledger.ByHand && !in.Output && (wanted != nil || !in.Ignored) {
		if err := w.removeExtras(r, in, tracked); err != nil {
			return err
		}
	}
	fresh := pathSet{} // folders that were just made, and have nothing in the way
	for _, f := range wanted {
		if !fresh[path.Dir(f.Path)] {
			err := makeWay(r.Dir, f.Path, func(name string) error {
				if now, _ := describeFile(r.Dir, name); w.ledger.ByHand && name != f.Path && !now.Mode.IsDir() && !in.Named {
					return fs.ErrExist
				}
				return removeAll(r.path(name))
			})
			if errors.Is(err, fs.ErrExist) { // a person has put their own in its place
				continue
			} else if err != nil {
				return err
			}
		}
		fresh[f.Path] = f.Mode.IsDir()
		if used && !in.Output {
			f.Modified = time.Now() // what was built from another version of it is out of date
		}
		if err := w.copyInput(r, in, f); err != nil && !errors.Is(err, fs.ErrNotExist) { // the user may have removed it since
			return err
		}
	}
	return nil
}

func (w *Workspace) copyInput(r Repo, in input, f file) error {
	if !in.Repointed[f.Path] {
		return f.copyTo(r.path(f.Path), filepath.Join(w.sourceOf(in), f.Path))
	}
	content, err := w.repointed(r, in, f)
	if err != nil {
		return err
	}
	return f.write(r.path(f.Path), bytes.NewReader(content))
}

// repointed returns what a worktree's copy of a text file holds.
func (w *Workspace) repointed(r Repo, in input, f file) ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(w.sourceOf(in), f.Path))
	return w.ledger.Repo.repoint(content, w.inputs.Alias, r.Dir), err
}

// removeExtras removes from an input's folder what is neither carried, nor the
// commit's, nor ignored output beside untracked files.
func (w *Workspace) removeExtras(r Repo, in input, tracked pathSet) error {
	if top, found := reach(r.Dir, in.Path); !found || !top.Mode.IsDir() {
		return nil
	}
	known := pathSet{}
	for _, other := range w.inputs.All {
		if (pathSet{in.Path: true}).covers(other.Path) {
			for _, f := range other.Files {
				known[f.Path] = true
			}
			for step := range lineage(other.Path) {
				known[step] = true
			}
		}
	}
	var extras []string
	_ = walk(r.Dir, in.Path, func(f file) error {
		if _, isTracked := tracked[f.Path]; !isTracked && !known[f.Path] && !(path.Base(f.Path) == ".git" && tracked[path.Dir(f.Path)]) {
			extras = append(extras, f.Path)
		} else if !w.isOtherInput(in, f) {
			return nil
		}
		return fs.SkipDir
	})
	for _, name := range extras {
		if !in.Ignored {
			if _, err := r.finish("check-ignore", "--quiet", "--", name); err == nil {
				continue
			}
		}
		if err := removeAll(r.path(name)); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) isOtherInput(in input, f file) bool {
	return f.Mode.IsDir() && f.Path != in.Path && slices.ContainsFunc(w.inputs.All, func(other input) bool { return other.Path == f.Path })
}
