package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/gitrepo"
)

func (g *gitSite) lookUp(revision string) (string, error) {
	graph := g.search.problem.Graph
	if _, ok := graph.Index(revision); ok {
		return revision, nil
	}
	// In one of the search's worktrees, HEAD is the commit being tested.
	repo := g.repo
	if here, err := os.Getwd(); err == nil {
		if parent, err := workspacesFolder(); err == nil && strings.HasPrefix(here, parent) {
			repo.Dir = here
		}
	}
	hash, err := repo.Resolve(context.Background(), revision)
	if _, ok := graph.Index(hash); err == nil && !ok {
		err = fmt.Errorf("%s is not among the commits being searched", revision)
	}
	return hash, err
}

// inTable asks git only about names, since a table may list a whole history by its hashes.
func (g *gitSite) inTable(revision string) (string, error) {
	graph := g.search.problem.Graph
	if g.search.hashes == nil {
		g.search.hashes = g.repo.Hashes(context.Background(), graph)
	}
	hash, settled := g.search.hashes.Complete(revision)
	if settled {
		return hash, nil
	}
	hash, err := g.repo.Resolve(context.Background(), revision)
	if _, ok := graph.Index(hash); !ok {
		return "", err
	}
	return hash, nil
}

// expand returns the commits being searched that are among some revisions.
func (g *gitSite) expand(revisions string) ([]string, error) {
	graph := g.search.problem.Graph
	if _, ok := graph.Index(revisions); ok {
		return []string{revisions}, nil
	}
	hashes, err := g.repo.Expand(context.Background(), revisions)
	return slices.DeleteFunc(hashes, func(hash string) bool {
		_, ok := graph.Index(hash)
		return !ok
	}), err
}

// commit returns what is known of a commit: only its hash if the repository
// has gone, since a journal can be read anywhere.
func (g *gitSite) commit(hash string) gitrepo.Commit {
	if _, known := g.commits[hash]; !known {
		g.commits[hash], _ = g.repo.Describe(context.Background(), hash)
	}
	return g.commits[hash]
}

func (g *gitSite) title(hash string) string {
	return fmt.Sprintf("%.12s %.60s", hash, g.commit(hash).Subject)
}
