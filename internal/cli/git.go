package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/gitrepo"
)

// gitProblem is what a search of a history knows beyond its graph.
type gitProblem struct {
	gitrepo.Repo
	Bases []string `json:"bases,omitempty"`
	// StandIns holds the last commits to touch Paths, where they replace an end.
	StandIns []string `json:"stand_ins,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	Fix      bool     `json:"fix,omitempty"`
}

// gitFlags are the flags that only `sonde git` has.
type gitFlags struct {
	selected                       gitrepo.Range
	fix, inPlace, noCheckout, plan bool
	bisectLog                      string
}

func (a *app) gitCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "git --good REV [--bad REV] [-- COMMAND ARG...]", Short: "Find the commit that broke something, like git bisect",
		Long: `Find the commit that broke something. This replaces git bisect and git bisect run.

Commits are tested in worktrees of their own, so your checkout is left as it is.
The command exits as for git bisect run: 0 good, 125 cannot be tested, any other
status up to 127 bad. Without a command, you test each commit by hand.

` + exitHelp,
		Example: `  sonde git --good v1.4 -- ./test.sh
  sonde git --good v1.4 --jobs 4 --flaky -- make check
  sonde git --find-fix --bad v1.4 --manual`,
		Args: expect("--"),
	}
	j, own := &job{app: a, kind: kindCut, settings: defaultSettings()}, &gitFlags{}
	j.settings.Cut.Origins = 1
	flags := command.Flags()
	j.settings.bind(flags, "auto|chains|edges")
	j.settings.bindCut(flags)
	j.who.bind(command, true)
	contexts := bindContexts(flags)
	flags.Lookup("good").Usage = "a `revision` that works; may be repeated"
	flags.Lookup("bad").Usage = "a `revision` that is broken (default HEAD)"
	flags.Lookup("skip").Usage = "a `revision`, or a range A..B, that cannot be tested; may be repeated"
	flags.BoolVar(&own.selected.FirstParent, "first-parent", false, "follow only the first parent of each merge")
	flags.StringArrayVar(&own.selected.Paths, "path", nil, "consider only the commits that touch `PATH`; may be repeated")
	flags.BoolVar(&own.fix, "find-fix", false, "find the commit that mended something: --bad is then the older revision, and --good defaults to HEAD")
	flags.BoolVar(&own.inPlace, "in-place", false, "test in your own checkout, and restore it afterwards")
	flags.BoolVar(&own.noCheckout, "no-checkout", false, "check nothing out: the commit is in $SONDE_VERTEX and, with one job, BISECT_HEAD")
	flags.StringVar(&own.bisectLog, "bisect-log", "", "start from what 'git bisect log' printed into `FILE`")
	flags.BoolVar(&own.plan, "plan", false, "say what the search will cost, and test nothing")
	command.MarkFlagsMutuallyExclusive("in-place", "no-checkout")
	command.RunE = func(command *cobra.Command, args []string) error {
		if j.who.command = args; j.settings.Cut.Shape == cut.Window && !flags.Changed("origins") {
			j.settings.Cut.Origins = 0
		}
		if err := contexts.apply(j); err != nil {
			return err
		}
		if err := own.read(command.Context(), j); err != nil {
			return badInput(err)
		}
		if err := j.settle(); err != nil {
			return err
		}
		if own.plan {
			return j.planCut(planFlags{runs: -1})
		}
		return j.start(command.Context())
	}
	return command
}

// read fills in the job's problem from the repository.
func (f *gitFlags) read(ctx context.Context, j *job) error {
	repo, err := gitrepo.Find(ctx)
	if err != nil {
		return err
	}
	// This comes first, because it may move HEAD back to where the user had it.
	parent, err := j.sweepWorkspaces(repo)
	if err != nil {
		return err
	}
	if _, err := os.Stat(j.who.journal); err != nil {
		if err := repo.CheckFree(parent, ""); err != nil {
			return err
		}
	}
	switch {
	case f.inPlace:
		j.settings.Checkout = gitrepo.InPlace
	case f.noCheckout:
		j.settings.Checkout = gitrepo.NoCheckout
	}
	c := &j.settings.Cut
	if f.bisectLog != "" {
		if err := f.importLog(ctx, repo, c); err != nil {
			return err
		}
	}
	if err := f.resolveEnds(ctx, repo, j); err != nil {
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
	j.problem = problem{File: &graphfile.File{Graph: history.Graph}, Git: &gitProblem{repo, history.Bases, standIns, f.selected.Paths, f.fix}}
	if j.kind == kindContexts && len(j.problem.Git.presumed()) > 0 {
		return errors.New("with --contexts, --good must be an ancestor of --bad, and --bad must touch any --path")
	}
	return nil
}

// presumed returns the ends that the user did not state, which must be tested.
func (g *gitProblem) presumed() (ends []cut.Observation) {
	older, newer := cut.Good, cut.Bad
	if g.Fix {
		older, newer = newer, older
	}
	for _, base := range g.Bases {
		ends = append(ends, cut.Observation{Vertex: base, Verdict: older})
	}
	for _, standIn := range g.StandIns {
		ends = append(ends, cut.Observation{Vertex: standIn, Verdict: newer})
	}
	return ends
}

// resolveEnds turns --good and --bad into the old and new ends of the range.
func (f *gitFlags) resolveEnds(ctx context.Context, repo gitrepo.Repo, j *job) error {
	older, newer, olderFlag := j.settings.Cut.Good, j.settings.Cut.Bad, "--good"
	if f.fix && len(newer) > 0 {
		older, newer, olderFlag = newer, older, "--bad"
	}
	if len(older) == 0 {
		return fmt.Errorf("give an earlier revision to search from, with %s", olderFlag)
	}
	if len(newer) == 0 && j.settings.Cut.Shape == cut.Window {
		newer = older[len(older)-1:] // widen finds the tips
	} else if len(newer) == 0 {
		newer = []string{"HEAD"}
	}
	for i, revision := range slices.Concat(older, newer) {
		hash, err := repo.Resolve(ctx, revision)
		if err != nil {
			return err
		}
		if i < len(older) {
			f.selected.Old = append(f.selected.Old, hash)
		} else {
			f.selected.New = append(f.selected.New, hash)
		}
	}
	if j.settings.Cut.Shape == cut.Window {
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
		j.say("looking for a fix, so taking the older %.12s as broken and %.12s as mended", f.selected.Old[0], f.selected.New[0])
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
			return fmt.Errorf("%s: %w", f.bisectLog, err)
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
