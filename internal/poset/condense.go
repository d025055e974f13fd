package poset

import (
	"slices"

	"github.com/sonde/sonde/dag"
)

// Condensed is a graph with each loop contracted to one node.
type Condensed struct {
	*Order
	Graph   *dag.Graph
	nodeOf  []Node
	members lists
}

// NodeOf returns the node that holds a vertex of the graph.
func (c *Condensed) NodeOf(vertex int) Node { return c.nodeOf[vertex] }

// Members returns the vertices of a node, ascending.
func (c *Condensed) Members(v Node) []int32 { return c.members.of(v) }

// Names returns the names of the vertices of some nodes; never nil.
func (c *Condensed) Names(nodes ...Node) []string {
	names := make([]string, 0, len(nodes))
	for _, v := range nodes {
		for _, vertex := range c.Members(v) {
			names = append(names, c.Graph.Name(int(vertex)))
		}
	}
	return names
}

// Condense contracts the loops of a graph. Nodes are numbered level by level,
// which keeps neighbours near each other in memory.
func Condense(graph *dag.Graph) *Condensed {
	nodeOf, count := byLevel(graph.Len(), func(v Node) []Node { return graph.Successors(int(v)) })
	if count < graph.Len() {
		nodeOf, count = components(graph)
		level, _ := byLevel(count, contract(graph, nodeOf, count).children.of)
		for vertex, component := range nodeOf {
			nodeOf[vertex] = level[component]
		}
	}
	return contract(graph, nodeOf, count)
}

// byLevel numbers nodes in Kahn's order, and returns how many it reached: all,
// unless there is a loop.
func byLevel(size int, successors func(Node) []Node) (number []Node, reached int) {
	waiting := make([]int32, size)
	for v := range Node(size) {
		for _, next := range successors(v) {
			waiting[next]++
		}
	}
	queue := make([]Node, 0, size)
	for v := range Node(size) {
		if waiting[v] == 0 {
			queue = append(queue, v)
		}
	}
	number = make([]Node, size)
	for i := 0; i < len(queue); i++ {
		number[queue[i]] = Node(i)
		for _, next := range successors(queue[i]) {
			if waiting[next]--; waiting[next] == 0 {
				queue = append(queue, next)
			}
		}
	}
	return number, len(queue)
}

func contract(graph *dag.Graph, nodeOf []Node, count int) *Condensed {
	each := make([]int32, len(nodeOf)+1)
	for i := range each {
		each[i] = int32(i)
	}
	members := lists{each, nodeOf}.transpose(count)
	children := lists{make([]int32, 1, count+1), make([]int32, 0, graph.EdgeCount())}
	for v := range Node(count) {
		from := len(children.items)
		for _, vertex := range members.of(v) {
			for _, next := range graph.Successors(int(vertex)) {
				if nodeOf[next] != v {
					children.items = append(children.items, nodeOf[next])
				}
			}
		}
		slices.Sort(children.items[from:])
		children.items = children.items[:from+len(slices.Compact(children.items[from:]))]
		children.start = append(children.start, int32(len(children.items)))
	}
	return &Condensed{&Order{children.transpose(count), children}, graph, nodeOf, members}
}

// components finds the strongly connected components by Tarjan's algorithm
// (SIAM J. Comput. 1, 1972), with its own stack of calls.
func components(graph *dag.Graph) (componentOf []Node, count int) {
	type call struct{ vertex, nextEdge int32 }
	var (
		entered = make([]int32, graph.Len()) // from 1
		low     = make([]int32, graph.Len())
		calls   []call
		pending []int32
		clock   int32
	)
	componentOf = slices.Repeat([]Node{None}, graph.Len())
	enter := func(vertex int32) {
		clock++
		entered[vertex], low[vertex] = clock, clock
		calls, pending = append(calls, call{vertex: vertex}), append(pending, vertex)
	}
	for root := range int32(graph.Len()) {
		if entered[root] == 0 {
			enter(root)
		}
		for len(calls) > 0 {
			top := &calls[len(calls)-1]
			vertex := top.vertex
			if successors := graph.Successors(int(vertex)); int(top.nextEdge) < len(successors) {
				next := successors[top.nextEdge]
				if entered[next] == 0 {
					enter(next) // this edge is looked at again when the call returns
					continue
				}
				if componentOf[next] == None {
					low[vertex] = min(low[vertex], low[next])
				}
				top.nextEdge++
				continue
			}
			calls = calls[:len(calls)-1]
			if low[vertex] == entered[vertex] {
				for componentOf[vertex] == None {
					componentOf[pending[len(pending)-1]] = Node(count)
					pending = pending[:len(pending)-1]
				}
				count++
			}
		}
	}
	return componentOf, count
}
