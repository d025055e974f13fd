package dag

import (
	"encoding/json"
	"fmt"
)

type graphJSON struct {
	Vertices []string   `json:"vertices"`
	Edges    [][2]int32 `json:"edges"`
}

// MarshalJSON writes the names, and each edge as a pair of vertex numbers.
func (g *Graph) MarshalJSON() ([]byte, error) {
	wire := graphJSON{Vertices: g.names.list, Edges: make([][2]int32, 0, g.EdgeCount())}
	for from, to := range g.Edges() {
		wire.Edges = append(wire.Edges, [2]int32{int32(from), int32(to)})
	}
	return json.Marshal(wire)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (g *Graph) UnmarshalJSON(data []byte) error {
	var wire graphJSON
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	var builder Builder
	for v, name := range wire.Vertices {
		if builder.Vertex(name) != v && builder.Err() == nil {
			return fmt.Errorf("vertex %q is listed twice", name)
		}
	}
	for _, edge := range wire.Edges {
		builder.Link(int(edge[0]), int(edge[1]))
	}
	built, err := builder.Graph()
	if err == nil {
		*g = *built
	}
	return err
}
