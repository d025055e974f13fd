// Package dag holds directed graphs with named vertices. An edge a → b means
// that a fault in a reaches b. Loops are allowed: the learners treat each as
// one vertex.
package dag

import (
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
