package carry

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

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// sourceOf returns the folder that an input is copied from.
func (c *Carrier) sourceOf(in input) string {
	if in.Ignored {
		return c.Repo.Dir
	}
	return filepath.Join(c.Folder, "originals")
}

// snapshot copies the inputs that the user is likely to edit or commit while the
// search runs, so that every test gets the same ones.
func (c *Carrier) snapshot() error {
	for _, in := range c.inputs.All {
		for _, f := range in.Files {
			if target := filepath.Join(c.sourceOf(in), f.Path); !in.Ignored && f.Mode.IsRegular() && !filetree.Exists(target) {
				if err := filetree.CopyAll(c.Repo.Dir, f.Path, target); err != nil {
					return fmt.Errorf("cannot carry %s: %w", in.Path, err)
				}
			}
		}
	}
	return nil
}

// isCopy reports whether what a worktree has is an unchanged copy of f.
func (c *Carrier) isCopy(r gitrepo.Repo, in input, now, f filetree.File) bool {
	if in.Repointed[f.Path] {
		f.Size = now.Size
	}
	if now.Equal(f) || now.Mode.IsDir() && f.Mode.IsDir() {
		return true
	}
	if !f.Mode.IsRegular() || now.Mode != f.Mode || now.Size != f.Size || in.Output {
		return false
	}
	// One that has been restored has a later time.
	if !in.Repointed[f.Path] {
		return filetree.SameContent(r.Path(f.Path), filepath.Join(c.sourceOf(in), f.Path))
	}
	wanted, err := c.repointed(r, in, f)
	return err == nil && filetree.DigestAt(r.Dir, f.Path) == filetree.Digest("", wanted)
}

// Supply gives a worktree the inputs that it lacks. Tracked holds the files of its
// commit and submodules, and used says that tests have run there.
func (c *Carrier) Supply(r gitrepo.Repo, tracked gitrepo.Tree, used bool) error {
	folders := filetree.Set{}
	for name := range tracked {
		for step := range filetree.Prefixes(name) {
			folders[step] = folders[step] || step != name || tracked[name].IsSubmodule()
		}
	}
	isCommits := func(f filetree.File) bool {
		for step := range filetree.Prefixes(f.Path) {
			if isFolder, known := folders[step]; !known || !isFolder {
				return known
			}
		}
		return true
	}
	for _, in := range c.inputs.All {
		if in.Module != "" && !tracked[in.Module].IsSubmodule() {
			continue
		}
		files := in.Files
		if !in.Named {
			files = slices.DeleteFunc(slices.Clone(files), isCommits)
		}
		if err := c.supplyInput(r, in, files, folders, used); err != nil {
			return fmt.Errorf("cannot carry %s into a worktree (see --no-carry): %w", in.Path, err)
		}
	}
	return nil
}

// supplyInput restores an input that a test has changed. What a test has only
// added to an ignored one stays, since that is where tools keep their caches.
func (c *Carrier) supplyInput(r gitrepo.Repo, in input, files []filetree.File, tracked filetree.Set, used bool) error {
	var wanted []filetree.File
	lacking := filetree.Set{} // what seems to be in such a folder lies behind a link in its place
	for _, f := range files {
		now, err := filetree.Describe(r.Dir, f.Path)
		_, isTracked := tracked[f.Path]
		if err != nil || lacking[path.Dir(f.Path)] || (!c.ByHand && !in.Output || isTracked) && !c.isCopy(r, in, now, f) {
			wanted, lacking[f.Path] = append(wanted, f), true
		}
	}
	if !c.ByHand && !in.Output && (wanted != nil || !in.Ignored) {
		if err := c.removeExtras(r, in, tracked); err != nil {
			return err
		}
	}
	fresh := filetree.Set{} // folders that were just made, and have nothing in the way
	for _, f := range wanted {
		if !fresh[path.Dir(f.Path)] {
			err := filetree.ClearPath(r.Dir, f.Path, func(name string) error {
				if now, _ := filetree.Describe(r.Dir, name); c.ByHand && name != f.Path && !now.Mode.IsDir() && !in.Named {
					return fs.ErrExist
				}
				return filetree.RemoveAll(r.Path(name))
			})
			if errors.Is(err, fs.ErrExist) { // a person has put their own in its place
				continue
			} else if err != nil {
				return err
			}
		}
		fresh[f.Path] = f.Mode.IsDir()
		if used && !c.mayBeBuilt(r, in, f) {
			f.Modified = time.Now() // what was built from another version of it is out of date
		}
		if err := c.copyInput(r, in, f); err != nil && !errors.Is(err, fs.ErrNotExist) { // the user may have removed it since
			return err
		}
	}
	return nil
}

// mayBeBuilt reports whether a test's build may be what has changed a file. That one keeps its
// time when it is restored, since the user's own must not pass for up to date.
func (c *Carrier) mayBeBuilt(r gitrepo.Repo, in input, f filetree.File) bool {
	if in.Output || !f.Mode.IsRegular() {
		return in.Output
	}
	return isProgram(filepath.Join(c.sourceOf(in), f.Path)) || in.Ignored && !IsDependency(c.Repo.Path(in.Path)) && isTarget(r, f.Path)
}

func (c *Carrier) copyInput(r gitrepo.Repo, in input, f filetree.File) error {
	if !in.Repointed[f.Path] {
		return f.CopyTo(r.Path(f.Path), filepath.Join(c.sourceOf(in), f.Path))
	}
	content, err := c.repointed(r, in, f)
	if err != nil {
		return err
	}
	return f.Write(r.Path(f.Path), bytes.NewReader(content))
}

// repointed returns what a worktree's copy of a text file holds.
func (c *Carrier) repointed(r gitrepo.Repo, in input, f filetree.File) ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(c.sourceOf(in), f.Path))
	return repointCheckout(c.Repo, content, c.inputs.Alias, r.Dir), err
}

// removeExtras removes from an input's folder what is neither carried, nor the
// commit's, nor ignored output beside untracked files.
func (c *Carrier) removeExtras(r gitrepo.Repo, in input, tracked filetree.Set) error {
	if top, found := filetree.Lookup(r.Dir, in.Path); !found || !top.Mode.IsDir() {
		return nil
	}
	known := filetree.Set{}
	for _, other := range c.inputs.All {
		if (filetree.Set{in.Path: true}).Covers(other.Path) {
			for _, f := range other.Files {
				known[f.Path] = true
			}
			for step := range filetree.Prefixes(other.Path) {
				known[step] = true
			}
		}
	}
	var extras []string
	_ = filetree.Walk(r.Dir, in.Path, func(f filetree.File) error {
		if _, isTracked := tracked[f.Path]; !isTracked && !known[f.Path] && !(path.Base(f.Path) == ".git" && tracked[path.Dir(f.Path)]) {
			extras = append(extras, f.Path)
		} else if !c.isOtherInput(in, f) {
			return nil
		}
		return fs.SkipDir
	})
	for _, name := range extras {
		if !in.Ignored {
			if _, err := r.Finish("check-ignore", "--quiet", "--", name); err == nil {
				continue
			}
		}
		if err := filetree.RemoveAll(r.Path(name)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Carrier) isOtherInput(in input, f filetree.File) bool {
	return f.Mode.IsDir() && f.Path != in.Path && slices.ContainsFunc(c.inputs.All, func(other input) bool { return other.Path == f.Path })
}
