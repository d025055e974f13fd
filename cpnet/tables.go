package cpnet

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
)

// maxTableCells bounds the rows times values of one attribute's table.
const maxTableCells = 1 << 22

// tabulate returns the table of each attribute. It works them out once.
func (n *Net) tabulate() ([]*cpt.Table, error) {
	n.cache.once.Do(func() {
		for attribute := range n.attributes {
			t, err := n.table(attribute)
			if n.cache.err = err; err != nil {
				return
			}
			n.cache.tables = append(n.cache.tables, t)
		}
	})
	return n.cache.tables, n.cache.err
}

func (n *Net) table(attribute int) (*cpt.Table, error) {
	t, rows := &cpt.Table{Size: len(n.attributes[attribute].Values), Parents: n.Parents(attribute)}, 1
	for _, parent := range t.Parents {
		t.Strides = append(t.Strides, rows)
		if rows *= len(n.attributes[parent].Values); rows*t.Size > maxTableCells {
			name := n.attributes[attribute].Name
			return nil, fmt.Errorf("%q depends on too many others: its table would pass the limit of %d cells", name, maxTableCells)
		}
	}
	t.Better, t.Depth, t.Tied = make([]set, rows*t.Size), make([]uint8, rows*t.Size), make([]set, rows*t.Size)
	for _, r := range n.rules[attribute] {
		context, free := make(Outcome, len(n.attributes)), slices.Clone(t.Parents)
		for _, c := range r.when {
			context[c.attribute] = c.value
			free = slices.DeleteFunc(free, func(parent int) bool { return parent == c.attribute })
		}
		for more := true; more; more = cpt.Advance(context, free, n.size) {
			at := t.At(context)
			cpt.Ranking(t.Better[at : at+t.Size]).Add(r.tiers)
			for _, tier := range r.tiers {
				for value := range tier.All() {
					t.Tied[at+value] |= tier
				}
			}
		}
	}
	for at := 0; at < len(t.Better); at += t.Size {
		copy(t.Depth[at:], cpt.Ranking(t.Better[at:at+t.Size]).Depths())
	}
	return t, nil
}

func (n *Net) size(attribute int) int { return len(n.attributes[attribute].Values) }
