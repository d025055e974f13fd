package cli

import (
	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cut"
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
	// ranges holds the argument that gives both ends, if there is one.
	ranges []string
}

func (a *app) gitCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "git (GOOD..BAD | --good REV [--bad REV]) [-- COMMAND ARG...]", Short: "Find the commit that broke something, like git bisect",
		Long: `Find the commit that broke something. This replaces git bisect and git bisect run.

Commits are tested in worktrees of their own, so your checkout is left as it is.
The command exits as for git bisect run: 0 good, 125 cannot be tested, any other
status up to 127 bad. Without a command, you test each commit by hand.

` + exitHelp,
		Example: `  sonde git --good v1.4 -- ./test.sh
  sonde git v1.4..main --jobs 4 --flaky -- make check
  sonde git --find-fix --bad v1.4 --manual`,
		Args: expect("[RANGE]", "--"),
	}
	s, own := &search{app: a, kind: kindCut, settings: defaultSettings()}, &gitFlags{}
	s.settings.Cut.Origins = 1
	flags := command.Flags()
	s.settings.bind(flags, "auto|chains|edges")
	s.settings.bindCut(flags)
	s.settings.Carry.bind(flags)
	s.who.bind(command, true)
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
		if own.ranges, s.who.command = splitAtDash(command, args); s.settings.Cut.Shape == cut.Window && !flags.Changed("origins") {
			s.settings.Cut.Origins = 0
		}
		if err := contexts.apply(s); err != nil {
			return err
		}
		if err := own.read(command.Context(), s); err != nil {
			return badInput(err)
		}
		s.planning = own.plan
		if err := s.settle(); err != nil {
			return err
		}
		if own.plan {
			return s.planCut(planFlags{runs: -1})
		}
		return s.start(command.Context())
	}
	return command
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
