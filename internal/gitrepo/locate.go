package gitrepo

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// IsRepository reports whether a folder is still the top of a checkout, or a bare repository.
func IsRepository(dir string) bool {
	_, checkout := os.Stat(filepath.Join(dir, ".git"))
	_, bare := os.Stat(filepath.Join(dir, "objects"))
	return checkout == nil || bare == nil
}

// Related returns the tops of the repository's worktrees, and of the checkouts
// of which it is a submodule.
func (r Repo) Related(ctx context.Context) (dirs []string) {
	listing, _ := r.Git(ctx, "worktree", "list", "--porcelain")
	for line := range strings.SplitSeq(listing, "\n") {
		if dir, ok := strings.CutPrefix(line, "worktree "); ok {
			dirs = append(dirs, dir)
		}
	}
	if outer, _ := r.Git(ctx, "rev-parse", "--show-superproject-working-tree"); outer != "" {
		dirs = append(dirs, Repo{outer}.Related(ctx)...)
	}
	return dirs
}

// Having returns those of some full hashes that name a commit of the repository.
func (r Repo) Having(ctx context.Context, hashes []string) map[string]bool {
	having := map[string]bool{}
	for chunk := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(hashes))), 500) {
		// Unlike cat-file, this fetches nothing in a partial clone.
		args := []string{"rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--end-of-options"}
		listing, _ := r.Git(ctx, slices.Concat(args, chunk, []string{"--"})...)
		for _, hash := range strings.Fields(listing) {
			having[hash] = true
		}
	}
	return having
}

// A search's own folder holds a file of its state, and a worktree for each job.
const (
	StateFile      = "ledger.json"
	WorktreePrefix = "checkout-"
)

// WaitingIn returns the journal of the search that waits for an answer about the
// worktree around a folder, or "" if the folder is in no such worktree.
func WaitingIn(folder string) string {
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if strings.HasPrefix(filepath.Base(folder), WorktreePrefix) {
			var state struct {
				Waiting string `json:"waiting"`
			}
			data, _ := os.ReadFile(filepath.Join(filepath.Dir(folder), StateFile))
			if json.Unmarshal(data, &state) == nil && state.Waiting != "" {
				return state.Waiting
			}
		}
	}
	return ""
}
