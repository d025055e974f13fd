package gitrepo

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/filetree"
)

// Status is how a checkout differs from its HEAD, submodules aside. A folder
// that is untracked or ignored as a whole is one path.
type Status struct {
	// Changed holds the tracked paths that differ, in the index or on disk.
	Changed            []Change
	Untracked, Ignored []string
}

// Change is a path with the two letters of "git status --short".
type Change struct{ Code, Path string }

// IsDeletion reports whether the file has gone, and nothing else has changed.
func (c Change) IsDeletion() bool { return c.Code == " D" || c.Code == "D " }

// Status returns how the checkout differs from its HEAD.
func (r Repo) Status(withUntracked bool) (s Status, err error) {
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=no"}
	if withUntracked {
		args = append(args, "--untracked-files=normal", "--ignored=matching")
	}
	entries, err := r.List(args...)
	for _, entry := range entries {
		switch code, name := entry[:2], strings.TrimSuffix(entry[3:], "/"); code {
		case "??":
			s.Untracked = append(s.Untracked, name)
		case "!!":
			s.Ignored = append(s.Ignored, name)
		default:
			s.Changed = append(s.Changed, Change{code, name})
		}
	}
	return s, err
}

// Entry is what a commit or the index has at a path.
type Entry struct{ Mode, Hash string }

// IsSubmodule reports whether the entry is a commit of another repository.
func (e Entry) IsSubmodule() bool { return e.Mode == "160000" }

// Tree holds entries by their paths.
type Tree map[string]Entry

// Index returns what is staged.
func (r Repo) Index() (Tree, error) { return r.readTree(1, "ls-files", "--stage", "-z") }

// Tree returns all the files of a commit.
func (r Repo) Tree(commit string) (Tree, error) { return r.readTree(2, "ls-tree", "-r", "-z", commit) }

func (r Repo) readTree(hashColumn int, args ...string) (Tree, error) {
	lines, err := r.List(args...)
	t := make(Tree, len(lines))
	for _, line := range lines {
		about, name, _ := strings.Cut(line, "\t")
		columns := strings.Fields(about)
		t[name] = Entry{columns[0], columns[hashColumn]}
	}
	return t, err
}

// Submodules returns their paths, in order.
func (t Tree) Submodules() (paths []string) {
	for name, e := range t {
		if e.IsSubmodule() {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths
}

// Head returns the commit that is checked out, and the full name of its branch.
// Either is empty if there is none.
func (r Repo) Head() (commit, branch string) {
	commit, _ = r.Finish("rev-parse", "--verify", "--quiet", "HEAD")
	branch, _ = r.Finish("symbolic-ref", "--quiet", "HEAD")
	return commit, branch
}

// operations are the files by which git knows that it stopped half way through something.
var operations = []struct{ file, name string }{
	{"rebase-merge", "a rebase"}, {"rebase-apply", "a rebase or 'git am'"}, {"MERGE_HEAD", "a merge"},
	{"CHERRY_PICK_HEAD", "a cherry-pick"}, {"REVERT_HEAD", "a revert"}, {"sequencer", "a cherry-pick or revert"},
}

// Unfinished names the operation that is in progress, and gives its file.
func Unfinished(gitDir string) (name, path string) {
	for _, operation := range operations {
		if path := filepath.Join(gitDir, operation.file); filetree.Exists(path) {
			return operation.name, path
		}
	}
	return "", ""
}

// AbandonOperations forgets those that a test left unfinished.
func AbandonOperations(gitDir string) error {
	for _, operation := range operations {
		if err := filetree.RemoveAll(filepath.Join(gitDir, operation.file)); err != nil {
			return err
		}
	}
	return nil
}

// Obstacles returns the untracked and ignored files that a forced checkout of
// target would destroy. Changed is as in a status.
func (r Repo) Obstacles(index, target Tree, changed []Change) (paths []string) {
	seen, replaced := filetree.Set{}, filetree.Set{}
	for _, c := range changed {
		replaced[c.Path] = true
	}
	note := func(f filetree.File) error {
		if _, tracked := index[f.Path]; !tracked && !f.Mode.IsDir() && !seen[f.Path] {
			seen[f.Path], paths = true, append(paths, f.Path)
		}
		return nil
	}
	for name, wanted := range target {
		if had, ok := index[name]; ok && had.IsSubmodule() == wanted.IsSubmodule() && !replaced[name] {
			continue
		}
		if f, found := filetree.Lookup(r.Dir, name); found && !(f.Mode.IsDir() && wanted.IsSubmodule()) {
			_ = filetree.Walk(r.Dir, f.Path, note)
		}
	}
	slices.Sort(paths)
	return paths
}

// StaleBytecode returns what Python has compiled from files that differ in target.
// Python goes by a file's size and its time in whole seconds, so after a quick
// test it would run the last commit's code.
func (r Repo) StaleBytecode(index, target Tree) (paths []string) {
	for name, had := range index {
		module, isPython := strings.CutSuffix(path.Base(name), ".py")
		if !isPython || target[name] == had {
			continue
		}
		cache := path.Join(path.Dir(name), "__pycache__")
		if f, found := filetree.Lookup(r.Dir, cache); !found || !f.Mode.IsDir() {
			continue
		}
		entries, _ := os.ReadDir(r.Path(cache))
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), module+".") {
				paths = append(paths, path.Join(cache, entry.Name()))
			}
		}
	}
	return paths
}
