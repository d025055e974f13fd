// Package gitrepo reads a commit history as a graph, and checks commits out for
// testing. It drives the git program, so the user's configuration applies.
package gitrepo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Repo is a repository, by the top of its checkout or, if bare, its own folder.
type Repo struct {
	Dir string `json:"dir"`
}

// Find returns the repository that holds the current folder.
func Find(ctx context.Context) (Repo, error) {
	dir, err := Repo{"."}.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		dir, err = Repo{"."}.git(ctx, "rev-parse", "--absolute-git-dir")
	}
	// Left set, these would send commands in a worktree to the user's checkout.
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"} {
		err = errors.Join(err, os.Unsetenv(name))
	}
	return Repo{dir}, err
}

// git runs one git command, and returns its output without the last line end.
func (r Repo) git(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", r.Dir}, args...)...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	// Interrupted, git removes its lock files; killed, it would leave them.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	output, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && complaint.Len() > 0:
		return "", fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(complaint.String()))
	case err != nil:
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}

// do runs a git command for its effect.
func (r Repo) do(ctx context.Context, args ...string) error {
	_, err := r.git(ctx, args...)
	return err
}
