package gitrepo

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Script is a file of the user's checkout that a test command runs. It is
// copied into each checkout rather than run where it is, because scripts often
// find the code to test from their own path.
type Script struct {
	file
	content []byte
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
		resolved := resolveFolders(path)
		name, ok := inside(r.Dir, resolved)
		if !ok || !r.isCheckout() || strings.HasPrefix(name, ".git/") {
			rewritten[i] = path
			continue
		}
		from := dir
		if _, ok := inside(r.Dir, dir); !ok {
			from = r.Dir // where a command typed outside runs
		}
		if relative, err := filepath.Rel(from, resolved); err == nil && (filepath.IsAbs(args[i]) || resolved != path || from != dir) {
			rewritten[i] = "." + string(filepath.Separator) + relative
		}
		read, err := r.readScript(name)
		if err != nil {
			return nil, nil, err
		}
		scripts = append(scripts, read...)
	}
	return rewritten, scripts, nil
}

// readScript returns a script and, if it is a link within the checkout, what it leads to.
func (r Repo) readScript(name string) ([]Script, error) {
	real, err := filepath.EvalSymlinks(r.path(name))
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(real)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(real)
	script := Script{file{Path: name, Mode: info.Mode().Perm(), Modified: time.Now()}, content}
	target, ok := inside(r.Dir, real)
	if err != nil || !ok || target == name || strings.HasPrefix(target, ".git/") {
		return []Script{script}, err
	}
	link, err := filepath.Rel(filepath.Dir(r.path(name)), real)
	script.Path = target
	return []Script{script, {file: file{Path: name, Mode: os.ModeSymlink, Link: link}}}, err
}

func digest(link string, content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(append([]byte(link+"\x00"), content...)))
}

// digestAt returns the digest of the file or link at a path, or nothing if there is none.
func digestAt(top, name string) string {
	f, found := reach(top, name)
	switch {
	case !found || f.Path != name:
		return ""
	case f.isLink():
		return digest(f.Link, nil)
	}
	content, err := os.ReadFile(filepath.Join(top, name))
	if err != nil {
		return ""
	}
	return digest("", content)
}

// Install puts scripts into a slot's checkout, over whatever the commit has.
func (w *Workspace) Install(slot int, scripts []Script) error {
	if w.ledger.Mode == NoCheckout {
		return nil
	}
	top := w.Dir(slot)
	for _, script := range scripts {
		if w.ledger.Mode == Worktrees && !slices.Contains(script.content, 0) {
			// One that begins with "cd /path/to/checkout" would test the user's files at every commit.
			script.content = w.ledger.Repo.repoint(script.content, w.inputs.Alias, top)
		}
		wanted := digest(script.Link, script.content)
		now, _ := describeFile(top, script.Path)
		if w.ledger.Mode == InPlace {
			if w.ledger.Scripts[script.Path] != wanted {
				if w.ledger.Scripts == nil {
					w.ledger.Scripts = map[string]string{}
				}
				w.ledger.Scripts[script.Path] = wanted
				if err := w.save(); err != nil {
					return err
				}
			}
			if b, name := w.holderOf(script.Path); b.inventory.owns(name) && now.Path != "" {
				continue // the user's untracked file has stayed where it was
			}
		}
		if digestAt(top, script.Path) == wanted && (script.isLink() || now.Mode == script.Mode) {
			continue
		}
		// What is in the way is the commit's, or a test's.
		err := makeWay(top, script.Path, func(name string) error { return removeAll(filepath.Join(top, name)) })
		if target := filepath.Join(top, script.Path); err == nil && script.isLink() {
			err = os.Symlink(script.Link, target)
		} else if err == nil {
			script.Modified = time.Now()
			err = script.write(target, bytes.NewReader(script.content))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// holderOf returns the innermost borrowed checkout that a path lies in, and the path from there.
func (w *Workspace) holderOf(name string) (*borrowed, string) {
	for _, b := range slices.Backward(w.ledger.Borrowed) {
		if rest, ok := strings.CutPrefix(name, b.Path+"/"); ok {
			return b, rest
		}
	}
	return w.ledger.Borrowed[0], name
}

// removeScripts takes the installed scripts out of the user's checkout. One that
// has been edited since is saved, as that is more likely a person's doing than a test's.
func (w *Workspace) removeScripts(b *borrowed) (err error) {
	r := w.repoOf(b)
	for script, installed := range w.ledger.Scripts {
		holder, name := w.holderOf(script)
		if holder != b || b.inventory.owns(name) {
			continue
		}
		switch now := digestAt(r.Dir, name); {
		case now == installed:
			err = errors.Join(err, os.Remove(r.path(name)))
		case now != "" && b.To == "" && r.differsFromHead(name):
			err = errors.Join(err, w.shelve(saved, r.Dir, b.Path, name, false))
		}
	}
	return err
}

func (r Repo) differsFromHead(name string) bool {
	listing, err := r.finish("status", "--porcelain", "--untracked-files=all", "--ignored", "--", ":(literal)"+name)
	return err != nil || listing != ""
}
