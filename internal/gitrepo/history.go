package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/dag"
)

// Range selects commits, by full hashes: those that lead to New and to no Old.
type Range struct {
	Old, New    []string
	FirstParent bool
	// Paths, if any, keeps the commits that touch them. They are relative to Folder,
	// which is as for Find.
	Paths  []string
	Folder string
}

// History is a range as a graph whose vertices are full hashes.
type History struct {
	// Graph also holds the old ends and the merge bases, upstream of the rest.
	Graph *dag.Graph
	// New holds the new ends. With paths, each is replaced by the last commit
	// before it to touch them.
	New []string
	// Bases holds the merge bases that are not old ends themselves. The search
	// may take them to be like the old ends only once a test has shown it.
	Bases []string
}

// History reads a range.
func (r Repo) History(ctx context.Context, selected Range) (*History, error) {
	list := func(flag string, tips ...string) (string, error) {
		args := append([]string{"rev-list", "--topo-order", flag}, tips...)
		for _, old := range selected.Old {
			args = append(args, "^"+old)
		}
		if selected.FirstParent {
			args = append(args, "--first-parent")
		}
		return Repo{selected.Folder}.Git(ctx, slices.Concat(args, []string{"--"}, selected.Paths)...)
	}
	history := &History{}
	for _, tip := range selected.New {
		last, err := list("--max-count=1", tip)
		switch {
		case err != nil:
			return nil, err
		case last == "" && len(selected.Paths) > 0:
			return nil, fmt.Errorf("no commit in the range up to %.12s touches %s", tip, strings.Join(selected.Paths, ", "))
		case last == "":
			return nil, fmt.Errorf("%.12s: %w", tip, ErrEmptyRange)
		}
		history.New = append(history.New, last)
		// With no common ancestor, git fails and there is nothing to test.
		bases, _ := r.Git(ctx, slices.Concat([]string{"merge-base", "--all", tip}, selected.Old)...)
		for _, base := range strings.Fields(bases) {
			if !slices.Contains(selected.Old, base) && !slices.Contains(history.Bases, base) {
				history.Bases = append(history.Bases, base)
			}
		}
	}
	listing, err := list("--parents", history.New...)
	if err != nil {
		return nil, err
	}
	if err := r.checkWhole(ctx, selected); err != nil {
		return nil, err
	}
	history.Graph, err = graphOf(listing, slices.Concat(history.Bases, selected.Old), selected.FirstParent)
	return history, err
}

// checkWhole refuses a range that a shallow clone cuts short. The commit at the
// cut would take the blame for all that is missing.
func (r Repo) checkWhole(ctx context.Context, selected Range) error {
	if shallow, err := r.Git(ctx, "rev-parse", "--is-shallow-repository"); shallow != "true" {
		return err
	}
	ends := slices.Concat(selected.New, []string{"--not"}, selected.Old, []string{"--"})
	roots, err := r.Git(ctx, append([]string{"rev-list", "--max-parents=0"}, ends...)...)
	for _, root := range strings.Fields(roots) {
		if commit, _ := r.Git(ctx, "cat-file", "commit", root); strings.Contains(commit, "\nparent ") {
			return fmt.Errorf("this is a shallow clone, and the history before %.12s is missing; run 'git fetch --unshallow'", root)
		}
	}
	return err
}

// ErrEmptyRange means that a new end is an old end, or comes before one.
var ErrEmptyRange = errors.New("the range is empty")

// graphOf builds the graph from lines of a commit and its parents, newest
// first. The old ends stand in for the parents that are outside the range.
func graphOf(listing string, old []string, firstParent bool) (*dag.Graph, error) {
	var builder dag.Builder
	inside := map[string]bool{}
	for _, end := range old {
		inside[end] = true
		builder.Vertex(end)
	}
	for _, line := range slices.Backward(strings.Split(listing, "\n")) {
		hashes := strings.Fields(line)
		commit, parents := hashes[0], hashes[1:]
		if firstParent {
			parents = parents[:min(1, len(parents))]
		}
		inside[commit] = true
		builder.Vertex(commit)
		for _, parent := range parents {
			if inside[parent] {
				builder.Edge(parent, commit)
				continue
			}
			for _, end := range old {
				builder.Edge(end, commit)
			}
		}
	}
	return builder.Graph()
}
