package gitrepo

import (
	"context"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
)

// Mainline returns a commit, its first parent, and so on to the first commit that the repository has.
func (r Repo) Mainline(ctx context.Context, tip string) ([]string, error) {
	listing, err := r.Git(ctx, "rev-list", "--first-parent", tip, "--")
	return strings.Fields(listing), err
}

var (
	version    = lazy.Regexp(`\d[._-]\d|(^|[^a-z])[vr]\d+$`)
	prerelease = lazy.Regexp(`(^|[^a-z])(rc|alpha|beta|pre(view)?|dev|nightly|snapshot|canary)([^a-z]|$)|\d[ab]\d+$`)
)

// Releases returns, by commit, a tag that is named as releases are.
func (r Repo) Releases(ctx context.Context) (map[string]string, error) {
	listing, err := r.Git(ctx, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname) %(*objectname)", "refs/tags")
	tags := map[string]string{}
	for line := range strings.Lines(listing) {
		columns := strings.Fields(line)
		if name := strings.ToLower(columns[0]); version().MatchString(name) && !prerelease().MatchString(name) {
			tags[columns[len(columns)-1]] = columns[0]
		}
	}
	return tags, err
}

// IsShallow reports whether the repository lacks the start of its history.
func (r Repo) IsShallow(ctx context.Context) bool {
	shallow, _ := r.Git(ctx, "rev-parse", "--is-shallow-repository") // if git fails, the next call will say why
	return shallow == "true"
}
