package cuts

import (
	"context"
	"io"

	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/graphflags"
	"github.com/sonde/sonde/internal/phrase"
)

func convertCommand(c *console.Console) *console.Command {
	cmd := &console.Command{
		Use: "convert GRAPH", Short: "Write a graph in another format, with its edges the way a fault flows",
		Example: "  sonde cut convert target/manifest.json --output-format mermaid\n  terraform graph | sonde cut convert - -o infra.tsv",
	}
	graph := graphflags.Bind(cmd, "GRAPH")
	out := console.BindOutput(cmd.Flags(), graphfile.TSV, graphfile.DOT, graphfile.Mermaid, graphfile.GraphML, graphfile.JSON)
	cmd.Run = func(ctx context.Context, given console.Args) error {
		args := given.Words
		file, _, err := graph.Read(c, args)
		if err != nil {
			return err
		}
		if len(file.Untestable) > 0 {
			c.Say("the output cannot say that %s cannot be tested, such as %s",
				phrase.Count(len(file.Untestable), "vertex"), file.Untestable[0])
		}
		return out.Write(c, func(w io.Writer, format graphfile.Format) error { return graphfile.Encode(w, file.Graph, format) }, graph.Path)
	}
	return cmd
}
