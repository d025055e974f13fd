package cuts

import (
	"context"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/session"
)

func drawCommand(e *session.Engine) *console.Command {
	cmd := &console.Command{
		Use: "draw [GRAPH]", Short: "Draw a graph, or what a search has found in it",
		Long: `Draw a graph or, without one, the search in a journal.

A sewer is drawn at its coordinates, a grid of two axes as a matrix, and any other
graph in layers. In a large one, what is far from the cut is folded.`,
		Example: "  sonde cut draw -o search.svg\n  sonde cut draw pipeline.tsv --origin prices_in_cents --output-format mermaid",
	}
	source, out := bindSource(e, cmd), console.BindOutput(cmd.Flags(), draw.SVG, draw.DOT, draw.Mermaid)
	most := cmd.Flags().Int("show", 0, "show `N` vertices, and fold the rest (default: 400, or 30 round a cut)")
	cmd.Run = func(ctx context.Context, given console.Args) error {
		args := given.Words
		search, err := source.read(ctx, args)
		if err != nil {
			return err
		}
		search.Most = *most
		return out.Write(e.Console, search.Picture().Write, source.graph.Path)
	}
	return cmd
}
