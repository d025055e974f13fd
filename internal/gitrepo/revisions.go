package gitrepo

import (
	"context"
	"fmt"
	"strings"
)

// Resolve returns the full hash of the commit that a revision names.
func (r Repo) Resolve(ctx context.Context, revision string) (string, error) {
	hash, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%q names no commit", revision)
	}
	return hash, err
}

// Expand returns the commits of a range such as a..b, or the one of a revision.
func (r Repo) Expand(ctx context.Context, revisions string) ([]string, error) {
	if !strings.Contains(revisions, "..") {
		hash, err := r.Resolve(ctx, revisions)
		return []string{hash}, err
	}
	list, err := r.git(ctx, "rev-list", "--end-of-options", revisions, "--")
	return strings.Fields(list), err
}

// IsAncestor reports whether the first commit is the second or leads to it.
func (r Repo) IsAncestor(ctx context.Context, older, newer string) bool {
	return r.do(ctx, "merge-base", "--is-ancestor", older, newer) == nil
}

// Commit is what a user wants to know of a culprit.
type Commit struct {
	Hash    string `json:"hash"`
	Author  string `json:"author"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
	// Files holds what it changes; for a merge, against its first parent.
	Files []string `json:"files"`
}

// Describe returns a commit's details.
func (r Repo) Describe(ctx context.Context, hash string) (Commit, error) {
	shown, err := r.git(ctx, "log", "-1", "--no-show-signature", "--first-parent", "-m", "--root", "--name-only", "-z",
		"--format=%aN <%aE>%x00%aI%x00%s", "--end-of-options", hash, "--")
	fields := strings.Split(strings.TrimSuffix(shown, "\x00"), "\x00")
	if err != nil || len(fields) < 3 {
		return Commit{Hash: hash}, err
	}
	files := fields[3:]
	if len(files) > 0 {
		files[0] = strings.TrimPrefix(files[0], "\n")
	}
	return Commit{hash, fields[0], fields[1], fields[2], files}, nil
}
