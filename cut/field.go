package cut

import (
	"math/bits"
	"slices"

	"github.com/sonde/sonde/internal/poset"
)

// region is a part of the order, numbered afresh.
type region struct {
	*poset.Order
	nodes []node // the whole order's number for each node, ascending
}

func (p *problem) region(nodes []node) region { return region{p.Induce(nodes), nodes} }

// within returns the part of r that holds the given nodes of r.
func (r region) within(local []node) region {
	return region{r.Induce(local), r.global(local)}
}

func (r region) global(local []node) []node { return pick(r.nodes, local) }

// local returns r's number for a node of the whole order, or none.
func (r region) local(v node) node {
	if at, found := slices.BinarySearch(r.nodes, v); found {
		return node(at)
	}
	return none
}

// pick returns the values at some nodes.
func pick[T any](values []T, at []node) []T {
	picked := make([]T, len(at))
	for i, v := range at {
		picked[i] = values[v]
	}
	return picked
}

// field is the region in which a search still has work: the undecided nodes
// and the leads. A lead is a bad node with undecided ancestors and no bad one,
// so an origin lies at it or above it.
type field struct {
	region
	testable []bool
	leads    []node
	proven   []node // the origins so far, in the whole order's numbers
}

func (k *knowledge) field() *field {
	f := &field{}
	var nodes []node
	for v := range node(k.Len()) {
		switch {
		case k.labels[v] == undecided:
			nodes = append(nodes, v)
		case k.proven(v):
			f.proven = append(f.proven, v)
		case k.firstBad(v):
			f.leads = append(f.leads, node(len(nodes)))
			nodes = append(nodes, v)
		}
	}
	f.region, f.testable = k.region(nodes), make([]bool, len(nodes))
	for i, v := range nodes {
		f.testable[i] = k.testable(v)
	}
	return f
}

// leadSet holds some of up to 64 leads, by their place in a list.
type leadSet uint64

const maxLeads = 64

// explains returns, for each node, the leads that a fault there would explain.
func (f *field) explains(leads []node) []leadSet {
	sets := make([]leadSet, f.Len())
	for i, lead := range leads {
		sets[lead] = 1 << i
	}
	for v := node(f.Len()) - 1; v >= 0; v-- {
		for _, parent := range f.Parents(v) {
			sets[parent] |= sets[v]
		}
	}
	return sets
}

// trail is some leads with the nodes at which one fault would explain them all.
type trail struct {
	leads    []node
	suspects []node
}

// trails explains leads by few faults, the fault that explains most first.
func (f *field) trails(all []node) []trail {
	var trails []trail
	for leads := range slices.Chunk(all, maxLeads) {
		explains := f.explains(leads)
		for left := ^leadSet(0) >> (maxLeads - len(leads)); left != 0; {
			var most leadSet
			for _, set := range explains {
				if bits.OnesCount64(uint64(set&left)) > bits.OnesCount64(uint64(most)) {
					most = set & left
				}
			}
			found := trail{suspects: f.Select(func(v node) bool { return explains[v]&most == most })}
			for i, lead := range leads {
				if most>>i&1 == 1 {
					found.leads = append(found.leads, lead)
				}
			}
			trails, left = append(trails, found), left&^most
		}
	}
	return trails
}

// exhausted returns the leads above which nothing is left to test.
func (f *field) exhausted() []node {
	if len(f.leads) == 0 {
		return nil
	}
	below := f.Downstream(f.Marked(f.testable)...)
	return slices.DeleteFunc(slices.Clone(f.leads), func(lead node) bool { return below[lead] })
}
