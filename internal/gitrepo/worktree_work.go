package gitrepo

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// saveWork saves a person's commits and edits in a worktree and, if it is to be removed, their new files.
func (w *Workspace) saveWork(top Repo, removing bool) error {
	if !w.ledger.ByHand || !top.isCheckout() {
		return nil
	}
	given, _ := os.ReadFile(top.Dir + commitSuffix)
	ready := !exists(top.Dir + unreadySuffix)
	if head, branch := top.head(); ready && head != "" && branch == "" && head != string(given) {
		if err := w.saveCommits(top, head); err != nil {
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
func (w *Workspace) saveSubmoduleCommits(r Repo, given string) error {
	return eachSubmodule(r, func(name string) error {
		inner := Repo{r.path(name)}
		start, err := r.finish("rev-parse", "--verify", "--quiet", given+":"+name)
		if err != nil {
			return nil // the search did not put it there
		}
		made := []string{"HEAD", "--branches", "--glob=refs/stas[h]", "--not", "--remotes", start}
		newest, _ := inner.finish(append([]string{"rev-list", "--max-count=1"}, made...)...)
		if bundle := filepath.Join(w.shelfFolder(saved), newest+".bundle"); newest != "" && !exists(bundle) {
			if err := os.MkdirAll(filepath.Dir(bundle), 0o700); err != nil {
				return err
			}
			if _, err := inner.finish(append([]string{"bundle", "create", "--quiet", bundle}, made...)...); err != nil {
				return err
			}
			w.say("the commits that you made in %s are in %s, for 'git fetch'", inner.Dir, bundle)
		}
		return w.saveSubmoduleCommits(inner, start)
	})
}

func (w *Workspace) saveEdits(top Repo, at string) error {
	r := Repo{top.path(at)}
	status, err := r.status(false)
	for _, c := range status.changed {
		err = errors.Join(err, w.saveOwn(top, path.Join(at, c.path)))
	}
	return errors.Join(err, eachSubmodule(r, func(name string) error { return w.saveEdits(top, path.Join(at, name)) }))
}

func (w *Workspace) saveUntracked(top Repo, at string) error {
	r := Repo{top.path(at)}
	status, err := r.status(true)
	isMade := func(name string) bool { return isOutput(r.path(name), true) || isDependency(r.path(name)) }
	for _, name := range slices.Concat(status.untracked, slices.DeleteFunc(status.ignored, isMade)) {
		err = errors.Join(err, w.saveOwn(top, path.Join(at, name)))
	}
	return errors.Join(err, eachSubmodule(r, func(name string) error { return w.saveUntracked(top, path.Join(at, name)) }))
}

func eachSubmodule(r Repo, visit func(name string) error) error {
	index, err := r.index()
	for _, name := range index.submodules() {
		if (Repo{r.path(name)}).isCheckout() {
			err = errors.Join(err, visit(name))
		}
	}
	return err
}

// saveOwn saves the files at and below a path of a worktree, but for unchanged copies of the user's.
func (w *Workspace) saveOwn(top Repo, name string) error {
	if f, found := reach(top.Dir, name); !found || f.Path != name {
		return nil
	}
	copies := pathSet{}
	for _, in := range w.inputs.All {
		if !(pathSet{name: true}).covers(in.Path) && !(pathSet{in.Path: true}).covers(name) {
			continue
		}
		for _, f := range in.Files {
			now, err := describeFile(top.Dir, f.Path)
			copies[f.Path] = err == nil && w.isCopy(top, in, now, f)
		}
	}
	return walk(top.Dir, name, func(f file) error {
		switch {
		case f.Mode.IsDir() && f.Path != name && (isDependency(top.path(f.Path)) || compiled.MatchString(path.Base(f.Path))):
			return fs.SkipDir
		case f.Mode.IsDir() || f.isSpecial() || copies[f.Path]:
			return nil
		}
		return w.shelve(saved, top.Dir, "", f.Path, true)
	})
}
