package worktree

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// saveWork saves a person's commits and edits in a worktree and, if it is to be removed, their new files.
func (w *Workspace) saveWork(top gitrepo.Repo, removing bool) error {
	if !w.ByHand || !top.IsCheckout() {
		return nil
	}
	given, _ := os.ReadFile(top.Dir + commitSuffix)
	ready := !filetree.Exists(top.Dir + unreadySuffix)
	if head, branch := top.Head(); ready && head != "" && branch == "" && head != string(given) {
		if err := w.SaveCommits(top, head); err != nil {
			return err
		}
	}
	if ready {
		if err := errors.Join(w.saveEdits(top, ""), w.saveSubmoduleCommits(top, string(given))); err != nil {
			return err
		}
	}
	if removing {
		return w.saveUntracked(top, "")
	}
	return nil
}

// saveSubmoduleCommits bundles the commits that a person has made in a worktree's
// submodules, whose repositories go with it. Given is the commit that r was given.
func (w *Workspace) saveSubmoduleCommits(r gitrepo.Repo, given string) error {
	return gitrepo.EachSubmodule(r, func(name string) error {
		inner := r.Sub(name)
		start, err := r.Finish("rev-parse", "--verify", "--quiet", given+":"+name)
		if err != nil {
			return nil // the search did not put it there
		}
		made := []string{"HEAD", "--branches", "--glob=refs/stas[h]", "--not", "--remotes", start}
		newest, _ := inner.Finish(append([]string{"rev-list", "--max-count=1"}, made...)...)
		if bundle := filepath.Join(w.AsideFolder(workspace.Saved), newest+".bundle"); newest != "" && !filetree.Exists(bundle) {
			if err := os.MkdirAll(filepath.Dir(bundle), 0o700); err != nil {
				return err
			}
			if _, err := inner.Finish(append([]string{"bundle", "create", "--quiet", bundle}, made...)...); err != nil {
				return err
			}
			w.Say("the commits that you made in %s are in %s, for 'git fetch'", inner.Dir, bundle)
		}
		return w.saveSubmoduleCommits(inner, start)
	})
}

func (w *Workspace) saveEdits(top gitrepo.Repo, at string) error {
	r := top.Sub(at)
	status, err := r.Status(false)
	if patched, _ := os.ReadFile(top.Dir + patchedSuffix); at == "" && len(patched) > 0 && len(status.Changed) > 0 {
		// What the search's patches did is nobody's work. In any doubt, all is saved.
		if edited, err := r.List("diff", "--name-only", "--no-renames", "-z", string(patched), "--"); err == nil {
			status.Changed = slices.DeleteFunc(status.Changed, func(c gitrepo.Change) bool { return !slices.Contains(edited, c.Path) })
		}
	}
	for _, c := range status.Changed {
		err = errors.Join(err, w.saveOwn(top, path.Join(at, c.Path)))
	}
	return errors.Join(err, gitrepo.EachSubmodule(r, func(name string) error { return w.saveEdits(top, path.Join(at, name)) }))
}

func (w *Workspace) saveUntracked(top gitrepo.Repo, at string) error {
	r := top.Sub(at)
	status, err := r.Status(true)
	isMade := func(name string) bool { return carry.IsOutput(r.Path(name), true) || carry.IsDependency(r.Path(name)) }
	for _, name := range slices.Concat(status.Untracked, slices.DeleteFunc(status.Ignored, isMade)) {
		err = errors.Join(err, w.saveOwn(top, path.Join(at, name)))
	}
	return errors.Join(err, gitrepo.EachSubmodule(r, func(name string) error { return w.saveUntracked(top, path.Join(at, name)) }))
}

// saveOwn saves the files at and below a path of a worktree, but for unchanged copies of the user's.
func (w *Workspace) saveOwn(top gitrepo.Repo, name string) error {
	if f, found := filetree.Lookup(top.Dir, name); !found || f.Path != name {
		return nil
	}
	copies := w.Carrier.Unchanged(top, name)
	return filetree.Walk(top.Dir, name, func(f filetree.File) error {
		switch {
		case f.Mode.IsDir() && f.Path != name && (carry.IsDependency(top.Path(f.Path)) || carry.IsCompiled(path.Base(f.Path))):
			return fs.SkipDir
		case f.Mode.IsDir() || f.IsSpecial() || copies[f.Path]:
			return nil
		}
		return w.SetAside(workspace.Saved, top.Dir, "", f.Path, true)
	})
}
