package gitrepo

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sonde/sonde/internal/textio"
)

// ledger is what must be known to clean up, even after a crash.
type ledger struct {
	Repo Repo `json:"repo"`
	Mode Mode `json:"mode"`
	// Marked says that the repository has a folder of the workspace's name, by
	// which it is known wherever it is moved.
	Marked bool `json:"marked,omitempty"`
	// Waiting is the journal of a search that waits for an answer by hand.
	Waiting string `json:"waiting,omitempty"`
	// ByHand says that a person tests, so that whatever changes is their work.
	ByHand bool  `json:"by_hand,omitempty"`
	Carry  Carry `json:"carry,omitzero"`
	// Borrowed holds the user's checkout and its submodules, parents first, while they are changed.
	Borrowed []*borrowed `json:"borrowed,omitempty"`
	// Scripts holds the digests of the scripts that were put there, by their paths.
	Scripts map[string]string `json:"scripts,omitempty"`
	// Before stands for Borrowed in a ledger of version 1.
	Before *userState `json:"before,omitempty"`
	// BisectHead says that BISECT_HEAD has been set.
	BisectHead bool `json:"bisect_head,omitempty"`
}

const ledgerName = "ledger.json"

func readLedger(folder string) (l ledger, err error) {
	data, err := os.ReadFile(filepath.Join(folder, ledgerName))
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	l.ByHand = l.ByHand || l.Waiting != ""
	return l, err
}

func (w *Workspace) save() error {
	w.step()
	return textio.Replace(filepath.Join(w.folder, ledgerName), func(out io.Writer) error {
		return json.NewEncoder(out).Encode(w.ledger)
	})
}

// markOf returns the folder that a workspace has inside a repository.
func markOf(gitDir, folder string) string {
	return filepath.Join(gitDir, "sonde", filepath.Base(folder))
}

// mark is called before the repository is first changed.
func (w *Workspace) mark() error {
	if w.ledger.Marked {
		return nil
	}
	if err := os.MkdirAll(markOf(w.gitDir, w.folder), 0o777); err != nil {
		return err
	}
	w.ledger.Marked = true
	return w.save()
}

// hasTraces reports whether the workspace in a folder has been at work in r.
func (r Repo) hasTraces(folder string, l ledger) bool {
	gitDir, err := r.finish("rev-parse", "--absolute-git-dir")
	switch {
	case err != nil:
		return false
	case l.Marked:
		return exists(markOf(gitDir, folder))
	case l.Before != nil:
		return l.Before.isIn(r)
	}
	worktrees, _ := r.finish("worktree", "list", "--porcelain")
	return strings.Contains(worktrees, "/"+filepath.Base(folder)+"/"+slotPrefix)
}

// claim reports whether the workspace in a folder is r's, and if r has been
// moved, brings the ledger's paths up to date. A copy of a repository does not
// get the workspaces of the original.
func (r Repo) claim(folder string, l *ledger) bool {
	if l.Repo == r {
		// Another repository may have taken the place of the one that was searched.
		return !l.Marked || r.hasTraces(folder, *l)
	}
	if l.Repo.Dir == "" || exists(l.Repo.Dir) && l.Repo.hasTraces(folder, *l) || !r.hasTraces(folder, *l) {
		return false
	}
	follow := func(path string) string {
		if relative, err := filepath.Rel(l.Repo.Dir, path); err == nil && !exists(path) {
			return r.path(relative)
		}
		return path
	}
	if l.Waiting != "" {
		l.Waiting = follow(l.Waiting)
	}
	if l.Before != nil {
		for i, script := range l.Before.Added {
			l.Before.Added[i] = follow(script)
		}
	}
	l.Repo = r
	return true
}

// ledgers returns those of the repository's workspaces in parent, by their folders.
func (r Repo) ledgers(parent string) map[string]ledger {
	found := map[string]ledger{}
	entries, _ := os.ReadDir(parent) // absent before the first search
	for _, entry := range entries {
		folder := filepath.Join(parent, entry.Name())
		if l, err := readLedger(folder); err == nil && r.claim(folder, &l) {
			found[folder] = l
		}
	}
	return found
}

// CheckFree returns an error if a search has the user's checkout. The
// workspaces are the folders in parent, and own is the caller's or empty.
func (r Repo) CheckFree(parent, own string) error {
	for folder, l := range r.ledgers(parent) {
		switch {
		case folder == own || l.Mode != InPlace:
		case l.Waiting != "":
			return fmt.Errorf("a search with --in-place has this checkout; finish it, or delete its journal %s", l.Waiting)
		default:
			return errors.New("a search with --in-place is running in this checkout")
		}
	}
	return nil
}

// Sweep cleans up after the repository's searches that crashed, or whose
// journals have gone. Their workspaces are the folders in parent. It returns how
// many there were; say is as in Options.
func (r Repo) Sweep(parent string, say func(string)) (swept int, err error) {
	for folder := range r.ledgers(parent) {
		w, _ := r.lockFolder(folder, Options{Say: say})
		switch {
		case w == nil: // its search is running
		case exists(w.ledger.Waiting):
			err = errors.Join(err, w.lock.Close())
		default:
			w.abandoned = true
			swept, err = swept+1, errors.Join(err, w.Close())
		}
	}
	return swept, err
}
