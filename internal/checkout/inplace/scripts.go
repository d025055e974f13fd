package inplace

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Install puts a script into the checkout, and notes that it must be taken out again.
func (w *Workspace) Install(script carry.Script) error {
	if w.record.Scripts[script.Path] != script.Digest() {
		if w.record.Scripts == nil {
			w.record.Scripts = map[string]string{}
		}
		w.record.Scripts[script.Path] = script.Digest()
		if err := w.Save(); err != nil {
			return err
		}
	}
	if b, name := w.holderOf(script.Path); b.inventory.owns(name) && filetree.Exists(w.Repo.Path(script.Path)) {
		return nil // the user's untracked file has stayed where it was
	}
	return script.Install(w.Repo.Dir)
}

// holderOf returns the innermost borrowed checkout that a path lies in, and the path from there.
func (w *Workspace) holderOf(name string) (*borrowed, string) {
	for _, b := range slices.Backward(w.record.Borrowed) {
		if rest, ok := strings.CutPrefix(name, b.Path+"/"); ok {
			return b, rest
		}
	}
	return w.record.Borrowed[0], name
}

// removeScripts takes the installed scripts out of the user's checkout. One that
// has been edited since is saved, as that is more likely a person's doing than a test's.
func (w *Workspace) removeScripts(b *borrowed) (err error) {
	r := w.repoOf(b)
	for script, installed := range w.record.Scripts {
		holder, name := w.holderOf(script)
		if holder != b || b.inventory.owns(name) {
			continue
		}
		switch now := filetree.DigestAt(r.Dir, name); {
		case now == installed:
			err = errors.Join(err, os.Remove(r.Path(name)))
		case now != "" && b.To == "" && differsFromHead(r, name):
			err = errors.Join(err, w.SetAside(workspace.Saved, r.Dir, b.Path, name, false))
		}
	}
	return err
}

func differsFromHead(r gitrepo.Repo, name string) bool {
	listing, err := r.Finish("status", "--porcelain", "--untracked-files=all", "--ignored", "--", ":(literal)"+name)
	return err != nil || listing != ""
}
