package testkit

import (
	"github.com/sonde/sonde/dag"
	"pgregory.net/rapid"
)

// DrawGraph draws a graph with from least to most vertices. Some have loops. It shrinks
// towards few vertices, few edges and names in order.
func DrawGraph(t *rapid.T, least, most int) *dag.Graph {
	// rapid favours small numbers, and alone would seldom draw a graph with room for a hard case.
	size := rapid.IntRange(least, most)
	n := max(size.Draw(t, "vertices"), size.Draw(t, "or more vertices"))
	degree, near := rapid.IntRange(1, 8).Draw(t, "most parents"), rapid.Bool().Draw(t, "parents are near, as in a history")
	numbers := make([]int, n)
	for v := range numbers {
		numbers[v] = v
	}
	numbers = rapid.Permutation(numbers).Draw(t, "numbers")
	edges := make([]bool, n*n)
	for v := 1; v < n; v++ {
		for _, parent := range rapid.SliceOfN(rapid.IntRange(0, v-1), 0, degree).Draw(t, "parents") {
			if near {
				parent = v - 1 - parent
			}
			edges[numbers[parent]*n+numbers[v]] = true
		}
	}
	if rapid.Bool().Draw(t, "loops") {
		for _, edge := range rapid.SliceOfN(rapid.IntRange(0, n*n-1), 0, 1+n/4).Draw(t, "edges that may lead back") {
			edges[edge] = true
		}
	}
	return Build(n, func(from, to int) bool { return edges[from*n+to] })
}

// DrawVertices draws from least to most vertices of a graph, not all different.
func DrawVertices(t *rapid.T, graph *dag.Graph, least, most int, label string) []int {
	return rapid.SliceOfN(rapid.IntRange(0, graph.Len()-1), least, most).Draw(t, label)
}

// DrawCut draws the bad set of up to some faults.
func DrawCut(t *rapid.T, graph *dag.Graph, faults int) (bad uint64) {
	below := Below(graph)
	for _, v := range DrawVertices(t, graph, 0, faults, "faults") {
		bad |= below[v]
	}
	return bad
}
