package inplace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/naming"
)

// survey returns the checkout at a path, and then its submodules, as they are.
// It changes nothing, and fails if they could not be given back after a visit
// to any of the commits.
func (w *Workspace) survey(ctx context.Context, at string, commits []string) ([]*borrowed, error) {
	b := &borrowed{Path: at}
	r := w.repoOf(b)
	needs, err := b.check(ctx, r, commits)
	if err != nil {
		if at != "." {
			err = fmt.Errorf("in the submodule %s, %w", naming.Printable(at), err)
		}
		return nil, err
	}
	if link, err := os.ReadFile(r.Path(".git")); err == nil && at != "." {
		b.Link = string(link)
	}
	all := []*borrowed{b}
	for _, name := range slices.Sorted(maps.Keys(needs)) {
		inner, err := w.survey(ctx, path.Join(at, name), needs[name])
		if err != nil {
			return nil, err
		}
		all = append(all, inner...)
	}
	return all, nil
}

// check notes where HEAD is, and returns the commits that each submodule must visit.
func (b *borrowed) check(ctx context.Context, r gitrepo.Repo, commits []string) (needs map[string][]string, err error) {
	if b.Head, b.Branch = r.Head(); b.Head == "" {
		return nil, fmt.Errorf("the branch %s has no commit yet", b.name())
	}
	if err := checkStashable(ctx, r); err != nil {
		return nil, err
	}
	commits = append([]string{b.Head}, commits...)
	kinds, err := r.Run(ctx, gitrepo.Call{Args: []string{"cat-file", "--batch-check"}, Input: strings.Join(commits, "\n") + "\n"})
	if at := strings.Index(kinds, " missing"); at >= 0 {
		return nil, fmt.Errorf("the commit %.12s is missing, and has to be fetched", kinds[strings.LastIndex(kinds[:at], "\n")+1:])
	}
	index, indexErr := r.Index()
	versions, versionsErr := versionsOf(ctx, r, commits)
	if err := errors.Join(err, indexErr, versionsErr); err != nil {
		return nil, err
	}
	needs = map[string][]string{}
	for _, name := range index.Submodules() {
		if r.Sub(name).IsCheckout() {
			needs[name] = nil
		}
	}
	for _, v := range versions {
		_, populated := needs[v.path]
		switch {
		case !v.IsSubmodule():
		case populated:
			needs[v.path] = append(needs[v.path], v.Hash)
		case !index[v.path].IsSubmodule():
			return nil, fmt.Errorf("commit %.12s has a submodule at %s, and your checkout has none", v.commit, naming.Printable(v.path))
		}
	}
	return needs, checkCollisions(r, index, versions)
}

// checkStashable refuses a checkout that a stash would not bring back whole.
func checkStashable(ctx context.Context, r gitrepo.Repo) error {
	gitDir, err := r.GitDir(ctx)
	if err != nil {
		return err
	}
	if operation, _ := gitrepo.Unfinished(gitDir); operation != "" {
		return fmt.Errorf("%s is in progress", operation)
	}
	if lock := filepath.Join(gitDir, "index.lock"); filetree.Exists(lock) {
		return fmt.Errorf("another git is at work, or has left %s", lock)
	}
	sparse, _ := r.Git(ctx, "config", "--type=bool", "core.sparseCheckout")
	files, err := r.List("ls-files", "-v", "-z")
	for _, line := range files {
		switch tag, name := line[0], line[2:]; {
		case tag == 'h' || tag == 's':
			return fmt.Errorf("%s is marked assume-unchanged, so changes to it would be lost", naming.Printable(name))
		case tag == 'S' && (sparse != "true" || filetree.Exists(r.Path(name))):
			return fmt.Errorf("%s is marked skip-worktree, so changes to it would be lost", naming.Printable(name))
		}
	}
	status, statusErr := r.Status(false)
	for _, c := range status.Changed {
		_, taken := filetree.Lookup(r.Dir, c.Path)
		switch name := naming.Printable(c.Path); {
		case strings.Contains(c.Code, "U") || c.Code == "AA" || c.Code == "DD":
			return fmt.Errorf("%s has unresolved conflicts", name)
		case c.Code == " A":
			return fmt.Errorf("%s was added with --intent-to-add", name)
		case c.Code[1] == 'D' && taken:
			return fmt.Errorf("something untracked stands where %s was", name)
		}
	}
	return errors.Join(err, statusErr)
}

// version is an entry of some commit.
type version struct {
	gitrepo.Entry
	path, commit string
}

// versionsOf returns every path of every commit: each file once, and each
// submodule once for each of its commits.
func versionsOf(ctx context.Context, r gitrepo.Repo, commits []string) (all []version, err error) {
	first, err := r.Tree(commits[0])
	if err != nil {
		return nil, err
	}
	seen := map[version]bool{}
	add := func(v version) {
		key := version{path: v.path}
		if v.IsSubmodule() {
			key.Hash = v.Hash
		}
		if !seen[key] {
			seen[key], all = true, append(all, v)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(first)) {
		add(version{first[name], name, commits[0]})
	}
	// What the first lacks shows up where a commit differs from the one before it in the list.
	var pairs strings.Builder
	for i, commit := range commits[1:] {
		fmt.Fprintln(&pairs, commit, commits[i])
	}
	args := []string{"diff-tree", "--stdin", "-r", "-z", "--raw", "--no-renames", "--no-abbrev", "--ignore-submodules=none"}
	output, err := r.Run(ctx, gitrepo.Call{Args: args, Input: pairs.String()})
	commit := ""
	for rest := gitrepo.Fields(output); len(rest) > 0; rest = rest[1:] {
		if rest[0][0] != ':' {
			commit = rest[0]
			continue
		}
		columns := strings.Fields(rest[0]) // both modes, both hashes, and the kind of change
		if rest = rest[1:]; columns[4] != "D" {
			add(version{gitrepo.Entry{Mode: columns[1], Hash: columns[3]}, rest[0], commit})
		}
	}
	return all, err
}

// checkCollisions refuses if some commit needs the place of a file that git does not hold.
func checkCollisions(r gitrepo.Repo, index gitrepo.Tree, versions []version) error {
	others, err := r.List("ls-files", "--others", "-z")
	if err != nil {
		return err
	}
	// A file takes its own path, and keeps those that lead to it from being files.
	taken, leadsTo := map[string]string{}, map[string]string{}
	note := func(name, title string) {
		taken[name] = title
		for step := range filetree.Prefixes(name) {
			leadsTo[step] = title
		}
	}
	for _, name := range others {
		note(strings.TrimSuffix(name, "/"), "your untracked or ignored "+naming.Printable(name))
	}
	for _, name := range index.Submodules() {
		if entries, _ := os.ReadDir(r.Path(name)); len(entries) > 0 {
			note(name, "your submodule "+naming.Printable(name))
		}
	}
	for _, v := range versions {
		if v.IsSubmodule() && index[v.path].IsSubmodule() {
			continue
		}
		title := leadsTo[v.path]
		for step := range filetree.Prefixes(v.path) {
			if taken[step] != "" {
				title = taken[step]
			}
		}
		if title != "" {
			return fmt.Errorf("commit %.12s has %s, which would overwrite %s", v.commit, naming.Printable(v.path), title)
		}
	}
	return nil
}
