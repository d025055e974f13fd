package problem

import "slices"

// Presumes reports whether a vertex is an end that counts only if it can be tested.
func (p *Problem) Presumes(vertex int) bool { return slices.Contains(p.Presumed, vertex) }

// Withdrawn reports whether a fact was only presumed, and its test was skipped.
func (p *Problem) Withdrawn(fact Fact, skipped []bool) bool {
	return fact.Given && skipped[fact.Vertex] && p.Presumes(fact.Vertex)
}

// Unverified returns the vertex of each end that has yet to be tested.
func (p *Problem) Unverified(facts []Fact, skipped []bool) []int {
	var vertices []int
	for _, end := range p.Ends {
		trusted := !p.Verify && !p.Presumes(end.Vertex)
		tests := func(fact Fact) bool { return !fact.Given && fact.Vertex == end.Vertex }
		if !trusted && !skipped[end.Vertex] && !slices.ContainsFunc(facts, tests) {
			vertices = append(vertices, end.Vertex)
		}
	}
	return vertices
}

// NotOpen returns the first n of some vertices that are not being tested.
func NotOpen(vertices []int, n int, open []int) []int {
	var chosen []int
	for _, vertex := range vertices {
		if len(chosen) < n && !slices.Contains(open, vertex) {
			chosen = append(chosen, vertex)
		}
	}
	return chosen
}
