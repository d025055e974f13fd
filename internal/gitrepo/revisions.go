package gitrepo

import (
	"context"
	"fmt"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
)

// Resolve returns the full hash of the commit that a revision names.
func (r Repo) Resolve(ctx context.Context, revision string) (string, error) {
	verify := func(name string) (string, error) {
		return r.Git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
	}
	name := revision
	var err error
	if strings.HasPrefix(revision, ":/") { // all that follows is a pattern, so nothing can be added to it
		name, err = verify(revision)
	}
	if err == nil {
		name, err = verify(name + "^{commit}")
	}
	if ctx.Err() == nil && (err != nil || strings.HasPrefix(name, "^")) {
		return "", fmt.Errorf("%q names no commit", revision)
	}
	return name, err
}

// Explain adds to the error about a revision that a shallow clone may be the cause.
func (r Repo) Explain(ctx context.Context, err error) error {
	if shallow, _ := r.Git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return fmt.Errorf("%w; this is a shallow clone, so it may only be missing here: run 'git fetch --unshallow --tags'", err)
	}
	return err
}

// IsRange reports whether git takes some text for a range, such as a..b or a^!.
func IsRange(text string) bool {
	if strings.HasPrefix(text, ":/") {
		return false
	}
	return rangeMark().MatchString(braces().ReplaceAllString(text, ""))
}

var (
	braces    = lazy.Regexp(`\{[^}]*\}`)
	rangeMark = lazy.Regexp(`\.\.|\^(!|-\d*)$`)
)

// Ends returns the commits that a range leaves out, and the one that it leads to.
func (r Repo) Ends(ctx context.Context, revisions string) (old []string, tip string, err error) {
	listing, err := r.Git(ctx, "rev-parse", "--revs-only", "--end-of-options", revisions)
	var tips []string
	for _, word := range strings.Fields(listing) {
		name, excluded := strings.CutPrefix(word, "^")
		if hash, err := r.Resolve(ctx, name); err != nil {
			continue // git repeats the option before the range
		} else if excluded {
			old = append(old, hash)
		} else {
			tips = append(tips, hash)
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, "", ctx.Err()
	case len(tips) > 1:
		return nil, "", fmt.Errorf("%q has two newer ends; write the range as GOOD..BAD, with two dots", revisions)
	case err != nil || len(tips) == 0 || len(old) == 0:
		return nil, "", r.Explain(ctx, fmt.Errorf("%q names no range of commits", revisions))
	}
	return old, tips[0], nil
}

// Expand returns the commits of a range such as a..b, or the one of a revision.
func (r Repo) Expand(ctx context.Context, revisions string) ([]string, error) {
	if !IsRange(revisions) {
		hash, err := r.Resolve(ctx, revisions)
		return []string{hash}, err
	}
	list, err := r.Git(ctx, "rev-list", "--end-of-options", revisions, "--")
	return strings.Fields(list), err
}

// IsAncestor reports whether the first commit is the second or leads to it.
func (r Repo) IsAncestor(ctx context.Context, older, newer string) bool {
	return r.Do(ctx, "merge-base", "--is-ancestor", older, newer) == nil
}
