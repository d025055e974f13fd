package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/runner"
)

// cutSettings are the settings of a search for a cut.
type cutSettings struct {
	Good       []string  `json:"good,omitempty"`
	Bad        []string  `json:"bad,omitempty"`
	Untestable []string  `json:"untestable,omitempty"`
	Origins    allOrSome `json:"origins,omitempty"`
	NoVerify   bool      `json:"no_verify,omitempty"`
	// Verify says that the ends are tested: a command answers, and may check them.
	Verify bool `json:"verify,omitempty"`
}

func (s *settings) bindCut(flags *pflag.FlagSet) {
	c := &s.Cut
	flags.StringArrayVar(&c.Good, "good", c.Good, "a `vertex` known to be good; may be repeated")
	flags.StringArrayVar(&c.Bad, "bad", c.Bad, "a `vertex` known to be bad; may be repeated")
	flags.StringArrayVar(&c.Untestable, "skip", c.Untestable, "a `vertex` that cannot be tested; may be repeated")
	flags.Var(&c.Origins, "origins", "how many origins to find")
	flags.BoolVar(&c.NoVerify, "no-verify", c.NoVerify, "trust --good and --bad without running the command on them")
	policies := []runner.Policy{runner.CountBad, runner.CountSkip, runner.Stop}
	flags.Var(oneOf[runner.Policy]{&s.Command.OnTimeout, policies}, "on-timeout", "what a test that times out counts as (default stop)")
	flags.Var(oneOf[runner.Policy]{&s.Command.OnCrash, policies}, "on-crash", "what a test that dies of a signal, or exits above 127, counts as (default stop)")
}

// complete works out what follows from the flags, once they are all known.
func (c *cutSettings) complete(j *job) error {
	if j.problem.File == nil {
		return nil
	}
	c.Verify = !c.NoVerify && len(c.Good)+len(c.Bad) > 0 && j.who.byCommand(j.settings)
	return nil
}

func (j *job) cutOptions() cut.Options {
	s := j.settings
	return cut.Options{
		Good: s.Cut.Good, Bad: s.Cut.Bad, Verify: s.Cut.Verify, Untestable: s.Cut.Untestable,
		Origins: int(s.Cut.Origins), Strategy: cut.Strategy(s.Strategy), Jobs: s.Jobs, Seed: s.Seed, Carried: s.Carried,
	}
}

func (a *app) cutCommand() *cobra.Command {
	command := group("cut", "Find where a fault enters a graph",
		"  sonde cut plan pipeline.tsv\n  sonde cut find pipeline.tsv -- ./check.sh {}")
	command.AddCommand(a.cutPlanCommand(), a.cutFindCommand())
	return command
}

// cutFlags are the flags that `cut plan` and `cut find` share.
type cutFlags struct {
	settings *settings
	who      answering
}

func bindCutFlags(command *cobra.Command) *cutFlags {
	f := &cutFlags{settings: defaultSettings()}
	f.settings.bind(command.Flags(), "auto|chains|edges")
	f.settings.bindCut(command.Flags())
	f.who.bind(command, true)
	return f
}

// job reads the graph that the arguments name.
func (f *cutFlags) job(a *app, command *cobra.Command, args []string) (*job, error) {
	args, f.who.command = splitAtDash(command, args)
	file, err := graphfile.Read(args[0])
	if err != nil {
		return nil, err
	}
	j := &job{app: a, kind: kindCut, problem: problem{File: file}, settings: f.settings, who: f.who}
	return j, j.settle()
}

func (a *app) cutFindCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "find GRAPH [-- COMMAND ARG...]", Short: "Find the origins of a fault",
		Long: `Find the origins of a fault: the bad vertices with nothing bad upstream.

An edge "a b" in GRAPH means that a fault in a reaches b. The command gets the
vertex to test in place of each {} and in $SONDE_VERTEX; no shell is involved.
It exits 0 for good, 125 for "cannot be tested", and any other status up to 127
for bad. Without a command, you answer at the terminal.

` + exitHelp,
		Example: `  sonde cut find pipeline.tsv -- ./check.sh {}
  sonde cut find sewer.tsv --bad outfall --origins 1 --manual`,
		Args: expect("GRAPH", "--"),
	}
	flags := bindCutFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		j, err := flags.job(a, command, args)
		if err != nil {
			return err
		}
		return j.start(command.Context())
	}
	return command
}
