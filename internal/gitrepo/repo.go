// Package gitrepo reads a commit history as a graph, and checks commits out for
// testing. It drives the git program, so the user's configuration applies.
package gitrepo

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Repo is a repository, by the top of its checkout or, if bare, its own folder.
// The Dir "." stands for whichever one git finds from the caller's folder and
// variables; for any other, those variables are ignored.
type Repo struct {
	Dir string `json:"dir"`
}

// Find returns the repository that git would work on: the one that holds the
// current folder, unless GIT_DIR names another.
func Find(ctx context.Context) (Repo, error) {
	gitDir, err := Repo{"."}.gitDir(ctx)
	if err != nil {
		return Repo{}, err
	}
	// With GIT_DIR set, git takes any folder for the top of the checkout. The
	// true one leads back to the repository without that help.
	claimed, _ := Repo{"."}.git(ctx, "rev-parse", "--show-toplevel")
	here, _ := os.Getwd()
	linked, _ := os.ReadFile(filepath.Join(gitDir, "gitdir"))
	for _, dir := range []string{claimed, here, gitDir, filepath.Dir(gitDir), filepath.Dir(strings.TrimSpace(string(linked)))} {
		if !filepath.IsAbs(dir) {
			continue
		}
		if found, _ := (Repo{dir}).gitDir(ctx); found != gitDir {
			continue
		}
		if top, err := (Repo{dir}).git(ctx, "rev-parse", "--show-toplevel"); err == nil {
			return Repo{top}, nil
		}
	}
	return Repo{gitDir}, ctx.Err()
}

// gitDir returns the folder in which git keeps this checkout's HEAD and index.
func (r Repo) gitDir(ctx context.Context) (string, error) {
	return r.git(ctx, "rev-parse", "--absolute-git-dir")
}

// path returns where a path from the top of the checkout is.
func (r Repo) path(name string) string { return filepath.Join(r.Dir, name) }

// isCheckout reports whether Dir is the top of a checkout. In a folder that is
// not, git would work on the repository around it.
func (r Repo) isCheckout() bool { return exists(r.path(".git")) }
