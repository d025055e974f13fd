package gitrepo

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Move is a change of the commit that a submodule is at.
type Move struct {
	Submodule
	From, To string
}

// Moves returns the submodules that a commit moves, against its first parent, and
// whether it changes anything else.
func (r Repo) Moves(ctx context.Context, commit string) (moves []Move, others bool, err error) {
	listing, err := r.Git(ctx, "diff-tree", "-r", "-z", "--raw", "--no-renames", "--no-commit-id", "--ignore-submodules=none",
		"--diff-merges=first-parent", commit)
	for change := range slices.Chunk(Fields(listing), 2) {
		if columns := strings.Fields(change[0]); len(change) == 2 && strings.HasPrefix(change[0], ":160000 160000 ") {
			moves = append(moves, Move{Submodule{Path: change[1]}, columns[2], columns[3]})
		} else {
			others = true
		}
	}
	if err != nil || moves == nil {
		return nil, others, err
	}
	tree, err := r.Tree(commit)
	for _, module := range r.Submodules(commit, tree) {
		if at := slices.IndexFunc(moves, func(move Move) bool { return move.Path == module.Path }); at >= 0 {
			moves[at].Name = module.Name
		}
	}
	return moves, others, err
}

// RepoOf returns the user's copy of a submodule, which may not exist: its checkout, or else what git keeps of it.
func (r Repo) RepoOf(ctx context.Context, module Submodule) Repo {
	if checkout := r.Sub(module.Path); checkout.IsCheckout() {
		return checkout
	}
	common, _ := r.Git(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir") // a failure shows when the copy is used
	return Repo{filepath.Join(common, "modules", module.Name)}
}

// WithSubmoduleAt returns a child of a commit that differs from it only in having the submodule at
// a path at another commit. The same arguments give the same child. No ref leads to it, so git prunes it in time.
func (r Repo) WithSubmoduleAt(ctx context.Context, commit, path, at string) (string, error) {
	tree, err := r.replaceEntry(ctx, commit, strings.Split(path, "/"), at)
	if err != nil {
		return "", err
	}
	date, err := r.Git(ctx, "log", "-1", "--no-show-signature", "--format=%cd", "--date=raw", commit, "--")
	if err != nil {
		return "", err
	}
	text := fmt.Sprintf("tree %s\nparent %s\nauthor sonde <> %s\ncommitter sonde <> %[3]s\n\nWith %s at %s\n", tree, commit, date, path, at)
	return r.Run(ctx, Call{Args: []string{"hash-object", "-t", "commit", "-w", "--stdin"}, Input: text})
}

// replaceEntry writes a tree in which a path leads to another object.
func (r Repo) replaceEntry(ctx context.Context, tree string, path []string, object string) (string, error) {
	if len(path) == 0 {
		return object, nil
	}
	listing, err := r.Git(ctx, "ls-tree", "-z", "--full-tree", tree)
	if err != nil {
		return "", err
	}
	entries := Fields(listing)
	for i, entry := range entries {
		if described, name, _ := strings.Cut(entry, "\t"); name == path[0] {
			old := described[strings.LastIndexByte(described, ' ')+1:]
			replaced, err := r.replaceEntry(ctx, old, path[1:], object)
			if err != nil {
				return "", err
			}
			entries[i] = strings.Replace(entry, old, replaced, 1)
		}
	}
	return r.Run(ctx, Call{Args: []string{"mktree", "-z", "--missing"}, Input: strings.Join(entries, "\x00") + "\x00"})
}
