package gitbisect

import (
	"context"
	"fmt"

	"github.com/sonde/sonde/internal/gitrepo"
)

// Locate returns where the repository is now: at Dir, or around the current folder
// if it has been moved there. A clone or a copy of it is another repository.
func (h *History) Locate(ctx context.Context) (dir string, err error) {
	here, err := gitrepo.Find(ctx, ".")
	switch {
	case err == nil && here.Dir != h.Dir && h.Identity != "" && h.isIn(ctx, here):
		return here.Dir, nil // even if a copy has been put at Dir
	case h.isIn(ctx, h.repo()):
		return h.Dir, nil
	case err == nil && h.Identity == "" && h.hasCommits(ctx, here):
		return here.Dir, nil
	case err == nil && here.IsCopyOf(gitrepo.Identity(h.Identity)):
		return "", fmt.Errorf("the repository is no longer at %s, and this is a copy of it; "+
			"run this in the original or, if that has gone, move this copy there", h.Dir)
	}
	return "", h.movedError()
}

// MoveTo takes the history to the repository in a folder, such as one that Locate
// has returned. It gives that repository an Identity, in a file in git's folder, if it has none.
func (h *History) MoveTo(dir string) {
	h.Dir = dir
	h.Identity = string(h.repo().Identify())
}

func (h *History) movedError() error {
	if gitrepo.IsRepository(h.Dir) {
		return fmt.Errorf("the repository is no longer at %s, where another has taken its place; "+
			"if it has moved, run this from inside it", h.Dir)
	}
	return fmt.Errorf("the repository is no longer at %s; if it has moved, run this from inside it", h.Dir)
}

func (h *History) isIn(ctx context.Context, repo gitrepo.Repo) bool {
	return repo.Is(gitrepo.Identity(h.Identity), h.Dir) && h.hasCommits(ctx, repo)
}

func (h *History) hasCommits(ctx context.Context, repo gitrepo.Repo) bool {
	if h.Graph == nil || h.Graph.Len() == 0 {
		return false
	}
	commit := h.Graph.Name(h.Graph.Len() - 1) // the graph ends with a commit of the range
	return repo.Having(ctx, []string{commit})[commit]
}
