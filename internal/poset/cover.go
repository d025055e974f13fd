package poset

import "slices"

// Cover is a partition into the fewest chains, with an antichain of the same
// size that proves it (Dilworth's theorem).
type Cover struct {
	// Chains holds each chain upstream first. Consecutive nodes are joined by
	// a path, not always by an edge.
	Chains    [][]Node
	Antichain []Node
}

// MinimumCover covers the marked nodes; paths may pass through the others.
//
// It is a maximum flow that links each node to an ancestor, in which the
// graph's own edges, with unlimited capacity, stand in for the transitive
// closure. Nodes join in order and each looks for one augmenting path, which
// is nearly always short. What a failed search saw can never help a later one,
// so all the failures together cost one pass over the graph.
func (o *Order) MinimumCover(marked []bool) Cover {
	f := newFlow(o, marked)
	for v := range Node(o.Len()) {
		if marked[v] && !f.extendParent(v) && !f.extendAncestor(v) {
			f.augment(v)
		}
	}
	var cover Cover
	for v := range Node(o.Len()) {
		if !marked[v] {
			continue
		}
		if f.stuck[v] && f.seen[v] != useless {
			cover.Antichain = append(cover.Antichain, v)
		}
		if f.before[v] == None {
			var chain []Node
			for u := v; u != None; u = f.after[u] {
				chain = append(chain, u)
			}
			cover.Chains = append(cover.Chains, chain)
		}
	}
	return cover
}

// useless is the seen mark of the nodes that a failed search reached.
const useless = 1<<31 - 1

type flow struct {
	*Order
	marked        []bool
	before, after []Node // neighbours on the chain

	// For extendAncestor: a node is spent once no chain ends at or above it.
	spent    []bool
	tried    []int32 // how many of its parents, last first, are spent
	shortcut []Node  // an ancestor near which a chain ended last time

	// For augment.
	seen  []int32 // one more than the node whose search came by last
	stuck []bool  // a failed search tried to relink the node
	queue []visit
	taker []Node // who would take the node as its link
}

// visit is a step of augment: taker looks for a link among the parents of at.
type visit struct{ at, taker Node }

func newFlow(o *Order, marked []bool) *flow {
	n := o.Len()
	nowhere := func() []Node { return slices.Repeat([]Node{None}, n) }
	return &flow{
		Order: o, marked: marked, before: nowhere(), after: nowhere(),
		spent: make([]bool, n), tried: make([]int32, n), shortcut: nowhere(),
		seen: make([]int32, n), stuck: make([]bool, n), taker: make([]Node, n),
	}
}

func (f *flow) endsChain(v Node) bool { return f.marked[v] && f.after[v] == None }

func (f *flow) link(above, below Node) { f.after[above], f.before[below] = below, above }

// extendParent links v to a parent that ends a chain: one that has no later
// child to turn to if there is such a one, and otherwise the latest.
func (f *flow) extendParent(v Node) bool {
	chosen := None
	for _, parent := range slices.Backward(f.Parents(v)) {
		if !f.endsChain(parent) {
			continue
		}
		if children := f.Children(parent); children[len(children)-1] == v {
			chosen = parent
			break
		}
		if chosen == None {
			chosen = parent
		}
	}
	if chosen != None {
		f.link(chosen, v)
	}
	return chosen != None
}

// extendAncestor links v to some ancestor that ends a chain.
func (f *flow) extendAncestor(v Node) bool {
	path := append(f.queue[:0], visit{at: v})
	defer func() { f.queue = path }()
	for len(path) > 0 {
		at := path[len(path)-1].at
		if at != v && f.endsChain(at) {
			f.link(at, v)
			for i := range len(path) - 2 {
				f.shortcut[path[i].at] = path[len(path)-2].at
			}
			return true
		}
		if next := f.unspentAbove(at); next != None {
			path = append(path, visit{at: next})
		} else {
			f.spent[at] = at != v
			path = path[:len(path)-1]
		}
	}
	return false
}

func (f *flow) unspentAbove(v Node) Node {
	if jump := f.shortcut[v]; jump != None && !f.spent[jump] {
		return jump
	}
	for parents := f.Parents(v); int(f.tried[v]) < len(parents); f.tried[v]++ {
		if parent := parents[len(parents)-1-int(f.tried[v])]; !f.spent[parent] {
			return parent
		}
	}
	return None
}

// augment looks, breadth first, for a way to link v by moving other links.
func (f *flow) augment(v Node) {
	f.queue = append(f.queue[:0], visit{v, v})
	for i := 0; i < len(f.queue); i++ {
		step := f.queue[i]
		for _, above := range slices.Backward(f.Parents(step.at)) {
			if f.seen[above] > v {
				continue
			}
			f.seen[above], f.taker[above] = v+1, step.taker
			if f.endsChain(above) {
				for above != None {
					taker := f.taker[above]
					freed := f.before[taker]
					f.link(above, taker)
					above = freed
				}
				return
			}
			if displaced := f.after[above]; displaced != None {
				f.queue = append(f.queue, visit{displaced, displaced})
			}
			f.queue = append(f.queue, visit{above, step.taker})
		}
	}
	for _, step := range f.queue {
		if step.at == step.taker {
			f.stuck[step.at] = true
		} else {
			f.seen[step.at] = useless
		}
	}
}
