// Package cpt works out what some facts imply about one attribute's conditional preference
// table: which attributes are sure to be its parents, which may be, and which answers follow.
package cpt

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Table is what the facts say about one attribute.
type Table struct {
	Attribute, Values int
	Told              []pref.Context // of each fact
	Observations      []*Observation
	ObservedAt        map[pref.Context]*Observation
	Unsure            []pref.Swap

	// Parents holds the attributes that every explanation of the facts needs.
	// Suspects holds those that one might add, and Room is how many it may add.
	Parents, Suspects set
	Room              int
	// groups is keyed by the parents' values.
	groups      map[pref.Context]*Group
	Unexplained bool // some group disagrees, so a parent is still to be found
}

// New returns the table of an attribute with some number of values, which knows nothing.
func New(attribute, values int) *Table {
	return &Table{Attribute: attribute, Values: values, ObservedAt: map[pref.Context]*Observation{}, groups: map[pref.Context]*Group{}}
}

// Add records a fact, unless it goes against others in the very same context.
func (t *Table) Add(f pref.Fact) (agrees bool) {
	t.Told = append(t.Told, f.Context)
	if f.Relation == pref.Unknown {
		t.Unsure = append(t.Unsure, f.Swap)
		return true
	}
	s := t.ObservedAt[f.Context]
	if s == nil {
		s = &Observation{f.Context, pref.NewRanking(t.Values)}
		t.Observations, t.ObservedAt[f.Context] = append(t.Observations, s), s
		t.join(s)
	}
	if !s.Ranking.Add(f.Pair, f.Relation) {
		return false
	}
	if g := t.GroupOf(f.Context); !g.Ranking.Add(f.Pair, f.Relation) {
		g.Disagrees, t.Unexplained = true, true
	}
	return true
}

func (t *Table) join(s *Observation) {
	g := t.GroupOf(s.Context)
	t.groups[s.Context.On(t.Parents)] = g
	g.Observations = append(g.Observations, s)
	if !g.Ranking.Merge(s.Ranking) {
		g.Disagrees, t.Unexplained = true, true
	}
}

// SetParents groups the observations anew.
func (t *Table) SetParents(parents set) {
	t.Parents, t.groups, t.Unexplained = parents, map[pref.Context]*Group{}, false
	for _, s := range t.Observations {
		t.join(s)
	}
}

// GroupOf returns an empty group if nothing is known there.
func (t *Table) GroupOf(c pref.Context) *Group {
	if g := t.groups[c.On(t.Parents)]; g != nil {
		return g
	}
	return &Group{Ranking: pref.NewRanking(t.Values)}
}

// Relevant returns the attributes that the order may yet depend on.
func (t *Table) Relevant() set { return t.Parents | t.Suspects }

// Swap returns the question about a pair of the attribute's values in a context.
func (t *Table) Swap(c pref.Context, p pref.Pair) pref.Swap {
	return pref.Swap{Attribute: t.Attribute, Context: c, Pair: p}
}

// WasUnsure reports whether a question was asked and not answered.
func (t *Table) WasUnsure(s pref.Swap) bool { return slices.Contains(t.Unsure, s) }

// Sort yields the next question of a binary insertion and then, in case that
// cannot be asked, the other open ones. It returns false if yield did.
func (t *Table) Sort(c pref.Context, known pref.Ranking, yield func(pref.Swap) bool) bool {
	next, most := known.Insertion()
	if most > 0 && !yield(t.Swap(c, next)) {
		return false
	}
	for _, p := range known.UnknownPairs() {
		if p != next && !yield(t.Swap(c, p)) {
			return false
		}
	}
	return true
}
