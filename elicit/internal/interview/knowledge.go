package interview

import (
	"github.com/sonde/sonde/elicit/internal/cpt"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
)

// knowledge is all that follows from some facts about a net of a class. It does
// not know which questions were asked, or why.
type knowledge struct {
	class
	facts  []pref.Fact
	tables []*cpt.Table
	// descendants holds for each attribute those known to depend on it, directly
	// or not. It stays empty if cycles are allowed.
	descendants []set
	// fault is the first contradiction, or nil.
	fault *fault
}

// fault is a way in which the facts fit no net of the class.
type fault struct {
	kind space.FaultKind
	// attributes holds the one at fault or, for a cycle, each followed by its parent.
	attributes []int
}

func newKnowledge(c class) *knowledge {
	k := &knowledge{class: c, descendants: make([]set, len(c.domains))}
	for attribute, values := range c.domains {
		k.tables = append(k.tables, cpt.New(attribute, values))
	}
	for attribute := range c.asked.All() {
		k.deduce(k.tables[attribute])
	}
	return k
}

func (k *knowledge) add(f pref.Fact) {
	k.facts = append(k.facts, f)
	switch t := k.tables[f.Attribute]; {
	case !t.Add(f):
		k.fail(space.Inconsistent, t.Attribute)
	case t.Unexplained:
		k.deduce(t)
	}
}

func (k *knowledge) fail(kind space.FaultKind, attributes ...int) {
	if k.fault == nil {
		k.fault = &fault{kind, attributes}
	}
}

// deduce updates a table, and in turn those that gain descendants by it.
func (k *knowledge) deduce(t *cpt.Table) {
	before, allowed := t.Parents, k.others(t.Attribute)
	if descendants := k.descendants[t.Attribute]; t.Unexplained {
		e, room := t.Explainer(), k.maxParents-t.Parents.Size()
		if _, ok := e.Find(0, allowed&^descendants, room); !ok {
			if parents, ok := e.Find(0, allowed, room); ok {
				k.fail(space.Cycle, k.cycle(t.Attribute, (parents&descendants).First())...)
			} else {
				k.fail(space.TooManyParents, t.Attribute)
			}
			return
		}
	}
	if k.trustsAcyclic {
		allowed &^= k.descendants[t.Attribute]
	}
	if t.Deduce(allowed, k.maxParents); t.Parents == before || !k.acyclic {
		return
	}
	var ancestors []*cpt.Table
	below := k.descendants[t.Attribute].With(t.Attribute)
	for attribute, descendants := range k.descendants {
		if descendants.With(attribute)&t.Parents != 0 && below&^descendants != 0 {
			k.descendants[attribute] |= below
			ancestors = append(ancestors, k.tables[attribute])
		}
	}
	for _, ancestor := range ancestors {
		k.deduce(ancestor)
	}
}

// cycle lists an attribute, one of its descendants, and the parents that lead
// from there back to it.
func (k *knowledge) cycle(attribute, descendant int) []int {
	cycle := []int{attribute, descendant}
	for !k.tables[descendant].Parents.Has(attribute) {
		descendant = (k.tables[descendant].Parents & k.descendants[attribute]).First()
		cycle = append(cycle, descendant)
	}
	return cycle
}
