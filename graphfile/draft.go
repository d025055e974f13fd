package graphfile

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/textio"
)

// maxNesting is how deep subgraphs and elements may be nested.
const maxNesting = 200

// draft is a graph as a reader collects it: by the file's ids, and with its
// edges as they are written.
type draft struct {
	*textio.File
	dag.Builder
	labels map[int]string
	// opaque says that the ids mean nothing to people.
	opaque     bool
	untestable []int
	positions  map[int]Point
	titles     []string
	fields     []Field
	// backwards names the tool, if it points its edges against a fault's flow.
	backwards string
}

func (d *draft) label(vertex int, text string) {
	if d.labels == nil {
		d.labels = map[int]string{}
	}
	d.labels[vertex] = text
}

// check returns the error for a limit that has been passed.
func (d *draft) check(line int) error {
	if err := d.Err(); err != nil {
		return d.Errorf(line, "%w", err)
	}
	return nil
}

// join links every vertex of one group to every vertex of another.
func (d *draft) join(tails, heads []int) error {
	if len(tails)*len(heads) > dag.MaxEdges {
		return fmt.Errorf("more than the limit of %d edges", dag.MaxEdges)
	}
	for _, tail := range tails {
		for _, head := range heads {
			d.Link(tail, head)
		}
	}
	return d.Err()
}

func (d *draft) undirected(line int, what string) error {
	return d.Errorf(line, "%s has no direction, so there is no telling which way a fault flows", what)
}

func (d *draft) finish(reverse *bool) (*File, error) {
	graph, err := d.Graph()
	if err == nil {
		graph, err = d.rename(graph)
	}
	if err != nil {
		return nil, d.Errorf(0, "%w", err)
	}
	if graph.Len() == 0 {
		return nil, d.Errorf(0, "the graph has no vertices")
	}
	if _, nameless := graph.Index(""); nameless {
		return nil, d.Errorf(0, "a vertex has an empty name")
	}
	if graph.EdgeCount() == 0 && graph.Len() > 1 {
		d.Notef("found %d vertices and no edge; check that this is a format that sonde reads", graph.Len())
	}
	if reverse == nil && d.backwards != "" {
		d.Notef("%s points against the flow of a fault, so the edges are turned round (--reverse=false keeps them)", d.backwards)
		reverse = new(true)
	}
	if reverse != nil && *reverse {
		graph = graph.Reverse()
	}
	file := &File{Graph: graph, Titles: d.titles, Fields: d.fields, Notes: d.Notes}
	for _, v := range d.untestable {
		file.Untestable = append(file.Untestable, graph.Name(v))
	}
	if len(d.positions) > 0 {
		file.Positions = make([]*Point, graph.Len())
		for v, point := range d.positions {
			file.Positions[v] = &point
		}
	}
	return file, nil
}

var serialNumber = regexp.MustCompile(`^((n|v|id|node|Node|N)?\d+|0x[0-9a-fA-F]+)(::n\d+)*$`)

// rename replaces opaque ids by labels.
func (d *draft) rename(graph *dag.Graph) (*dag.Graph, error) {
	if len(d.labels) == 0 {
		return graph, nil
	}
	names := make([]string, graph.Len())
	for v := range names {
		if !d.opaque && !serialNumber.MatchString(graph.Name(v)) {
			return graph, nil
		}
		if names[v] = d.labels[v]; names[v] == "" {
			names[v] = graph.Name(v)
		}
	}
	var renamed dag.Builder
	for _, name := range distinct(names) {
		renamed.Vertex(name)
	}
	for from, to := range graph.Edges() {
		renamed.Link(from, to)
	}
	return renamed.Graph()
}

// distinct numbers the names that are used more than once: "sort #1", "sort #2".
func distinct(names []string) []string {
	uses, numbered := map[string]int{}, map[string]int{}
	for _, name := range names {
		uses[name]++
	}
	unique := make([]string, len(names))
	for i, name := range names {
		for unique[i] = name; uses[name] > 1 && uses[unique[i]] > 0; {
			numbered[name]++
			unique[i] = fmt.Sprintf("%s #%d", name, numbered[name])
		}
	}
	return unique
}

// oneLine makes a label fit to be typed.
func oneLine(label string) string { return strings.Join(strings.Fields(label), " ") }
