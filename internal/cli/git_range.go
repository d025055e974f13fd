package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/gitrepo"
)

// read fills in the search's problem from the repository.
func (f *gitFlags) read(ctx context.Context, s *search) error {
	repo, err := gitrepo.Find(ctx)
	if err != nil {
		return err
	}
	// This comes first, because it may move HEAD back to where the user had it.
	parent, err := s.sweepWorkspaces(repo)
	if err != nil {
		return err
	}
	if _, err := os.Stat(s.who.journal); err != nil {
		if err := repo.CheckFree(parent, ""); err != nil {
			return err
		}
	}
	switch {
	case f.inPlace:
		s.settings.Checkout = gitrepo.InPlace
	case f.noCheckout:
		s.settings.Checkout = gitrepo.NoCheckout
	}
	c := &s.settings.Cut
	if err := f.splitRanges(ctx, repo, s.settings); err != nil {
		return err
	}
	if f.bisectLog != "" {
		if err := f.importLog(ctx, repo, c); err != nil {
			return err
		}
	}
	if err := f.resolveEnds(ctx, repo, s); err != nil {
		return err
	}
	history, err := repo.History(ctx, f.selected)
	if errors.Is(err, gitrepo.ErrEmptyRange) && !f.fix {
		return fmt.Errorf("%w: the bad commit is a good one, or comes before one; to find what mended it, add --find-fix", err)
	}
	if err != nil {
		return err
	}
	switch {
	case c.Shape == cut.Window:
		history.New = f.selected.New // the range's tips are no ends
	case f.fix:
		c.Good, c.Bad = history.New, f.selected.Old
	default:
		c.Good, c.Bad = f.selected.Old, history.New
	}
	c.Known = slices.DeleteFunc(c.Known, func(seen cut.Observation) bool {
		_, inRange := history.Graph.Index(seen.Vertex)
		return !inRange
	})
	standIns := slices.DeleteFunc(slices.Clone(history.New), func(hash string) bool { return slices.Contains(f.selected.New, hash) })
	s.problem = problem{File: &graphfile.File{Graph: history.Graph}, Git: &gitProblem{repo, history.Bases, standIns, f.selected.Paths, f.fix}}
	if s.kind == kindContexts && len(s.problem.Git.presumed()) > 0 {
		return errors.New("with --contexts, --good must be an ancestor of --bad, and --bad must touch any --path")
	}
	return nil
}

// splitRanges turns a range, as an argument or in place of a revision, into --good and --bad.
func (f *gitFlags) splitRanges(ctx context.Context, repo gitrepo.Repo, s *settings) error {
	if len(f.ranges) > 0 && !gitrepo.IsRange(f.ranges[0]) {
		return fmt.Errorf("unexpected argument %q; give a range as GOOD..BAD, and a command to run after --", f.ranges[0])
	}
	ranges := slices.DeleteFunc(slices.Concat(f.ranges, s.Cut.Good, s.Cut.Bad), func(text string) bool { return !gitrepo.IsRange(text) })
	s.Cut.Good, s.Cut.Bad = slices.DeleteFunc(s.Cut.Good, gitrepo.IsRange), slices.DeleteFunc(s.Cut.Bad, gitrepo.IsRange)
	older, newer := &s.Cut.Good, &s.Cut.Bad
	if f.fix {
		older, newer = newer, older
	}
	for _, text := range ranges {
		old, tip, err := repo.Ends(ctx, text)
		if err != nil {
			return err
		}
		*older, *newer, s.Source = append(*older, old...), append(*newer, tip), text
	}
	return nil
}

// resolveEnds turns --good and --bad into the old and new ends of the range.
func (f *gitFlags) resolveEnds(ctx context.Context, repo gitrepo.Repo, s *search) error {
	older, newer, olderFlag := s.settings.Cut.Good, s.settings.Cut.Bad, "--good"
	if f.fix && len(newer) > 0 {
		older, newer, olderFlag = newer, older, "--bad"
	}
	if len(older) == 0 {
		return fmt.Errorf("give an earlier revision to search from, with %s", olderFlag)
	}
	if len(newer) == 0 && s.settings.Cut.Shape == cut.Window {
		newer = older[len(older)-1:] // widen finds the tips
	} else if len(newer) == 0 {
		newer = []string{"HEAD"}
	}
	if s.settings.Source == "" {
		s.settings.Source = fmt.Sprintf("%.24s..%.24s", older[0], newer[0])
	}
	for i, revision := range slices.Concat(older, newer) {
		hash, err := repo.Resolve(ctx, revision)
		if err != nil {
			return repo.Explain(ctx, err)
		}
		if i < len(older) {
			f.selected.Old = append(f.selected.Old, hash)
		} else {
			f.selected.New = append(f.selected.New, hash)
		}
	}
	if s.settings.Cut.Shape == cut.Window {
		return f.widen(ctx, repo)
	}
	if !f.fix {
		return nil
	}
	// People also write the ends of a fix as they would for git bisect, old first.
	backwards := f.selected.New[0] != f.selected.Old[0] && repo.IsAncestor(ctx, f.selected.New[0], f.selected.Old[0])
	if backwards {
		f.selected.Old, f.selected.New = f.selected.New, f.selected.Old
	}
	if backwards || olderFlag == "--good" {
		s.say("looking for a fix, so taking the older %.12s as broken and %.12s as mended", f.selected.Old[0], f.selected.New[0])
	}
	return nil
}

// widen makes the range run on past a window: to the good commits that follow
// another, or else to HEAD.
func (f *gitFlags) widen(ctx context.Context, repo gitrepo.Repo) error {
	good, tips := slices.Clone(f.selected.Old), len(f.selected.New)
	f.selected.Old = slices.DeleteFunc(f.selected.Old, func(commit string) bool {
		later := slices.ContainsFunc(good, func(other string) bool { return other != commit && repo.IsAncestor(ctx, other, commit) })
		if later {
			f.selected.New = append(f.selected.New, commit)
		}
		return later
	})
	head, err := repo.Resolve(ctx, "HEAD")
	if err == nil && len(f.selected.New) == tips && repo.IsAncestor(ctx, f.selected.New[0], head) {
		f.selected.New = append(f.selected.New, head)
	}
	f.selected.New = slices.DeleteFunc(f.selected.New, func(commit string) bool { return slices.Contains(f.selected.Old, commit) })
	if err == nil && len(f.selected.New) == 0 {
		return gitrepo.ErrEmptyRange
	}
	return err
}

// importLog takes a log's first verdicts as the ends, and the rest as known.
func (f *gitFlags) importLog(ctx context.Context, repo gitrepo.Repo, c *cutSettings) error {
	log, err := gitrepo.ReadBisectLog(f.bisectLog)
	if err != nil {
		return err
	}
	f.selected.FirstParent = f.selected.FirstParent || log.FirstParent
	f.selected.Paths = append(f.selected.Paths, log.Paths...)
	older, newer := &c.Good, &c.Bad
	if f.fix {
		older, newer = newer, older
	}
	for i, mark := range log.Marks {
		if mark.Vertex, err = repo.Resolve(ctx, mark.Vertex); err != nil {
			return fmt.Errorf("%s: %w", f.bisectLog, repo.Explain(ctx, err))
		}
		switch {
		case mark.Verdict == cut.Bad && len(*newer) == 0:
			*newer = append(*newer, mark.Vertex)
		case mark.Verdict == cut.Good && (i < log.Initial || len(*older) == 0 || len(*newer) == 0 || !repo.IsAncestor(ctx, mark.Vertex, (*newer)[0])):
			*older = append(*older, mark.Vertex)
		default:
			if f.fix && mark.Verdict != cut.Skip {
				mark.Verdict = map[cut.Verdict]cut.Verdict{cut.Good: cut.Bad, cut.Bad: cut.Good}[mark.Verdict]
			}
			c.Known = append(c.Known, mark)
		}
	}
	return nil
}
