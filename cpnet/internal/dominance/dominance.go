// Package dominance decides whether flips lead from one outcome of a net to another, by a
// best-first search over the net's tables. It knows attributes and values only by position.
package dominance

import (
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Reasoner holds what is worked out once for comparing and ranking outcomes.
//
// A decisive tie can lead in a circle even in an acyclic net: take the tie, improve
// the child, take the tie back, and improve the child to what it was. So there are
// two sets of moves, and outcomes on such a circle are ordered by plain ones alone.
type Reasoner struct {
	stated []*cpt.Table
	// Plain leaves out the decisive ties, and Full has them.
	Plain, Full []*Moves
	Decisive    bool
}

// New takes the table of each attribute.
func New(stated []*cpt.Table) *Reasoner {
	r := &Reasoner{stated: stated}
	for _, t := range stated {
		r.Full = append(r.Full, closed(t))
	}
	r.Plain = slices.Clone(r.Full)
	for attribute, m := range r.Full {
		if !m.HasTies {
			continue
		}
		alike, t := r.alike(attribute), m.Table
		t.Tied = slices.Clone(t.Tied)
		for cell := range t.Tied {
			t.Tied[cell] &= alike[cell%t.Size]
		}
		if m.Decisive = !slices.Equal(t.Tied, m.Tied); m.Decisive {
			r.Plain[attribute], r.Decisive = newMoves(t), true
		}
	}
	return r
}

// alike returns, by value of an attribute, the values under which every other
// attribute has the same preferences.
func (r *Reasoner) alike(attribute int) []set {
	size := r.Full[attribute].Size
	alike := slices.Repeat([]set{^set(0)}, size)
	for _, child := range r.Full {
		place := slices.Index(child.Parents, attribute)
		if place < 0 {
			continue
		}
		// The rows under one value of the parent lie in runs of this many cells.
		run := child.Strides[place] * child.Size
		for start := 0; start < len(child.Up); start += run * size {
			for a := range size {
				for b := range a {
					if alike[a].Has(b) && !slices.Equal(child.Up[start+a*run:][:run], child.Up[start+b*run:][:run]) {
						alike[a], alike[b] = alike[a].Without(b), alike[b].Without(a)
					}
				}
			}
		}
	}
	return alike
}

// tiesAlone returns the moves that are ties.
func (r *Reasoner) tiesAlone() []*Moves {
	all := make([]*Moves, len(r.Full))
	for attribute, m := range r.Full {
		t := m.Table
		t.Better = make([]set, len(t.Better))
		all[attribute] = newMoves(t)
		all[attribute].Decisive = m.Decisive
	}
	return all
}

// StatesTie reports whether a statement ties an attribute's value in an outcome with another, and none overrules it.
func (r *Reasoner) StatesTie(outcome []int, attribute, value int) bool {
	cell := r.stated[attribute].At(outcome) + outcome[attribute]
	return (r.stated[attribute].Tied[cell] & r.Full[attribute].Tied[cell]).Has(value)
}
