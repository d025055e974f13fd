package poset

import "math"

// Closure finds the heaviest set of items that holds, with each item, all that
// it requires. That is a minimum cut (Picard, 1976).
type Closure struct {
	excess []int // by item: weight not yet routed; negative where it can be absorbed
	first  []int32
	arcs   []arc // in pairs: arc i^1 is the reverse of arc i
}

type arc struct {
	head, next int32
	room       int
}

// NewClosure returns a problem on items with the given weights.
func NewClosure(weights []int) *Closure {
	c := &Closure{excess: weights, first: make([]int32, len(weights))}
	for i := range c.first {
		c.first[i] = -1
	}
	return c
}

// Require says that a set with item must also hold other.
func (c *Closure) Require(item, other Node) {
	c.arcs = append(c.arcs, arc{other, c.first[item], math.MaxInt / 2}, arc{item, c.first[other], 0})
	c.first[item], c.first[other] = int32(len(c.arcs)-2), int32(len(c.arcs)-1)
}

// Heaviest marks the smallest of the heaviest sets. Each phase pushes what it can
// along shortest paths to the items that can absorb it.
func (c *Closure) Heaviest() []bool {
	for pushed := true; pushed; {
		pushed = false
		distance, cursor := c.distances(-1), append([]int32(nil), c.first...)
		for item := range Node(len(c.excess)) {
			for c.excess[item] > 0 && distance[item] > 0 && c.push(item, distance, cursor) {
				pushed = true
			}
		}
	}
	chosen := make([]bool, len(c.excess))
	for item, distance := range c.distances(+1) {
		chosen[item] = distance > 0
	}
	return chosen
}

// distances counts, from 1, the steps along arcs with room: from the items with
// weight left if sign is +1, or to those that can absorb it if -1.
func (c *Closure) distances(sign int) []int32 {
	distance := make([]int32, len(c.excess))
	var queue []Node
	for item, excess := range c.excess {
		if excess*sign > 0 {
			distance[item], queue = 1, append(queue, Node(item))
		}
	}
	for reverse := int32(1-sign) / 2; len(queue) > 0; queue = queue[1:] {
		for i := c.first[queue[0]]; i >= 0; i = c.arcs[i].next {
			if head := c.arcs[i].head; distance[head] == 0 && c.arcs[i^reverse].room > 0 {
				distance[head], queue = distance[queue[0]]+1, append(queue, head)
			}
		}
	}
	return distance
}

// push sends weight from an item down one path, if there is one left.
func (c *Closure) push(from Node, distance, cursor []int32) bool {
	path := []Node{from}
	for len(path) > 0 && c.excess[path[len(path)-1]] >= 0 {
		at := path[len(path)-1]
		switch i := cursor[at]; {
		case i < 0:
			distance[at], path = 0, path[:len(path)-1]
		case c.arcs[i].room > 0 && distance[at] > 1 && distance[c.arcs[i].head] == distance[at]-1:
			path = append(path, c.arcs[i].head)
		default:
			cursor[at] = c.arcs[i].next
		}
	}
	if len(path) == 0 {
		return false
	}
	end, path := path[len(path)-1], path[:len(path)-1]
	amount := min(c.excess[from], -c.excess[end])
	for _, at := range path {
		amount = min(amount, c.arcs[cursor[at]].room)
	}
	for _, at := range path {
		c.arcs[cursor[at]].room -= amount
		c.arcs[cursor[at]^1].room += amount
	}
	c.excess[from], c.excess[end] = c.excess[from]-amount, c.excess[end]+amount
	return true
}
