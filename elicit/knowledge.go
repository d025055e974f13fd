package elicit

import "slices"

// class is the kind of net that the answers are assumed to come from.
type class struct {
	domains domains
	// asked holds the attributes to learn, and allowed the possible parents of each.
	asked      set
	allowed    []set
	maxParents int
	acyclic    bool
	// trustsAcyclic rules out an attribute's descendants as its parents
	// unasked. Without it a cycle is looked for, and is a contradiction.
	trustsAcyclic bool
}

func newClass(m *menu, options Options) class {
	c := class{
		domains: m.domains, asked: m.asked(), allowed: slices.Clone(m.allowed), acyclic: !options.AllowCycles,
		trustsAcyclic: !options.AllowCycles && options.Strategy == Auto,
	}
	for attribute := range c.asked.All() {
		// What the spec says depends on an attribute cannot be its parent.
		for below := set(0).With(attribute); c.acyclic; {
			before := below
			for given := range m.given.All() {
				if slices.ContainsFunc(m.spec.Parents(given), below.Has) {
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
	for earlier := range c.domains.varying().Size() {
		if c.acyclic {
			edges += min(c.maxParents, earlier)
		} else {
			edges += c.maxParents
		}
	}
	return edges
}

// knowledge is all that follows from some facts about a net of a class. It does
// not know which questions were asked, or why.
type knowledge struct {
	class
	facts  []fact
	tables []*table
	// descendants holds for each attribute those known to depend on it, directly
	// or not. It stays empty if cycles are allowed.
	descendants []set
	// fault is the first contradiction, or nil.
	fault *fault
}

// fault is a way in which the facts fit no net of the class.
type fault struct {
	kind ConflictKind
	// attributes holds the one at fault or, for a cycle, each followed by its parent.
	attributes []int
}

func newKnowledge(c class) *knowledge {
	k := &knowledge{class: c, descendants: make([]set, len(c.domains))}
	for attribute, values := range c.domains {
		k.tables = append(k.tables, newTable(attribute, values))
	}
	for attribute := range c.asked.All() {
		k.deduce(k.tables[attribute])
	}
	return k
}

func (k *knowledge) add(f fact) {
	k.facts = append(k.facts, f)
	switch t := k.tables[f.attribute]; {
	case !t.add(f):
		k.fail(Inconsistent, t.attribute)
	case t.torn:
		k.deduce(t)
	}
}

func (k *knowledge) fail(kind ConflictKind, attributes ...int) {
	if k.fault == nil {
		k.fault = &fault{kind, attributes}
	}
}

// deduce updates a table, and in turn those that gain descendants by it.
func (k *knowledge) deduce(t *table) {
	before, allowed := t.parents, k.others(t.attribute)
	if descendants := k.descendants[t.attribute]; t.torn {
		e, room := t.explainer(), k.maxParents-t.parents.Size()
		if _, ok := e.find(0, allowed&^descendants, room); !ok {
			if parents, ok := e.find(0, allowed, room); ok {
				k.fail(Cycle, k.cycle(t.attribute, (parents&descendants).First())...)
			} else {
				k.fail(TooManyParents, t.attribute)
			}
			return
		}
	}
	if k.trustsAcyclic {
		allowed &^= k.descendants[t.attribute]
	}
	if t.deduce(allowed, k.maxParents); t.parents == before || !k.acyclic {
		return
	}
	var ancestors []*table
	below := k.descendants[t.attribute].With(t.attribute)
	for attribute, descendants := range k.descendants {
		if descendants.With(attribute)&t.parents != 0 && below&^descendants != 0 {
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
	for !k.tables[descendant].parents.Has(attribute) {
		descendant = (k.tables[descendant].parents & k.descendants[attribute]).First()
		cycle = append(cycle, descendant)
	}
	return cycle
}
