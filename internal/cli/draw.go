package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/draw"
)

func bindPictureOutput(command *cobra.Command) *output[draw.Format] {
	return bindOutput(command, draw.SVG, draw.DOT, draw.Mermaid)
}

func (a *app) cutDrawCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "draw [GRAPH]", Short: "Draw a graph, or what a search has found in it",
		Long: `Draw a graph or, without one, the search in a journal.

A sewer is drawn at its coordinates, a grid of two axes as a matrix, and any other
graph in layers. In a large one, what is far from the cut is folded.`,
		Example: "  sonde cut draw -o search.svg\n  sonde cut draw pipeline.tsv --origin prices_in_cents --output-format mermaid", Args: expect("[GRAPH]"),
	}
	source, out := bindCutSource(command), bindPictureOutput(command)
	most := command.Flags().Int("show", 0, "show `N` vertices, and fold the rest (default: 400, or 30 round a cut)")
	command.RunE = func(_ *cobra.Command, args []string) error {
		search, err := source.read(a, args)
		if err != nil {
			return err
		}
		search.Most = *most
		return out.write(a, search.Picture().Write, source.graph.path)
	}
	return command
}

func (a *app) prefsDrawCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "draw NET [A B]", Short: "Draw a net with its tables, or all its outcomes in order",
		Long:    "Draw a net with its tables. With --outcomes, draw a small net's outcomes from worst to\nbest instead. With two outcomes A and B, also mark the proof that one is better.",
		Example: "  sonde prefs draw mine.yaml -o mine.svg\n  sonde prefs draw mine.yaml main=fish,wine=red main=steak,wine=none -o why.svg", Args: expect("NET", "[A]", "[B]"),
	}
	out := bindPictureOutput(command)
	outcomes := command.Flags().Bool("outcomes", false, "draw the induced preference graph")
	command.RunE = func(command *cobra.Command, args []string) error {
		net, err := a.readNet(args[0])
		if err != nil {
			return err
		}
		if netAt(out.path) != nil && !sameFile(out.path, args[0]) {
			return badInput(fmt.Errorf("%s holds a net; write the picture to another file", out.path))
		}
		if err := needPreferences(net, args[0]); err != nil && *outcomes && holdsData(out.path) {
			return badInput(fmt.Errorf("%s is kept as it is, since %w", out.path, err))
		}
		if len(args) == 1 && !*outcomes {
			return out.write(a, draw.Net(net).Write, args[0])
		}
		if len(args) == 2 {
			return badInput(errors.New("missing B, the second outcome"))
		}
		var comparison cpnet.Dominance
		if len(args) > 1 {
			a.sayDecisiveTies(net)
			first, firstErr := net.ParseAssignment(args[1])
			second, secondErr := net.ParseAssignment(args[2])
			if err = errors.Join(firstErr, secondErr); err == nil {
				comparison, err = net.Compare(command.Context(), first, second)
			}
			if err == nil && len(comparison.Flips) == 0 {
				err = fmt.Errorf("there is no proof to mark: the outcomes are %s", comparison.Verdict)
			}
		}
		picture, drawErr := draw.Outcomes(net, comparison.Flips)
		if err = errors.Join(err, drawErr); err != nil {
			return badInput(err)
		}
		return out.write(a, picture.Write, args[0])
	}
	return command
}
