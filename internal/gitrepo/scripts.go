package gitrepo

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Script is a file of the user's checkout that a test command runs. It is
// copied into each checkout rather than run where it is, because scripts often
// find the code to test from their own path.
type Script struct {
	path    string // from the top of the checkout
	content []byte
	mode    fs.FileMode
}

// Scripts takes the scripts at some positions of a command typed in dir. Those
// inside the checkout are read, and get relative paths in the arguments that it
// returns; those outside get absolute ones.
func (r Repo) Scripts(args []string, positions []int, dir string) (rewritten []string, scripts []Script, err error) {
	rewritten = slices.Clone(args)
	for _, i := range positions {
		path := args[i]
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, nil, err
		}
		inside, err := filepath.Rel(r.Dir, path)
		if err != nil || !filepath.IsLocal(inside) || strings.HasPrefix(inside, ".git"+string(filepath.Separator)) {
			rewritten[i] = path
			continue
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsAbs(args[i]) {
			rewritten[i] = "." + string(filepath.Separator) + relative
		}
		scripts = append(scripts, Script{inside, content, info.Mode().Perm()})
	}
	return rewritten, scripts, nil
}

// Install puts scripts into a slot's checkout, over whatever the commit has.
func (w *Workspace) Install(slot int, scripts []Script) error {
	if w.ledger.Mode == NoCheckout {
		return nil
	}
	// Through a root, no link in an old commit can lead a write out of the checkout.
	root, err := os.OpenRoot(w.Dir(slot))
	if err != nil {
		return err
	}
	defer root.Close()
	for _, script := range scripts {
		present, err := root.ReadFile(script.path)
		if err == nil && string(present) == string(script.content) {
			if err := root.Chmod(script.path, script.mode); err != nil {
				return err
			}
			continue
		}
		if before := w.ledger.Before; before != nil && err != nil {
			before.Added = append(before.Added, filepath.Join(w.Dir(slot), script.path))
			if err := w.save(); err != nil {
				return err
			}
		}
		if err := root.MkdirAll(filepath.Dir(script.path), 0o777); err != nil {
			return err
		}
		_ = root.Remove(script.path) // so that the mode is the script's
		if err := root.WriteFile(script.path, script.content, script.mode); err != nil {
			return err
		}
	}
	return nil
}
