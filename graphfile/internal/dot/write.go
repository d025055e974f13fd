package dot

import (
	"fmt"
	"io"
	"strings"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/graphfile/internal/draft"
)

// Write writes a digraph. It refuses a name that would not be read back.
func Write(out io.Writer, graph *dag.Graph) error {
	ids := make([]string, graph.Len())
	for v := range ids {
		// DOT has no escape for a backslash, so one before a quote cannot be written.
		name := graph.Name(v)
		ids[v] = `"` + strings.ReplaceAll(name, `"`, `\"`) + `"`
		back := scanner{text: ids[v]}
		back.advance()
		if back.token.text != name || strings.Contains(name, "\r") {
			return draft.Unwritable(name, "dot")
		}
	}
	fmt.Fprintln(out, "digraph sonde {")
	for _, id := range ids {
		fmt.Fprintf(out, "  %s;\n", id)
	}
	for from, to := range graph.Edges() {
		fmt.Fprintf(out, "  %s -> %s;\n", ids[from], ids[to])
	}
	fmt.Fprintln(out, "}")
	return nil
}
