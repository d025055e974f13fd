package graphml

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/graphfile/internal/draft"
)

// Write writes a directed graph. It refuses a name that XML cannot hold.
func Write(out io.Writer, graph *dag.Graph) error {
	ids := make([]string, graph.Len())
	for v := range ids {
		name := graph.Name(v)
		if strings.ContainsFunc(name, outsideXML) {
			return draft.Unwritable(name, "graphml")
		}
		var escaped strings.Builder
		_ = xml.EscapeText(&escaped, []byte(name)) // a strings.Builder never fails
		ids[v] = escaped.String()
	}
	fmt.Fprint(out, xml.Header, `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`, "\n", `  <graph edgedefault="directed">`, "\n")
	for _, id := range ids {
		fmt.Fprintf(out, "    <node id=\"%s\"/>\n", id)
	}
	for from, to := range graph.Edges() {
		fmt.Fprintf(out, "    <edge source=\"%s\" target=\"%s\"/>\n", ids[from], ids[to])
	}
	fmt.Fprintln(out, "  </graph>\n</graphml>")
	return nil
}

func outsideXML(r rune) bool {
	return r < ' ' && !unicode.IsSpace(r) || r == '\v' || r == '\f' || r|1 == 0xffff
}
