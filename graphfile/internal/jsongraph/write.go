package jsongraph

import (
	"encoding/json"
	"io"

	"github.com/sonde/sonde/dag"
)

// Write writes node-link JSON, as networkx does.
func Write(out io.Writer, graph *dag.Graph) error {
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
