// Package poset holds the reachability order of a graph, and its chains and
// antichains. Nothing here recurses, so a path of millions is safe.
package poset

import "slices"

// Node numbers a node of an Order.
type Node = int32

// None stands where there is no node.
const None Node = -1

// Order is an acyclic graph whose nodes are numbered so that every edge leads
// to a higher number. Slices that its methods return must not be changed.
type Order struct {
	parents, children lists
}

// lists holds one ascending list for each node, in one array.
type lists struct {
	start, items []int32
}

func (l lists) of(v Node) []Node { return l.items[l.start[v]:l.start[v+1]] }

// transpose returns the lists, for size nodes, with i in list j where j was in
// list i.
func (l lists) transpose(size int) lists {
	start := make([]int32, size+2)
	for _, item := range l.items {
		start[item+2]++
	}
	for i := 2; i < len(start); i++ {
		start[i] += start[i-1]
	}
	items := make([]int32, len(l.items))
	for v := range Node(len(l.start) - 1) {
		for _, item := range l.of(v) {
			items[start[item+1]] = v
			start[item+1]++
		}
	}
	return lists{start[:size+1], items}
}

// Len returns the number of nodes.
func (o *Order) Len() int { return len(o.parents.start) - 1 }

// Size returns nodes plus edges: the work of one pass over the order.
func (o *Order) Size() int { return o.Len() + len(o.parents.items) }

// Parents returns the nodes with an edge to v, ascending.
func (o *Order) Parents(v Node) []Node { return o.parents.of(v) }

// Children returns the nodes with an edge from v, ascending.
func (o *Order) Children(v Node) []Node { return o.children.of(v) }

// Induce returns the order on some nodes, given ascending; node i of the result
// is nodes[i]. It keeps reachability if no path between them leaves them.
func (o *Order) Induce(nodes []Node) *Order {
	if len(nodes) == o.Len() {
		return o
	}
	place := make([]Node, o.Len()) // one more than the new number
	for i, v := range nodes {
		place[v] = Node(i + 1)
	}
	parents := lists{make([]int32, 1, len(nodes)+1), make([]int32, 0, len(nodes))}
	for _, v := range nodes {
		for _, parent := range o.Parents(v) {
			if place[parent] > 0 {
				parents.items = append(parents.items, place[parent]-1)
			}
		}
		parents.start = append(parents.start, int32(len(parents.items)))
	}
	return &Order{parents, parents.transpose(len(nodes))}
}

// Upstream marks the given nodes and all their ancestors.
func (o *Order) Upstream(of ...Node) []bool { return o.reach(o.parents, of) }

// Downstream marks the given nodes and all their descendants.
func (o *Order) Downstream(of ...Node) []bool { return o.reach(o.children, of) }

func (o *Order) reach(next lists, from []Node) []bool {
	marked := make([]bool, o.Len())
	for stack := slices.Clone(from); len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !marked[v] {
			marked[v] = true
			stack = append(stack, next.of(v)...)
		}
	}
	return marked
}

// Select returns the nodes for which keep holds, ascending.
func (o *Order) Select(keep func(Node) bool) []Node {
	var nodes []Node
	for v := range Node(o.Len()) {
		if keep(v) {
			nodes = append(nodes, v)
		}
	}
	return nodes
}

// Marked returns the nodes that are marked, ascending.
func (o *Order) Marked(marks []bool) []Node {
	return o.Select(func(v Node) bool { return marks[v] })
}

// longestChain returns a longest chain of marked nodes, upstream first.
func (o *Order) longestChain(marked []bool) []Node {
	length := make([]int32, o.Len())
	via := make([]Node, o.Len())
	end := None
	for v := range Node(o.Len()) {
		via[v] = None
		for _, parent := range o.Parents(v) {
			if length[parent] > length[v] {
				length[v], via[v] = length[parent], parent
			}
		}
		if marked[v] {
			length[v]++
			if end == None || length[v] > length[end] {
				end = v
			}
		}
	}
	var chain []Node
	for v := end; v != None; v = via[v] {
		if marked[v] {
			chain = append(chain, v)
		}
	}
	slices.Reverse(chain)
	return chain
}
