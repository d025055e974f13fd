package graphfile

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/textio"
)

// Encode writes a graph so that Read gives the same vertices and edges back.
func Encode(w io.Writer, graph *dag.Graph, format Format) error {
	out := bufio.NewWriter(w)
	var err error
	switch format {
	case TSV:
		err = writeTSV(out, graph)
	case DOT:
		err = writeDOT(out, graph)
	case Mermaid:
		writeMermaid(out, graph)
	case GraphML:
		err = writeGraphML(out, graph)
	case JSON:
		err = writeNodeLink(out, graph)
	default:
		err = fmt.Errorf("cannot write the format %q; use tsv, dot, mermaid, graphml or json", format)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

func unwritable(name string, format Format) error {
	return fmt.Errorf("%s cannot hold the name %q; json can", format, name)
}

func writeTSV(out io.Writer, graph *dag.Graph) error {
	var text strings.Builder
	onEdge := make([]bool, graph.Len())
	for from, to := range graph.Edges() {
		onEdge[from], onEdge[to] = true, true
		names := []string{graph.Name(from), graph.Name(to)}
		if text.Len() < 1<<16 {
			// A name that appears twice shows that the line is no header.
			if column, _ := endColumns(textio.Row{Cells: names}); column >= 0 {
				fmt.Fprintln(&text, names[0])
			}
		}
		fmt.Fprintln(&text, strings.Join(names, "\t"))
	}
	for v := range graph.Len() {
		name := graph.Name(v)
		switch {
		case name != strings.TrimSpace(name) || strings.ContainsAny(name, "\t\r\n"):
			return unwritable(name, TSV)
		case onEdge[v]:
		case graph.EdgeCount() == 0 || name[0] == '#':
			fmt.Fprintf(&text, "%s\t\n", name) // the tab marks it as one name
		default:
			fmt.Fprintln(&text, name)
		}
	}
	// The format has no escapes, so names can make a file look like another.
	if back, err := Decode("", strings.NewReader(text.String()), Options{}); err != nil || !sameNames(graph, back.Graph) {
		return fmt.Errorf("these names would be misread in a plain file, as a header or as another format; use json")
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func sameNames(a, b *dag.Graph) bool {
	for v := range a.Len() {
		if _, ok := b.Index(a.Name(v)); !ok {
			return false
		}
	}
	return a.Len() == b.Len() && a.EdgeCount() == b.EdgeCount()
}

func writeDOT(out io.Writer, graph *dag.Graph) error {
	ids := make([]string, graph.Len())
	for v := range ids {
		// DOT has no escape for a backslash, so one before a quote cannot be written.
		name := graph.Name(v)
		ids[v] = `"` + strings.ReplaceAll(name, `"`, `\"`) + `"`
		scanner := dotScanner{text: ids[v]}
		if scanner.advance(); scanner.token.text != name || strings.Contains(name, "\r") {
			return unwritable(name, DOT)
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

func writeMermaid(out io.Writer, graph *dag.Graph) {
	fmt.Fprintln(out, "flowchart LR")
	for v := range graph.Len() {
		fmt.Fprintf(out, "  n%d[\"%s\"]\n", v, textio.MermaidLabel(graph.Name(v)))
	}
	for from, to := range graph.Edges() {
		fmt.Fprintf(out, "  n%d --> n%d\n", from, to)
	}
}

func writeGraphML(out io.Writer, graph *dag.Graph) error {
	ids := make([]string, graph.Len())
	for v := range ids {
		name := graph.Name(v)
		if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) || r == '\v' || r == '\f' || r|1 == 0xffff }) {
			return unwritable(name, GraphML)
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

func writeNodeLink(out io.Writer, graph *dag.Graph) error {
	type node struct {
		ID string `json:"id"`
	}
	type link struct {
		Source string `json:"source"`
		Target string `json:"target"`
	}
	file := struct {
		Directed   bool   `json:"directed"`
		Multigraph bool   `json:"multigraph"`
		Nodes      []node `json:"nodes"`
		Edges      []link `json:"edges"`
	}{Directed: true, Edges: []link{}}
	for v := range graph.Len() {
		file.Nodes = append(file.Nodes, node{graph.Name(v)})
	}
	for from, to := range graph.Edges() {
		file.Edges = append(file.Edges, link{graph.Name(from), graph.Name(to)})
	}
	return json.NewEncoder(out).Encode(file)
}
