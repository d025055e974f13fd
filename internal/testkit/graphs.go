// Package testkit makes small graphs for tests, and answers questions about
// them by brute force. Vertex v is named "v<v>", and a set of vertices is a bit
// mask.
package testkit

import (
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/sonde/sonde/dag"
)

// Name returns the name of vertex v.
func Name(v int) string { return fmt.Sprint("v", v) }

// Build returns the graph on n vertices with the edges for which has holds.
func Build(n int, has func(from, to int) bool) *dag.Graph {
	var builder dag.Builder
	for v := range n {
		builder.Vertex(Name(v))
	}
	for from := range n {
		for to := range n {
			if from != to && has(from, to) {
				builder.Link(from, to)
			}
		}
	}
	graph, _ := builder.Graph() // far below the limits
	return graph
}

// Line returns the path on n vertices.
func Line(n int) *dag.Graph {
	var builder dag.Builder
	builder.Vertex(Name(0))
	for v := 1; v < n; v++ {
		builder.Edge(Name(v-1), Name(v))
	}
	graph, _ := builder.Graph() // far below the limits
	return graph
}

// Random returns a graph with about degree edges from each vertex. It is
// acyclic, unless loops is set.
func Random(random *rand.Rand, n int, degree float64, loops bool) *dag.Graph {
	rank := random.Perm(n)
	return Build(n, func(from, to int) bool {
		chance := 2 * degree / float64(n)
		if rank[from] > rank[to] {
			return loops && random.Float64() < chance/8
		}
		return random.Float64() < chance
	})
}

// Orders yields every partial order on 1 to most vertices in which edges lead
// to higher numbers, as the graph of its covering pairs. Every order is among
// them, up to renaming.
func Orders(most int) iter.Seq[*dag.Graph] {
	return func(yield func(*dag.Graph) bool) {
		for n := 1; n <= most; n++ {
			for edges := range 1 << (n * (n - 1) / 2) {
				graph := Build(n, func(from, to int) bool { return from < to && edges>>(to*(to-1)/2+from)&1 == 1 })
				if isReduced(graph) && !yield(graph) {
					return
				}
			}
		}
	}
}

func isReduced(graph *dag.Graph) bool {
	below := Below(graph)
	for from, to := range graph.Edges() {
		for _, other := range graph.Successors(from) {
			if int(other) != to && below[other]>>to&1 == 1 {
				return false
			}
		}
	}
	return true
}

// Below returns what each vertex reaches, itself included. The graph must have
// at most 64 vertices.
func Below(graph *dag.Graph) []uint64 {
	below := make([]uint64, graph.Len())
	for v := range below {
		below[v] = 1 << v
	}
	for changed := true; changed; {
		changed = false
		for from, to := range graph.Edges() {
			if below[to]&^below[from] != 0 {
				below[from] |= below[to]
				changed = true
			}
		}
	}
	return below
}

// Cuts returns the bad set of every cut of a graph with few vertices.
func Cuts(graph *dag.Graph) []uint64 {
	var cuts []uint64
	for set := range uint64(1) << graph.Len() {
		closed := true
		for from, to := range graph.Edges() {
			closed = closed && set>>from&1 <= set>>to&1
		}
		if closed {
			cuts = append(cuts, set)
		}
	}
	return cuts
}

// Origins returns the vertices of a bad set that have no bad vertex upstream,
// other than in their own loop.
func Origins(graph *dag.Graph, bad uint64) uint64 {
	below, origins := Below(graph), bad
	for v := range below {
		for u := range below {
			if bad>>v&1 == 1 && below[v]>>u&1 == 1 && below[u]>>v&1 == 0 {
				origins &^= 1 << u
			}
		}
	}
	return origins
}

// Set returns the set of the named vertices.
func Set(graph *dag.Graph, names ...string) uint64 {
	var set uint64
	for _, name := range names {
		v, _ := graph.Index(name)
		set |= 1 << v
	}
	return set
}
