package cli

import (
	"github.com/spf13/cobra"
)

func (a *app) cutCommand() *cobra.Command {
	command := group("cut", "Find where a fault enters a graph",
		"  sonde cut plan pipeline.tsv\n  sonde cut find pipeline.tsv -- ./check.sh {}")
	command.AddCommand(a.cutPlanCommand(), a.cutFindCommand(), a.cutFitCommand(), a.cutPredictCommand(), a.cutTeachCommand(), a.cutDrawCommand(), a.cutConvertCommand())
	return command
}

// cutFlags are the flags that `cut plan` and `cut find` share.
type cutFlags struct {
	graph    *graphFlags
	settings *settings
	who      answering
	contexts *contextsFlags
}

func bindCutFlags(command *cobra.Command) *cutFlags {
	f := &cutFlags{graph: bindGraphFlags(command), settings: defaultSettings()}
	command.Args = f.graph.expect("--")
	f.settings.bind(command.Flags(), "auto|chains|edges")
	f.settings.bindCut(command.Flags())
	f.who.bind(command, true)
	f.contexts = bindContexts(command.Flags())
	return f
}

// search reads the graph that the arguments name.
func (f *cutFlags) search(a *app, command *cobra.Command, args []string) (*search, error) {
	args, f.who.command = splitAtDash(command, args)
	s := &search{app: a, settings: f.settings, who: f.who, planning: command.Name() == "plan"}
	if err := f.contexts.apply(s); err != nil {
		return nil, err
	}
	file, _, err := f.graph.read(a, args)
	if err != nil {
		return nil, err
	}
	s.problem.File = file
	return s, s.settle(f.graph.path)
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
  sonde cut find sewer.tsv --bad outfall --origins 1 --manual
  sonde cut find --grid versions.yaml -- ./try.sh {python} {numpy}`,
	}
	flags := bindCutFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		s, err := flags.search(a, command, args)
		if err != nil {
			return err
		}
		return s.start(command.Context())
	}
	return command
}
