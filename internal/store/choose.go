package store

import (
	"cmp"
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/sonde/sonde/internal/gitrepo"
)

// Search is a journal that exists, as seen from where the user is.
type Search struct {
	Entry
	// Here says that it belongs where the user is. Foreign says that it is
	// another repository's, and must not be changed unless the user names it.
	Here, Foreign bool

	nearness int
}

// Searches returns every search that is known: first those that belong where the
// user is, the nearest and then the latest first; then the others, the latest first.
func Searches(ctx context.Context, describe Describe) ([]Search, error) {
	all, err := entries(describe)
	if err != nil {
		return nil, err
	}
	user := locate(ctx, all)
	var searches []Search
	for _, entry := range all {
		s := user.place(entry, describe)
		if !exists(s.Journal) {
			continue
		}
		if len(searches) == 0 && entry.Folder == "" && entry.Repository == "" {
			s.Here, s.nearness = true, len(user.folder) // a journal that does not say where it belongs may belong here
		}
		searches = append(searches, s)
	}
	slices.SortStableFunc(searches, func(a, b Search) int { return cmp.Compare(b.nearness, a.nearness) })
	seen := map[string]bool{}
	return slices.DeleteFunc(searches, func(s Search) bool {
		again := seen[s.Journal]
		seen[s.Journal] = true
		return again
	}), nil
}

// location is where the user is.
type location struct {
	folder, checkout string
	// The rest is known only if some search is of commits.
	repo gitrepo.Repo
	// related holds the repository's other worktrees, and the checkouts of which it is a submodule.
	related []string
	// has holds the searches' commits that the repository has.
	has map[string]bool
	// checked holds what isIn has found, since that runs git.
	checked map[History]bool
	// waiting is the journal of the search whose worktree this is, if it is one.
	waiting string
}

func workingFolder() string {
	folder, _ := os.Getwd() // without one, nothing belongs here
	if real, err := filepath.EvalSymlinks(folder); err == nil && folder != "" {
		return real
	}
	return folder
}

// checkoutAround needs no git, which a user of the other searches may not have.
func checkoutAround(folder string) string {
	for ; folder != ""; folder = filepath.Dir(folder) {
		if exists(filepath.Join(folder, ".git")) {
			return folder
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	return ""
}

func locate(ctx context.Context, all []Entry) location {
	user := location{folder: workingFolder(), checked: map[History]bool{}}
	user.checkout = checkoutAround(user.folder)
	var commits []string
	for _, entry := range all {
		if entry.Commit != "" {
			commits = append(commits, entry.Commit)
		}
	}
	if len(commits) == 0 {
		return user
	}
	user.waiting = gitrepo.WaitingIn(user.folder)
	if repo, err := gitrepo.Find(ctx, "."); err == nil {
		user.repo, user.related, user.has = repo, repo.Related(ctx), repo.Having(ctx, commits)
	}
	return user
}

// The nearness of a search is the length of the path that it shares with the user, or one of these.
const (
	elsewhere      = 0
	sameRepository = 1
	inItsWorktree  = math.MaxInt
)

func (h History) isIn(repo gitrepo.Repo) bool {
	return repo.Is(gitrepo.Identity(h.Identity), h.Repository)
}

// isIn reports whether the user is in the repository of a search.
func (user location) isIn(h History) bool {
	if !user.has[h.Commit] {
		return false
	}
	h.Commit = ""
	is, known := user.checked[h]
	if !known {
		is = h.isIn(user.repo)
		user.checked[h] = is
	}
	return is
}

// place says how near a search is, and follows its journal if that has moved with the repository.
func (user location) place(entry Entry, describe Describe) Search {
	s := Search{Entry: entry}
	_, below := within(entry.Folder, user.folder)
	switch isHistory := entry.Repository != ""; {
	case entry.Journal == user.waiting:
		s.nearness = inItsWorktree
	case isHistory && user.isIn(entry.History):
		s.nearness, s.Repository = len(user.folder), user.repo.Dir
		if moved := Moved(entry.Journal, entry.Repository, user.repo.Dir); !exists(entry.Journal) && exists(moved) {
			// The entry may be older than a move, and this a copy of the journal's repository.
			if _, now := describe(moved); user.isIn(now) {
				s.Journal = moved
			}
		}
	case isHistory && slices.Contains(user.related, entry.Repository) && entry.isIn(gitrepo.Repo{Dir: entry.Repository}):
		s.nearness = sameRepository
	case isHistory && user.checkout == "" && entry.Folder == user.folder:
		s.nearness = len(user.folder) // the user named it here before
	case isHistory:
		s.Foreign = true
	case entry.Checkout == user.checkout && below:
		s.nearness = len(entry.Folder)
	case entry.Checkout != "" && entry.Checkout == user.checkout:
		s.nearness = sameRepository
	default:
		s.Foreign = user.checkout != "" && exists(entry.Checkout)
	}
	s.Here = s.nearness != elsewhere
	return s
}
