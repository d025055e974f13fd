package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/graphfile"
)

func (a *app) cutConvertCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "convert GRAPH", Short: "Write a graph in another format, with its edges the way a fault flows",
		Example: "  sonde cut convert target/manifest.json --output-format mermaid\n  terraform graph | sonde cut convert - -o infra.tsv",
	}
	graph := bindGraphFlags(command)
	out := bindOutput(command, graphfile.TSV, graphfile.DOT, graphfile.Mermaid, graphfile.GraphML, graphfile.JSON)
	command.Args = graph.expect()
	command.RunE = func(_ *cobra.Command, args []string) error {
		file, _, err := graph.read(a, args)
		if err != nil {
			return err
		}
		if len(file.Untestable) > 0 {
			a.say("the output cannot say that %s cannot be tested, such as %s", count(len(file.Untestable), "vertex"), file.Untestable[0])
		}
		return out.write(a, func(w io.Writer, format graphfile.Format) error { return graphfile.Encode(w, file.Graph, format) }, graph.path)
	}
	return command
}
