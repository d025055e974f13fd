package checkout

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/checkout/inplace"
	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/fileio"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// state is what must be known to clean up, even after a crash.
type state struct {
	workspace.Record
	inPlaceRecord
	Mode Mode `json:"mode"`
	// Waiting is the journal of a search that waits for an answer by hand.
	Waiting string        `json:"waiting,omitempty"`
	Carry   carry.Options `json:"carry,omitzero"`
	// PatchSum stands for the patches that its checkouts have.
	PatchSum string `json:"patch_sum,omitempty"`
	// BisectHead says that BISECT_HEAD has been set.
	BisectHead bool `json:"bisect_head,omitempty"`
}

// inPlaceRecord has a name of its own so that both records can be embedded, and share one JSON object.
type inPlaceRecord = inplace.Record

func readState(folder string) (s state, err error) {
	data, err := os.ReadFile(filepath.Join(folder, gitrepo.StateFile))
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	s.ByHand = s.ByHand || s.Waiting != ""
	return s, err
}

func (w *Workspace) writeState() error {
	w.base.Step()
	return fileio.Replace(filepath.Join(w.base.Folder, gitrepo.StateFile), func(out io.Writer) error {
		return json.NewEncoder(out).Encode(w.state)
	})
}

// hasTraces reports whether the workspace in a folder has been at work in r.
func hasTraces(r gitrepo.Repo, folder string, s state) bool {
	gitDir, err := r.Finish("rev-parse", "--absolute-git-dir")
	switch {
	case err != nil:
		return false
	case s.Marked:
		return filetree.Exists(workspace.RepoFolder(gitDir, folder))
	case s.Before != nil:
		return s.Before.IsIn(r)
	}
	worktrees, _ := r.Finish("worktree", "list", "--porcelain")
	return strings.Contains(worktrees, "/"+filepath.Base(folder)+"/"+gitrepo.WorktreePrefix)
}

// claim reports whether the workspace in a folder is r's, and if r has been
// moved, brings the state's paths up to date. A copy of a repository does not
// get the workspaces of the original.
func claim(r gitrepo.Repo, folder string, s *state) bool {
	if s.Repo == r {
		// Another repository may have taken the place of the one that was searched.
		return !s.Marked || hasTraces(r, folder, *s)
	}
	if s.Repo.Dir == "" || !hasTraces(r, folder, *s) {
		return false
	}
	if s.Identity != "" && !r.Is(s.Identity, s.Repo.Dir) || s.Identity == "" && hasTraces(s.Repo, folder, *s) {
		return false
	}
	follow := func(path string) string {
		if relative, err := filepath.Rel(s.Repo.Dir, path); err == nil && !filetree.Exists(path) {
			return r.Path(relative)
		}
		return path
	}
	if s.Waiting != "" {
		s.Waiting = follow(s.Waiting)
	}
	if s.Before != nil {
		s.Before.Follow(follow)
	}
	s.Repo, s.Identity = r, r.Identify()
	return true
}

// statesOf returns those of the repository's workspaces in parent, by their folders.
func statesOf(r gitrepo.Repo, parent string) map[string]state {
	found := map[string]state{}
	entries, _ := os.ReadDir(parent) // absent before the first search
	for _, entry := range entries {
		folder := filepath.Join(parent, entry.Name())
		if s, err := readState(folder); err == nil && claim(r, folder, &s) {
			found[folder] = s
		}
	}
	return found
}

// CheckFree returns an error if a search has the user's checkout. The
// workspaces are the folders in parent, and own is the caller's or empty.
func CheckFree(r gitrepo.Repo, parent, own string) error {
	for folder, s := range statesOf(r, parent) {
		switch {
		case folder == own || s.Mode != InPlace:
		case s.Waiting != "":
			return fmt.Errorf("a search with --in-place has this checkout; finish it, or delete its journal %s", s.Waiting)
		default:
			return errors.New("a search with --in-place is running in this checkout")
		}
	}
	return nil
}

// Sweep cleans up after the repository's searches that crashed, or whose
// journals have gone. Their workspaces are the folders in parent. It returns how
// many there were; say is as in Options.
func Sweep(r gitrepo.Repo, parent string, say func(string)) (swept int, err error) {
	for folder := range statesOf(r, parent) {
		w, _ := lockFolder(r, folder, Options{Say: say})
		switch {
		case w == nil: // its search is running
		case filetree.Exists(w.state.Waiting):
			err = errors.Join(err, w.lock.Close())
		default:
			w.base.Abandoned = true
			swept, err = swept+1, errors.Join(err, w.Close())
		}
	}
	return swept, err
}

// Unrestored says, a phrase at a time, how a search in place that was killed or given
// up has left the user's checkout. It changes nothing; Sweep restores the checkout.
func Unrestored(r gitrepo.Repo, parent string) (phrases []string) {
	for folder, s := range statesOf(r, parent) {
		if s.Mode != InPlace || filetree.Exists(s.Waiting) {
			continue
		}
		lock := flock.New(filepath.Join(folder, lockFile))
		if free, _ := lock.TryLock(); free {
			_ = lock.Close() // it was only taken to see whether the search runs
			phrases = append(phrases, s.Unrestored(r)...)
		}
	}
	return phrases
}
