package gitrepo

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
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

var interpreter = regexp.MustCompile(`^((ba|da|k|z|fi)?sh|python[0-9.]*|perl|ruby|node|php|lua|Rscript|pwsh)(\.exe)?$`)

// isScript reports whether an argument names something to run, as opposed to
// something under test: the program, an interpreter's file, or any executable
// written with a leading dot, as after "timeout 5".
func isScript(args []string, i int, mode fs.FileMode) bool {
	if i == 0 {
		return filepath.Base(args[0]) != args[0]
	}
	if strings.HasPrefix(args[i], ".") && mode&0o111 != 0 && slices.Contains([]string{"env", "timeout", "nice", "time", "xvfb-run"}, args[0]) {
		return true
	}
	for _, earlier := range slices.Backward(args[:i]) {
		if !strings.HasPrefix(earlier, "-") || earlier == "-c" || earlier == "-m" {
			return interpreter.MatchString(filepath.Base(earlier))
		}
	}
	return false
}

// Scripts finds the scripts that a command, typed in dir, gives by relative
// paths. Those inside the checkout are read; for those outside it, the
// arguments returned have absolute paths.
func (r Repo) Scripts(args []string, dir string) (rewritten []string, scripts []Script, err error) {
	rewritten = slices.Clone(args)
	for i, arg := range args {
		path := filepath.Join(dir, arg)
		info, err := os.Stat(path)
		if filepath.IsAbs(arg) || err != nil || !info.Mode().IsRegular() || !isScript(args, i, info.Mode()) {
			continue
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
