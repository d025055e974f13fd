package dominance

import (
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
)

// Moves is the steps that a proof may take in one attribute. Its table is closed:
// Better and Tied hold all that follows, within a row, from what is stated.
type Moves struct {
	cpt.Table
	// Up holds, by row and value, the other values that are at least as good.
	Up []set
	// HasTies says that some step is a tie, and Decisive that some tie is between
	// values under which another attribute's preferences differ.
	HasTies, Decisive bool
}

func newMoves(t cpt.Table) *Moves {
	m := &Moves{Table: t, Up: t.Better, HasTies: slices.ContainsFunc(t.Tied, func(tier set) bool { return tier.Size() > 1 })}
	if m.HasTies {
		m.Up = make([]set, len(t.Better))
		for cell := range m.Up {
			m.Up[cell] = (t.Better[cell] | t.Tied[cell]).Without(cell % t.Size)
		}
	}
	return m
}

// closed chains the ties and preferences of each row. Every value is tied with itself.
func closed(stated *cpt.Table) *Moves {
	t := *stated
	t.Better, t.Tied, t.Depth = slices.Clone(t.Better), make([]set, len(t.Tied)), slices.Clone(t.Depth)
	for at := 0; at < len(t.Better); at += t.Size {
		if !slices.ContainsFunc(stated.Tied[at:][:t.Size], func(tier set) bool { return tier.Size() > 1 }) {
			for value := range t.Size {
				t.Tied[at+value] = 1 << value
			}
			continue
		}
		reach := cpt.Transitive(stated.Steps(at))
		for value, above := range reach {
			for other := range above.All() {
				if reach[other].Has(value) {
					t.Tied[at+value] = t.Tied[at+value].With(other)
				}
			}
			t.Better[at+value] = above &^ t.Tied[at+value]
		}
		copy(t.Depth[at:], cpt.Ranking(t.Better[at:at+t.Size]).Depths())
	}
	return newMoves(t)
}

// OrderOf lists the attributes so that each follows its parents, as far as cycles allow.
func OrderOf(all []*Moves) (order []int, acyclic bool) {
	parentsOf := make([]set, len(all))
	for attribute, m := range all {
		for _, parent := range m.Parents {
			parentsOf[attribute] = parentsOf[attribute].With(parent)
		}
	}
	return cpt.ParentsFirst(parentsOf, 0)
}
