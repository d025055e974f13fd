// Package dag holds directed graphs with named vertices. An edge a → b means
// that a fault in a reaches b. Loops are allowed: the learners treat each as
// one vertex.
package dag

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/sonde/sonde/internal/naming"
)

// MaxEdges is the most edges that a Builder takes.
const MaxEdges = 20_000_000

const maxVertices = 5_000_000

// Graph is a directed graph that does not change. Its vertices are numbered
// from 0 in the order in which they were first named.
type Graph struct {
	names names
	// The successors of v are heads[start[v]:start[v+1]], ascending.
	start, heads []int32
}

// Builder collects a graph of up to 5 million vertices. The zero value is ready to use.
type Builder struct {
	names names
	edges [][2]int32
	// waiting holds the ends of edges whose names have not been looked up.
	waiting []string
	err     error
}

// Vertex returns the number of the vertex with a name, adding it if it is new.
func (b *Builder) Vertex(name string) int {
	b.flush()
	return b.number(name, hashOf(name))
}

func (b *Builder) number(name string, hash uint32) int {
	if len(b.names.list) == maxVertices && b.names.index(name) < 0 {
		b.err = fmt.Errorf("more than the limit of %d vertices", maxVertices)
		return 0
	}
	return b.names.add(name, hash)
}

// Edge adds an edge and, if they are new, its ends. An edge from a vertex to
// itself, or one added before, changes nothing.
func (b *Builder) Edge(from, to string) {
	if b.waiting = append(b.waiting, from, to); len(b.waiting) == batchSize {
		b.flush()
	}
}

func (b *Builder) flush() {
	if len(b.waiting) == 0 {
		return
	}
	var hashes [batchSize]uint32
	for i, name := range b.waiting {
		hashes[i] = hashOf(name)
	}
	b.names.prefetch(hashes[:len(b.waiting)])
	for i := 0; i < len(b.waiting); i += 2 {
		b.Link(b.number(b.waiting[i], hashes[i]), b.number(b.waiting[i+1], hashes[i+1]))
	}
	b.waiting = b.waiting[:0]
}

// Link is Edge for numbers that Vertex returned.
func (b *Builder) Link(from, to int) {
	switch {
	case min(from, to) < 0 || max(from, to) >= len(b.names.list):
		b.err = fmt.Errorf("the edge from vertex %d to %d names no vertex", from, to)
	case len(b.edges) == MaxEdges:
		b.err = fmt.Errorf("more than the limit of %d edges", MaxEdges)
	case from != to:
		b.edges = append(b.edges, [2]int32{int32(from), int32(to)})
	}
}

// Err returns an error that Graph will return, so that a reader can stop soon
// after a limit is passed.
func (b *Builder) Err() error { return b.err }

// Graph returns the graph and leaves the builder empty.
func (b *Builder) Graph() (*Graph, error) {
	b.flush()
	built := *b
	*b = Builder{}
	if built.err != nil {
		return nil, built.err
	}
	g := &Graph{names: built.names}
	g.setEdges(built.edges)
	return g, nil
}

func (g *Graph) setEdges(edges [][2]int32) {
	end := make([]int32, len(g.names.list)+1)
	for _, edge := range edges {
		end[edge[0]+1]++
	}
	for v := range g.Len() {
		end[v+1] += end[v]
	}
	heads := make([]int32, len(edges))
	for _, edge := range edges {
		heads[end[edge[0]]] = edge[1]
		end[edge[0]]++
	}
	g.start, g.heads = make([]int32, len(end)), heads[:0]
	from := int32(0)
	for v := range g.Len() {
		row := heads[from:end[v]]
		slices.Sort(row)
		g.heads = append(g.heads, slices.Compact(row)...)
		g.start[v+1], from = int32(len(g.heads)), end[v]
	}
}

// Len returns the number of vertices.
func (g *Graph) Len() int { return len(g.names.list) }

// EdgeCount returns the number of distinct edges.
func (g *Graph) EdgeCount() int { return len(g.heads) }

// Name returns the name of vertex v.
func (g *Graph) Name(v int) string { return g.names.list[v] }

// Index returns the number of the vertex with a name, if there is one.
func (g *Graph) Index(name string) (v int, ok bool) {
	v = g.names.index(name)
	return max(0, v), v >= 0
}

// Find is Index with an error that suggests the nearest name.
func (g *Graph) Find(name string) (int, error) {
	if v, ok := g.Index(name); ok {
		return v, nil
	}
	return 0, naming.Unknown("vertex", name, slices.Values(g.names.list))
}

// Successors returns the vertices that v has an edge to, ascending. The caller
// must not change them.
func (g *Graph) Successors(v int) []int32 { return g.heads[g.start[v]:g.start[v+1]] }

// Edges yields the two ends of every edge.
func (g *Graph) Edges() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from := range g.Len() {
			for _, to := range g.Successors(from) {
				if !yield(from, int(to)) {
					return
				}
			}
		}
	}
}

// Reverse returns the graph with every edge turned round.
func (g *Graph) Reverse() *Graph {
	edges := make([][2]int32, 0, g.EdgeCount())
	for from, to := range g.Edges() {
		edges = append(edges, [2]int32{int32(to), int32(from)})
	}
	reversed := &Graph{names: g.names}
	reversed.setEdges(edges)
	return reversed
}

// Path returns a shortest path between two vertices, ends included, or nil.
func (g *Graph) Path(from, to int) []int {
	cameFrom := make([]int32, g.Len()) // one more than the vertex, so that 0 is "not reached"
	cameFrom[from] = int32(from) + 1
	for queue := []int32{int32(from)}; len(queue) > 0 && cameFrom[to] == 0; queue = queue[1:] {
		for _, next := range g.Successors(int(queue[0])) {
			if cameFrom[next] == 0 {
				cameFrom[next] = queue[0] + 1
				queue = append(queue, next)
			}
		}
	}
	if cameFrom[to] == 0 {
		return nil
	}
	path := []int{to}
	for v := to; v != from; path = append(path, v) {
		v = int(cameFrom[v] - 1)
	}
	slices.Reverse(path)
	return path
}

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
