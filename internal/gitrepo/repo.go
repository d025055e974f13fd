// Package gitrepo asks git about a repository: its revisions, files, submodules and
// stashes. It drives the git program, so the user's configuration applies.
package gitrepo

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/sonde/sonde/internal/filetree"
)

// Repo is a repository, by the top of its checkout or, if bare, its own folder.
// The Dir "." stands for whichever one git finds from the caller's folder and
// variables; for any other, those variables are ignored.
type Repo struct {
	Dir string `json:"dir"`
}

// Find returns the repository that holds a folder. For "." it is the one that git
// would work on, which GIT_DIR may name.
func Find(ctx context.Context, folder string) (Repo, error) {
	gitDir, err := Repo{folder}.GitDir(ctx)
	if err != nil {
		return Repo{}, err
	}
	// With GIT_DIR set, git takes any folder for the top of the checkout. The
	// true one leads back to the repository without that help.
	claimed, _ := Repo{folder}.Git(ctx, "rev-parse", "--show-toplevel")
	here, _ := filepath.Abs(folder)
	linked, _ := os.ReadFile(filepath.Join(gitDir, "gitdir"))
	for _, dir := range []string{claimed, here, gitDir, filepath.Dir(gitDir), filepath.Dir(strings.TrimSpace(string(linked)))} {
		if !filepath.IsAbs(dir) {
			continue
		}
		if found, _ := (Repo{dir}).GitDir(ctx); found != gitDir {
			continue
		}
		if top, err := (Repo{dir}).Git(ctx, "rev-parse", "--show-toplevel"); err == nil {
			return Repo{top}, nil
		}
	}
	return Repo{gitDir}, ctx.Err()
}

// GitDir returns the folder in which git keeps this checkout's HEAD and index.
func (r Repo) GitDir(ctx context.Context) (string, error) {
	return r.Git(ctx, "rev-parse", "--absolute-git-dir")
}

// Path returns where a path from the top of the checkout is.
func (r Repo) Path(name string) string { return filepath.Join(r.Dir, name) }

// IsCheckout reports whether Dir is the top of a checkout. In a folder that is
// not, git would work on the repository around it.
func (r Repo) IsCheckout() bool { return filetree.Exists(r.Path(".git")) }

// Sub returns the repository at a path from the top of the checkout, such as a submodule.
func (r Repo) Sub(name string) Repo { return Repo{Dir: r.Path(name)} }
