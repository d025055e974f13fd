package graph

import (
	"context"
	"slices"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/cutsearch"
	"github.com/sonde/sonde/internal/graphflags"
	"github.com/sonde/sonde/internal/session"
)

// bindSearch declares the flags that `cut plan` and `cut find` share. The function
// that it returns reads the graph.
func bindSearch(e *session.Engine, c *console.Command) (*problem, func(console.Args) error) {
	p, graph := newProblem(e.NewSearch()), graphflags.Bind(c, "GRAPH", "--")
	parsed := p.BindNew(c.Flags())
	return p, func(args console.Args) (err error) {
		p.Who.Command = args.Command
		if err := parsed(); err != nil {
			return err
		}
		if p.File, _, err = graph.Read(e.Console, args.Words); err != nil {
			return err
		}
		if err := p.run.Settle(graph.Path); err != nil {
			return err
		}
		if graph.IsList() {
			p.settleList()
		}
		return nil
	}
}

// settleList makes the search that of a change between the first name and the last.
func (p *problem) settleList() {
	line := p.File.Graph
	p.AssumeEnds(line.Name(0), line.Name(line.Len()-1))
	if !p.Given.Changed("origins") && !p.Contexts && !p.IsWindow() && !p.IsMeasured() {
		p.Cut.Origins = 1 // a line has no second one to look for
	}
}

func findCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Group: "cut", Use: "find GRAPH [-- COMMAND ARG...]", Short: "Find the origins of a fault",
		Long: `Find the origins of a fault: the bad vertices with nothing bad upstream.

An edge "a b" in GRAPH means that a fault in a reaches b. The command gets the
vertex to test in place of each {} and in $SONDE_VERTEX; no shell is involved.
It exits 0 for good, 125 for "cannot be tested", and any other status up to 127
for bad. Without a command, you answer at the terminal.

With --format list, GRAPH has a release, date or other name on each line, oldest
first. The first is taken as --good and the last as --bad, unless those are given.

` + console.ExitHelp,
		Example: `  sonde cut find pipeline.tsv -- ./check.sh {}
  sonde cut find sewer.tsv --bad outfall --origins 1 --manual
  git tag --sort=v:refname | sonde cut find - --format list -- ./try.sh {}
  sonde cut find pipeline.tsv --measure output --worse lower -- ./count-rows.sh {}
  sonde cut find --grid versions.yaml -- ./try.sh {python} {numpy}`,
	}
	p, read := bindSearch(e, c)
	c.Run = func(ctx context.Context, args console.Args) error {
		if err := read(args); err != nil {
			return err
		}
		return p.Start(ctx)
	}
	return c
}

func planCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Group: "cut", Use: "plan GRAPH", Short: "Say what a search will cost, before any test",
		Long: `Say what 'sonde cut find' will cost with the same flags, before any test.

The worst case is a promise: no fault makes the search take more tests. It counts
a test of each --good and --bad vertex, unless --no-verify, --stdio or --manual
says that they are trusted.`,
		Example: "  sonde cut plan pipeline.tsv --cost 20m --budget 30\n  sonde cut plan sewer.tsv --bad outfall --origins 1",
	}
	p, read := bindSearch(e, c)
	flags, asked := c.Flags(), cutsearch.PlanOptions{}
	flags.BoolVar(&asked.Cover, "cover", false, "also list a minimum path cover, and the antichain that proves it minimal")
	runs := flags.Int("simulate", 0, "take typical costs from `N` simulated searches (default: up to 20, as the graph's size allows)")
	epsilon := flags.Float64("epsilon", 0, "also say how many random labels make 'cut fit' wrong on at most a share `E` of vertices")
	flags.Float64Var(&asked.Delta, "delta", 0.05, "with --epsilon, that may fail with probability `D`")
	session.HideRunFlags(flags, cutsearch.RunFlags...)
	c.Run = func(_ context.Context, args console.Args) error {
		p.Planning = true
		if *runs < 0 {
			return console.Refuse("--simulate cannot be negative")
		}
		if flags.Changed("simulate") {
			asked.Runs = runs
		}
		if flags.Changed("epsilon") {
			asked.Epsilon = epsilon
		}
		if err := read(args); err != nil {
			return err
		}
		if err := e.RefuseIdle(
			console.Idle("cover", p.Contexts || p.Cut.Flaky || p.IsWindow(), "does not go with --flaky, --contexts or --shape window"),
			console.Idle("simulate", *runs > 0 && (p.Contexts || p.IsWindow()), "does not go with --contexts or --shape window"),
			console.Idle("epsilon", p.Contexts || p.Cut.Flaky,
				"is for labels that are reliable, so it does not go with --flaky or --contexts"),
			console.Idle("cover epsilon", p.IsMeasured(), "does not go with --measure"),
			console.Idle("delta", asked.Epsilon == nil, "goes with --epsilon"),
		); err != nil {
			return err
		}
		return p.ShowPlan(asked)
	}
	return c
}

func predictCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Group: "cut", Use: "predict GRAPH", Short: "Predict each vertex of a stream, with a bound on the mistakes",
		Long: `Predict each vertex of a stream, and learn from the truth.

Standard input has a line for each vertex. A name alone gets a prediction, and the
next line may then be its truth, good or bad. "NAME good" does both at once. Each
prediction is a line: the vertex, the verdict, and "proven" or "guess".`,
		Example: "  sonde cut predict sewer.inp --journal stream.jsonl < samples.txt",
	}
	s, graph := e.NewSearch(), graphflags.Bind(c, "GRAPH")
	p := newProblem(s)
	p.predicts = true
	cutsearch.BindShape(c.Flags(), &p.Cut.Shape)
	s.BindNewJournal(c.Flags())
	c.Run = func(ctx context.Context, args console.Args) (err error) {
		if slices.Contains(args.Words, "-") {
			return console.Refuse("standard input is for the stream, so read the graph from a file")
		}
		if p.File, _, err = graph.Read(e.Console, args.Words); err != nil {
			return err
		}
		if err := s.Settle(graph.Path); err != nil {
			return err
		}
		return s.Start(ctx)
	}
	return c
}
