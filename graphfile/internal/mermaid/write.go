package mermaid

import (
	"fmt"
	"io"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/textio"
)

// Write writes a flowchart, with the names as labels.
func Write(out io.Writer, graph *dag.Graph) {
	fmt.Fprintln(out, "flowchart LR")
	for v := range graph.Len() {
		fmt.Fprintf(out, "  n%d[\"%s\"]\n", v, textio.MermaidLabel(graph.Name(v)))
	}
	for from, to := range graph.Edges() {
		fmt.Fprintf(out, "  n%d --> n%d\n", from, to)
	}
}
