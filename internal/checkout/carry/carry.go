// Package carry gives worktrees copies of the files that a test needs and no commit
// has: the user's untracked and ignored files, and the present version of their script.
package carry

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/checkout/workspace"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Options says which files of the user's checkout each worktree gets a copy of. By
// default those are the untracked and ignored ones that a test may need.
type Options struct {
	// Paths, from the top of the checkout, are carried whatever they are, and
	// replace the commit's own files.
	Paths []string `json:"paths,omitempty"`
	// None leaves all else behind.
	None bool `json:"none,omitempty"`
}

// Equal reports whether two options are the same.
func (o Options) Equal(other Options) bool {
	return o.None == other.None && slices.Equal(o.Paths, other.Paths)
}

// carryLimit is how many bytes a worktree gets by default.
const carryLimit = 2 << 30

// LeftBehind is a file or folder that worktrees do not get.
type LeftBehind struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Path returns a path of a checkout as Options wants it.
func Path(r gitrepo.Repo, given string) (string, error) {
	absolute, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	name, ok := filetree.Inside(r.Dir, filetree.ResolveFolders(absolute))
	switch {
	case !ok || !r.IsCheckout():
		return "", fmt.Errorf("%s is not in the checkout %s", given, r.Dir)
	case name == "." || slices.Contains(strings.Split(name, "/"), ".git"):
		return "", fmt.Errorf("%s cannot be carried; name a file or folder inside the checkout", given)
	case !filetree.Exists(absolute):
		return "", fmt.Errorf("there is no file or folder %s", given)
	}
	return name, nil
}

// input is a file, or a folder with all in it, that worktrees get.
type input struct {
	Path  string
	Files []filetree.File
	Size  int64
	// Module is the path of the submodule that it lies in, if any.
	Module string
	// Ignored says that the user's checkout ignores it, and Named that Options.Paths has it.
	Ignored, Named bool
	// Output says that it is a build's, and so the tests' to change.
	Output bool
	// Repointed holds the text files that name the user's checkout. Their copies name the worktree.
	Repointed filetree.Set
}

func (in *input) add(f filetree.File) { in.Files, in.Size = append(in.Files, f), in.Size+f.Size }

// inputs is all that a search carries.
type inputs struct {
	All  []input
	Left []LeftBehind
	// Alias is as aliasOf returned when they were chosen.
	Alias string
}

const inputsName = "inputs"

// Carrier chooses the inputs of one search, and keeps each worktree's copies of them as they should be.
type Carrier struct {
	*workspace.Base
	inputs inputs
}

// Choose decides what worktrees get, besides the scripts. Until it is called they
// get nothing. A search that waits keeps to what it first decided.
func (c *Carrier) Choose(options Options, scripts []Script) (carried []string, left []LeftBehind, err error) {
	r, stored := c.Repo, filepath.Join(c.Folder, inputsName)
	if c.inputs, err = filetree.ReadGob[inputs](stored); err != nil {
		s := &surveyor{top: r, carry: options, passed: c.Spared(r), limit: carryLimit, alias: aliasOf(r)}
		for _, script := range scripts {
			s.passed[script.Path] = true
		}
		if c.inputs, err = s.survey(); err != nil {
			return nil, nil, err
		}
		err = errors.Join(c.snapshot(), filetree.WriteGob(stored, c.inputs))
	}
	for _, in := range c.inputs.All {
		carried = append(carried, in.Path)
	}
	slices.Sort(carried)
	return carried, c.inputs.Left, err
}

// Recall reads what an earlier run chose, unless this one has chosen.
func (c *Carrier) Recall() {
	if c.inputs.All == nil {
		c.inputs, _ = filetree.ReadGob[inputs](filepath.Join(c.Folder, inputsName)) // without it, copies are saved as work
	}
}

// Largest returns the paths of up to n inputs, from the top of the submodule that
// they lie in, or of the checkout if that is "".
func (c *Carrier) Largest(n int, module string) (paths []string) {
	for _, in := range c.inputs.All[max(0, len(c.inputs.All)-n):] {
		if in.Module == module {
			paths = append(paths, strings.TrimPrefix(in.Path, module+"/"))
		}
	}
	return paths
}

// Unchanged returns the files at and below a path of a worktree that are still copies of the user's.
func (c *Carrier) Unchanged(top gitrepo.Repo, name string) filetree.Set {
	copies := filetree.Set{}
	for _, in := range c.inputs.All {
		if !(filetree.Set{name: true}).Covers(in.Path) && !(filetree.Set{in.Path: true}).Covers(name) {
			continue
		}
		for _, f := range in.Files {
			now, err := filetree.Describe(top.Dir, f.Path)
			copies[f.Path] = err == nil && c.isCopy(top, in, now, f)
		}
	}
	return copies
}
