package gitrepo

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// status is how a checkout differs from its HEAD, submodules aside. A folder
// that is untracked or ignored as a whole is one path.
type status struct {
	// changed holds the tracked paths that differ, in the index or on disk.
	changed            []change
	untracked, ignored []string
}

// change is a path with the two letters of "git status --short".
type change struct{ code, path string }

func (c change) isDeletion() bool { return c.code == " D" || c.code == "D " }

func (r Repo) status(withUntracked bool) (s status, err error) {
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=no"}
	if withUntracked {
		args = append(args, "--untracked-files=normal", "--ignored=matching")
	}
	entries, err := r.list(args...)
	for _, entry := range entries {
		switch code, name := entry[:2], strings.TrimSuffix(entry[3:], "/"); code {
		case "??":
			s.untracked = append(s.untracked, name)
		case "!!":
			s.ignored = append(s.ignored, name)
		default:
			s.changed = append(s.changed, change{code, name})
		}
	}
	return s, err
}

// entry is what a commit or the index has at a path.
type entry struct{ mode, hash string }

func (e entry) isSubmodule() bool { return e.mode == "160000" }

// tree holds entries by their paths.
type tree map[string]entry

func (r Repo) index() (tree, error) { return r.readTree(1, "ls-files", "--stage", "-z") }

func (r Repo) tree(commit string) (tree, error) { return r.readTree(2, "ls-tree", "-r", "-z", commit) }

func (r Repo) readTree(hashColumn int, args ...string) (tree, error) {
	lines, err := r.list(args...)
	t := make(tree, len(lines))
	for _, line := range lines {
		about, name, _ := strings.Cut(line, "\t")
		columns := strings.Fields(about)
		t[name] = entry{columns[0], columns[hashColumn]}
	}
	return t, err
}

// submodules returns their paths, in order.
func (t tree) submodules() (paths []string) {
	for name, e := range t {
		if e.isSubmodule() {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths
}

// head returns the commit that is checked out, and the full name of its branch.
// Either is empty if there is none.
func (r Repo) head() (commit, branch string) {
	commit, _ = r.finish("rev-parse", "--verify", "--quiet", "HEAD")
	branch, _ = r.finish("symbolic-ref", "--quiet", "HEAD")
	return commit, branch
}

// operations are the files by which git knows that it stopped half way through something.
var operations = []struct{ file, name string }{
	{"rebase-merge", "a rebase"}, {"rebase-apply", "a rebase or 'git am'"}, {"MERGE_HEAD", "a merge"},
	{"CHERRY_PICK_HEAD", "a cherry-pick"}, {"REVERT_HEAD", "a revert"}, {"sequencer", "a cherry-pick or revert"},
}

// unfinished names the operation that is in progress, and gives its file.
func unfinished(gitDir string) (name, path string) {
	for _, operation := range operations {
		if path := filepath.Join(gitDir, operation.file); exists(path) {
			return operation.name, path
		}
	}
	return "", ""
}

// abandonOperations forgets those that a test left unfinished.
func abandonOperations(gitDir string) error {
	for _, operation := range operations {
		if err := removeAll(filepath.Join(gitDir, operation.file)); err != nil {
			return err
		}
	}
	return nil
}

// obstacles returns the untracked and ignored files that a forced checkout of
// target would destroy. Changed is as in a status.
func (r Repo) obstacles(index, target tree, changed []change) (paths []string) {
	seen, replaced := pathSet{}, pathSet{}
	for _, c := range changed {
		replaced[c.path] = true
	}
	note := func(f file) error {
		if _, tracked := index[f.Path]; !tracked && !f.Mode.IsDir() && !seen[f.Path] {
			seen[f.Path], paths = true, append(paths, f.Path)
		}
		return nil
	}
	for name, wanted := range target {
		if had, ok := index[name]; ok && had.isSubmodule() == wanted.isSubmodule() && !replaced[name] {
			continue
		}
		if f, found := reach(r.Dir, name); found && !(f.Mode.IsDir() && wanted.isSubmodule()) {
			_ = walk(r.Dir, f.Path, note)
		}
	}
	slices.Sort(paths)
	return paths
}

// staleBytecode returns what Python has compiled from files that differ in target.
// Python goes by a file's size and its time in whole seconds, so after a quick
// test it would run the last commit's code.
func (r Repo) staleBytecode(index, target tree) (paths []string) {
	for name, had := range index {
		module, isPython := strings.CutSuffix(path.Base(name), ".py")
		if !isPython || target[name] == had {
			continue
		}
		cache := path.Join(path.Dir(name), "__pycache__")
		if f, found := reach(r.Dir, cache); !found || !f.Mode.IsDir() {
			continue
		}
		entries, _ := os.ReadDir(r.path(cache))
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), module+".") {
				paths = append(paths, path.Join(cache, entry.Name()))
			}
		}
	}
	return paths
}
