package cpt

import "github.com/sonde/sonde/elicit/internal/pref"

// hittingSet extends chosen, by at most room of the allowed attributes, to a set that
// meets every demand. If more is not nil, it may answer such a set with one
// further demand.
func hittingSet(demands []set, chosen, allowed set, room int, more func(chosen set) (demand set, unmet bool)) (set, bool) {
	var narrowest set
	unmet := false
	for _, demand := range demands {
		if demand&chosen == 0 && (!unmet || (demand&allowed).Size() < narrowest.Size()) {
			narrowest, unmet = demand&allowed, true
			if narrowest == 0 || room == 0 {
				return 0, false
			}
		}
	}
	if !unmet && more != nil {
		narrowest, unmet = more(chosen)
	}
	if !unmet {
		return chosen, true
	}
	if room == 0 {
		return 0, false
	}
	for attribute := range (narrowest & allowed).All() {
		allowed = allowed.Without(attribute)
		if found, ok := hittingSet(demands, chosen.With(attribute), allowed, room-1, more); ok {
			return found, true
		}
	}
	return 0, false
}

// Explainer searches for explanations of a table: sets of further parents
// under which all observations that agree on the parents also agree on the order.
type Explainer struct {
	groups []*Group
	// disputes holds, for each two observations of a group that compare a pair
	// differently, the attributes in which they differ. One is a parent.
	disputes []set
}

// Explainer gathers the disagreements that further parents have to explain.
func (t *Table) Explainer() Explainer {
	var e Explainer
	for _, first := range t.Observations {
		g := t.GroupOf(first.Context)
		if !g.Disagrees || g.Observations[0] != first {
			continue
		}
		e.groups = append(e.groups, g)
		for i, s := range g.Observations {
			for _, earlier := range g.Observations[:i] {
				if _, found := s.Ranking.Dispute(earlier.Ranking); found {
					e.disputes = append(e.disputes, s.Context.Differences(earlier.Context))
				}
			}
		}
	}
	return e
}

// Find returns an explanation that adds to chosen at most room allowed attributes.
func (e Explainer) Find(chosen, allowed set, room int) (set, bool) {
	return hittingSet(e.disputes, chosen, allowed, room, e.cycle)
}

// cycle finds observations that chosen does not tell apart and that order values in a
// circle, though no two of them disagree. It returns the attributes in which
// they differ.
func (e Explainer) cycle(chosen set) (differences set, found bool) {
	for _, g := range e.groups {
		if len(g.Ranking) < 3 {
			break
		}
		if _, clash := CellsOf(g.Observations, chosen); clash != nil {
			for _, s := range g.Observations {
				if apart := s.Context.Differences(clash.Context); apart&chosen == 0 {
					differences |= apart
				}
			}
			return differences, true
		}
	}
	return 0, false
}

// CellsOf unites the observations that agree on some attributes. It stops at the first
// observation that does not fit in, and returns that.
func CellsOf(observations []*Observation, attributes set) (cells []Observation, clash *Observation) {
	for _, s := range observations {
		at := 0
		for at < len(cells) && cells[at].Context.Differences(s.Context)&attributes != 0 {
			at++
		}
		if at == len(cells) {
			cells = append(cells, Observation{s.Context, pref.NewRanking(len(s.Ranking))})
		}
		if !cells[at].Ranking.Merge(s.Ranking) {
			return nil, s
		}
	}
	return cells, nil
}

// Deduce brings parents and suspects up to date, given the attributes that may
// be parents and the most that there may be. The facts must have such an
// explanation.
func (t *Table) Deduce(allowed set, most int) {
	allowed &^= t.Parents
	room := most - t.Parents.Size()
	e := t.Explainer()
	some, _ := e.Find(0, allowed, room)
	var needed set
	for attribute := range some.All() {
		if _, ok := e.Find(0, allowed.Without(attribute), room); !ok {
			needed = needed.With(attribute)
		}
	}
	used := some
	if some.Size() < room {
		used = allowed
	}
	for attribute := range allowed.All() {
		if room > needed.Size() && !used.Has(attribute) {
			other, _ := e.Find(needed.With(attribute), allowed, room-needed.Size()-1)
			used |= other
		}
	}
	if needed != 0 {
		t.SetParents(t.Parents | needed)
	}
	t.Suspects = used &^ needed
	t.Room = min(room-needed.Size(), t.Suspects.Size())
}
