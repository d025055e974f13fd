package poset

import "slices"

// Region is a part of an order, numbered afresh. Its own numbers are local, and
// those of the whole order global.
type Region struct {
	*Order
	// Nodes holds the global number of each node, ascending.
	Nodes []Node
}

// Restrict returns the region of some nodes, given as for [Order.Induce].
func (o *Order) Restrict(nodes []Node) Region { return Region{o.Induce(nodes), nodes} }

// Within returns the part of r that holds the given nodes of r.
func (r Region) Within(local []Node) Region { return Region{r.Induce(local), r.Global(local)} }

// Global returns the whole order's numbers for some nodes of r.
func (r Region) Global(local []Node) []Node { return Pick(r.Nodes, local) }

// Local returns r's number for a node of the whole order, or None.
func (r Region) Local(global Node) Node {
	if at, found := slices.BinarySearch(r.Nodes, global); found {
		return Node(at)
	}
	return None
}

// Best returns the global number of the allowed node with the highest positive
// score, or None. Of equals it returns the first.
func (r Region) Best(allowed func(global Node) bool, score func(local Node) float64) Node {
	chosen, highest := None, 0.0
	for v, global := range r.Nodes {
		if allowed(global) {
			if value := score(Node(v)); value > highest {
				chosen, highest = global, value
			}
		}
	}
	return chosen
}

// Pick returns the values at some nodes.
func Pick[T any](values []T, at []Node) []T {
	picked := make([]T, len(at))
	for i, v := range at {
		picked[i] = values[v]
	}
	return picked
}
