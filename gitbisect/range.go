package gitbisect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/checkout"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Range says which commits to search. A revision is whatever git takes for one.
type Range struct {
	// Dir is a folder of the repository, and the one that Paths start from. If it is
	// empty, the repository is the one that git finds from the current folder and GIT_DIR.
	Dir string
	// Good and Bad hold the ends. Bad defaults to HEAD. Either may hold a range
	// such as "v1.4..main", which gives both.
	Good, Bad []string
	// Between, if set, is such a range.
	Between string
	// Fix looks for the commit that mended something: Bad is then the older end,
	// and Good defaults to HEAD.
	Fix bool
	// Window looks for a fault that came and went. The commits then run on past
	// Bad, to a later Good or else to HEAD.
	Window bool
	// FirstParent follows only the first parent of each merge.
	FirstParent bool
	// Paths, if any, keeps only the commits that touch them.
	Paths []string
	// BisectLog names a file with what "git bisect log" printed, to start from.
	BisectLog string
	// MayLackGood lets Good be empty, in a plain search for a fault. The history then
	// holds just the bad end; see [History.LacksGood].
	MayLackGood bool
	// Resuming says that the search has run before, so that it may be the one that
	// has the user's checkout. Otherwise a checkout that a search has is an error.
	Resuming bool
	// Notify, if set, is told what a user should know, a line at a time.
	Notify func(line string)
}

// Open reads the commits of a range. First it cleans up after any search of the
// repository that crashed.
func Open(ctx context.Context, r Range) (*History, error) {
	if r.Dir == "" {
		r.Dir = "."
	}
	repo, err := gitrepo.Find(ctx, r.Dir)
	if err != nil {
		return nil, err
	}
	// This comes first, because it may move HEAD back to where the user had it.
	parent, err := sweep(repo, r.Notify)
	if err != nil {
		return nil, err
	}
	if !r.Resuming {
		if err := checkout.CheckFree(repo, parent, ""); err != nil {
			return nil, err
		}
	}
	r.Good, r.Bad, r.Paths = slices.Clone(r.Good), slices.Clone(r.Bad), slices.Clone(r.Paths)
	reader := &rangeReader{Range: r, repo: repo}
	for _, step := range []func(context.Context) error{reader.splitRanges, reader.importLog, reader.resolveEnds} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return reader.history(ctx)
}

// rangeReader turns a Range as it was typed into hashes.
type rangeReader struct {
	Range
	repo gitrepo.Repo
	// old and new are the ends by their age, whatever their verdicts.
	old, new []string
	known    []cut.Observation
	source   string
}

// byAge returns the lists of the older and the newer ends.
func (r *rangeReader) byAge() (older, newer *[]string) {
	if r.Fix {
		return &r.Bad, &r.Good
	}
	return &r.Good, &r.Bad
}

// splitRanges turns each range into ends.
func (r *rangeReader) splitRanges(ctx context.Context) error {
	ranges := slices.DeleteFunc(slices.Concat(r.Good, r.Bad), func(text string) bool { return !gitrepo.IsRange(text) })
	if r.Between != "" {
		if !gitrepo.IsRange(r.Between) {
			return fmt.Errorf("unexpected argument %q; give a range as GOOD..BAD, and a command to run after --", r.Between)
		}
		ranges = slices.Insert(ranges, 0, r.Between)
	}
	r.Good, r.Bad = slices.DeleteFunc(r.Good, gitrepo.IsRange), slices.DeleteFunc(r.Bad, gitrepo.IsRange)
	older, newer := r.byAge()
	for _, text := range ranges {
		old, tip, err := r.repo.Ends(ctx, text)
		if err != nil {
			return err
		}
		*older, *newer, r.source = append(*older, old...), append(*newer, tip), text
	}
	return nil
}

// importLog takes a log's first verdicts as the ends, and the rest as known.
func (r *rangeReader) importLog(ctx context.Context) error {
	if r.BisectLog == "" {
		return nil
	}
	log, err := gitrepo.ReadBisectLog(r.BisectLog)
	if err != nil {
		return err
	}
	r.FirstParent, r.Paths = r.FirstParent || log.FirstParent, append(r.Paths, log.Paths...)
	older, newer := r.byAge()
	isOldEnd := func(i int, commit string) bool {
		return i < log.Initial || len(*older) == 0 || len(*newer) == 0 || !r.repo.IsAncestor(ctx, commit, (*newer)[0])
	}
	for i, mark := range log.Marks {
		if mark.Vertex, err = r.repo.Resolve(ctx, mark.Vertex); err != nil {
			return fmt.Errorf("%s: %w", r.BisectLog, r.repo.Explain(ctx, err))
		}
		switch {
		case mark.Verdict == cut.Bad && len(*newer) == 0:
			*newer = append(*newer, mark.Vertex)
		case mark.Verdict == cut.Good && isOldEnd(i, mark.Vertex):
			*older = append(*older, mark.Vertex)
		default:
			if r.Fix && mark.Verdict != cut.Skip {
				mark.Verdict = map[cut.Verdict]cut.Verdict{cut.Good: cut.Bad, cut.Bad: cut.Good}[mark.Verdict]
			}
			r.known = append(r.known, mark)
		}
	}
	return nil
}

// resolveEnds turns Good and Bad into the old and new ends.
func (r *rangeReader) resolveEnds(ctx context.Context) error {
	older, newer, olderFlag := r.Good, r.Bad, "--good"
	if r.Fix && len(newer) > 0 {
		older, newer, olderFlag = newer, older, "--bad"
	}
	if len(older) == 0 && (!r.MayLackGood || r.Fix || r.Window || len(r.Paths) > 0 || len(newer) > 1 || r.BisectLog != "") {
		return fmt.Errorf("give an earlier revision to search from, with %s", olderFlag)
	}
	if len(newer) == 0 && r.Window {
		newer = older[len(older)-1:] // widen finds the tips
	} else if len(newer) == 0 {
		newer = []string{"HEAD"}
	}
	if len(older) == 0 {
		r.source = fmt.Sprintf("up to %.24s", newer[0])
	} else if r.source == "" {
		r.source = fmt.Sprintf("%.24s..%.24s", older[0], newer[0])
	}
	for i, revision := range slices.Concat(older, newer) {
		hash, err := r.repo.Resolve(ctx, revision)
		if err != nil {
			return r.repo.Explain(ctx, err)
		}
		if i < len(older) {
			r.old = append(r.old, hash)
		} else {
			r.new = append(r.new, hash)
		}
	}
	if r.Window {
		return r.widen(ctx)
	}
	if !r.Fix {
		return nil
	}
	// People also write the ends of a fix as they would for git bisect, old first.
	backwards := r.new[0] != r.old[0] && r.repo.IsAncestor(ctx, r.new[0], r.old[0])
	if backwards {
		r.old, r.new = r.new, r.old
	}
	if backwards || olderFlag == "--good" {
		say(r.Notify, "looking for a fix, so taking the older %.12s as broken and %.12s as mended", r.old[0], r.new[0])
	}
	return nil
}

// widen makes the range run on past a window: to the good commits that follow
// another, or else to HEAD.
func (r *rangeReader) widen(ctx context.Context) error {
	good, tips := slices.Clone(r.old), len(r.new)
	r.old = slices.DeleteFunc(r.old, func(commit string) bool {
		later := slices.ContainsFunc(good, func(other string) bool { return other != commit && r.repo.IsAncestor(ctx, other, commit) })
		if later {
			r.new = append(r.new, commit)
		}
		return later
	})
	head, err := r.repo.Resolve(ctx, "HEAD")
	if err == nil && len(r.new) == tips && r.repo.IsAncestor(ctx, r.new[0], head) {
		r.new = append(r.new, head)
	}
	r.new = slices.DeleteFunc(r.new, func(commit string) bool { return slices.Contains(r.old, commit) })
	if err == nil && len(r.new) == 0 {
		return gitrepo.ErrEmptyRange
	}
	return err
}

func (r *rangeReader) history(ctx context.Context) (*History, error) {
	if r.old == nil {
		var builder dag.Builder
		builder.Vertex(r.new[0])
		graph, err := builder.Graph()
		return &History{Dir: r.repo.Dir, Identity: string(r.repo.Identity()), Graph: graph, Bad: r.new, Source: r.source}, err
	}
	read, err := r.repo.History(ctx, gitrepo.Range{Old: r.old, New: r.new, FirstParent: r.FirstParent, Paths: r.Paths, Folder: r.Dir})
	if errors.Is(err, gitrepo.ErrEmptyRange) && !r.Fix {
		return nil, fmt.Errorf("%w: the bad commit is a good one, or comes before one; to find what mended it, add --find-fix", err)
	}
	if err != nil {
		return nil, err
	}
	h := &History{Graph: read.Graph, Bases: read.Bases, Paths: r.Paths, Fix: r.Fix, Source: r.source}
	h.Dir, h.Identity = r.repo.Dir, string(r.repo.Identity())
	h.Known = slices.DeleteFunc(r.known, func(seen cut.Observation) bool { return !h.has(seen.Vertex) })
	switch {
	case r.Window: // the range's tips are no ends
		if h.Good, err = h.findAll(ctx, r.Good); err == nil {
			h.Bad, err = h.findAll(ctx, r.Bad)
		}
		if err != nil {
			return nil, err
		}
		return h, nil
	case r.Fix:
		h.Good, h.Bad = read.New, r.old
	default:
		h.Good, h.Bad = r.old, read.New
	}
	h.StandIns = slices.DeleteFunc(slices.Clone(read.New), func(hash string) bool { return slices.Contains(r.new, hash) })
	return h, nil
}

func say(notify func(string), format string, args ...any) {
	if notify != nil {
		notify(fmt.Sprintf(format, args...))
	}
}
