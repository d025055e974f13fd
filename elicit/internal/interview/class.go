package interview

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
)

// class is the kind of net that the answers are assumed to come from.
type class struct {
	domains pref.Domains
	// asked holds the attributes to learn, and allowed the possible parents of each.
	asked      set
	allowed    []set
	maxParents int
	acyclic    bool
	// trustsAcyclic rules out an attribute's descendants as its parents
	// unasked. Without it a cycle is looked for, and is a contradiction.
	trustsAcyclic bool
}

func newClass(sp *space.Space, options Options) class {
	c := class{
		domains: sp.Domains, asked: sp.Asked(), allowed: slices.Clone(sp.Candidates), acyclic: !options.AllowCycles,
		trustsAcyclic: !options.AllowCycles && options.Adaptive,
	}
	for attribute := range c.asked.All() {
		// What the spec says depends on an attribute cannot be its parent.
		for below := set(0).With(attribute); c.acyclic; {
			before := below
			for given := range sp.Given.All() {
				if slices.ContainsFunc(sp.Spec.Parents(given), below.Has) {
					below = below.With(given)
				}
			}
			if c.allowed[attribute] &^= below; below == before {
				break
			}
		}
		c.maxParents = max(c.maxParents, min(options.Parents, c.allowed[attribute].Size()))
	}
	return c
}

// others returns the attributes that could be parents of one.
func (c class) others(attribute int) set { return c.allowed[attribute] }

// mostEdges is the most parents that a net has in all.
func (c class) mostEdges() (edges int) {
	for earlier := range c.domains.Varying().Size() {
		if c.acyclic {
			edges += min(c.maxParents, earlier)
		} else {
			edges += c.maxParents
		}
	}
	return edges
}
