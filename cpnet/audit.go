package cpnet

import (
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
)

// MaxConsistencyOutcomes is the most outcomes over which Audit looks for a cycle
// of flips. Only the attributes on a cycle, and their ancestors, count.
const MaxConsistencyOutcomes = 1 << 22

// Audit is what can be said of a net's form.
type Audit struct {
	// Complete says that in every context every two values are ordered or tied.
	// Values that no allowed outcome has do not count.
	Complete bool `json:"complete"`
	// Incomplete holds, for each attribute where that fails, one such context.
	Incomplete []Gap `json:"incomplete"`
	// Unverified names the attributes that are marked so; see [Net.Doubt].
	Unverified []string `json:"unverified,omitempty"`
	Acyclic    bool     `json:"acyclic"`
	// Cycle lists attributes that each depend on the next, the last on the first.
	Cycle []string `json:"cycle,omitempty"`
	// Idle holds the parents that are named but never change an order.
	Idle []Dependence `json:"idle_parents"`
	// Consistent says that no outcome is better than itself, as is so of every
	// acyclic net. It is nil if the net is too large to tell.
	Consistent *bool `json:"consistent"`
	// Flips is a cycle of improving flips, if there is one.
	Flips []Assignment `json:"flips,omitempty"`
}

// Gap is a context in which two of an attribute's values are not compared.
type Gap struct {
	Attribute string     `json:"attribute"`
	When      Assignment `json:"when"`
	// Contexts counts all such contexts of the attribute.
	Contexts int `json:"contexts"`
}

// Audit examines the net.
func (n *Net) Audit() (Audit, error) {
	tables, err := n.tabulate()
	if err != nil {
		return Audit{}, err
	}
	audit := Audit{Incomplete: []Gap{}, Idle: []Dependence{}, Acyclic: n.Acyclic(), Consistent: new(true), Unverified: n.Unverified()}
	feasible := n.Feasible()
	feasibleTables, err := feasible.tabulate()
	if err != nil {
		return Audit{}, err
	}
	for attribute, t := range tables {
		gap, idle := n.scanTable(attribute, t)
		if feasible != n {
			gap, idle = feasible.scanTable(attribute, feasibleTables[attribute])
		}
		if gap.Contexts > 0 {
			audit.Incomplete = append(audit.Incomplete, gap)
		}
		if idle.On != nil {
			audit.Idle = append(audit.Idle, idle)
		}
	}
	if audit.Complete = len(audit.Incomplete) == 0; audit.Acyclic {
		return audit, nil
	}
	// A cycle of flips needs no attribute that is merely downstream of a cycle.
	core := ^set(0) >> (64 - len(tables))
	for before := set(0); before != core; {
		before, core = core, 0
		for attribute := range before.All() {
			core |= n.parents[attribute]
		}
	}
	audit.Cycle = n.parentCycle()
	if flips, decided := n.flipCycle(tables, slices.Collect(core.All())); decided {
		audit.Consistent, audit.Flips = new(flips == nil), flips
	} else {
		audit.Consistent = nil
	}
	return audit, nil
}

func (n *Net) scanTable(attribute int, t *cpt.Table) (gap Gap, idle Dependence) {
	gap.Attribute, idle.Attribute = n.attributes[attribute].Name, n.attributes[attribute].Name
	var matters set
	context := slices.Repeat(Outcome{unset}, len(n.attributes))
	for _, parent := range t.Parents {
		context[parent] = 0
	}
	for more := true; more; more = cpt.Advance(context, t.Parents, n.size) {
		at := t.At(context)
		if !t.IsWhole(at) {
			if gap.Contexts++; gap.Contexts == 1 {
				gap.When = n.Assignment(context)
			}
		}
		for i, parent := range t.Parents {
			if first := at - context[parent]*t.Strides[i]*t.Size; !slices.Equal(t.Better[at:][:t.Size], t.Better[first:][:t.Size]) {
				matters = matters.With(parent)
			}
		}
	}
	for parent := range (n.parents[attribute] &^ matters).All() {
		idle.On = append(idle.On, n.attributes[parent].Name)
	}
	return gap, idle
}

// parentCycle returns a cycle of a net that has one.
func (n *Net) parentCycle() (names []string) {
	var free set // of every cycle, as are all their ancestors
	for range n.parents {
		for attribute, parents := range n.parents {
			if parents&^free == 0 {
				free = free.With(attribute)
			}
		}
	}
	path := []int{slices.IndexFunc(n.parents, func(parents set) bool { return parents&^free != 0 })}
	for {
		next := slices.Collect((n.parents[path[len(path)-1]] &^ free).All())[0]
		if at := slices.Index(path, next); at >= 0 {
			for _, attribute := range path[at:] {
				names = append(names, n.attributes[attribute].Name)
			}
			return names
		}
		path = append(path, next)
	}
}

// flipCycle peels off the outcomes that cannot be improved within those left.
// From any that remain, improving flips must come round again.
func (n *Net) flipCycle(tables []*cpt.Table, core []int) (flips []Assignment, decided bool) {
	strides, size := make([]int, len(tables)), 1
	for _, attribute := range core {
		if strides[attribute], size = size, size*tables[attribute].Size; size > MaxConsistencyOutcomes {
			return nil, false
		}
	}
	outcome := make(Outcome, len(tables))
	neighbours := func(index int, improving bool) (found []int) {
		for _, attribute := range core {
			outcome[attribute] = index / strides[attribute] % tables[attribute].Size
		}
		for _, attribute := range core {
			t, present := tables[attribute], outcome[attribute]
			row := t.Better[t.At(outcome):][:t.Size]
			for value := range row {
				if improving && row[present].Has(value) || !improving && row[value].Has(present) {
					found = append(found, index+(value-present)*strides[attribute])
				}
			}
		}
		return found
	}
	waysUp := make([]int16, size)
	var peeled []int
	for index := range size {
		if waysUp[index] = int16(len(neighbours(index, true))); waysUp[index] == 0 {
			peeled = append(peeled, index)
		}
	}
	for ; len(peeled) > 0; peeled = peeled[1:] {
		for _, worse := range neighbours(peeled[0], false) {
			if waysUp[worse]--; waysUp[worse] == 0 {
				peeled = append(peeled, worse)
			}
		}
	}
	stepOf := map[int]int{}
	for at := slices.IndexFunc(waysUp, func(ways int16) bool { return ways > 0 }); at >= 0; {
		ups := neighbours(at, true)
		flips = append(flips, n.Assignment(outcome))
		if first, again := stepOf[at]; again {
			return flips[first:], true
		}
		stepOf[at] = len(flips) - 1
		at = ups[slices.IndexFunc(ups, func(up int) bool { return waysUp[up] > 0 })]
	}
	return nil, true
}
