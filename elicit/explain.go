package elicit

// hit extends chosen, by at most room of the allowed attributes, to a set that
// meets every demand. If more is not nil, it may answer such a set with one
// further demand.
func hit(demands []set, chosen, allowed set, room int, more func(chosen set) (demand set, unmet bool)) (set, bool) {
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
		if found, ok := hit(demands, chosen.With(attribute), allowed, room-1, more); ok {
			return found, true
		}
	}
	return 0, false
}

// explainer searches for explanations of a torn table: sets of further parents
// under which all sites that agree on the parents also agree on the order.
type explainer struct {
	torn []*group
	// disputes holds, for each two sites of a group that compare a pair
	// differently, the attributes in which they differ. One is a parent.
	disputes []set
}

func (t *table) explainer() explainer {
	var e explainer
	for _, first := range t.sites {
		g := t.groupOf(first.context)
		if !g.torn || g.sites[0] != first {
			continue
		}
		e.torn = append(e.torn, g)
		for i, s := range g.sites {
			for _, earlier := range g.sites[:i] {
				if _, found := s.ranking.dispute(earlier.ranking); found {
					e.disputes = append(e.disputes, s.context.differences(earlier.context))
				}
			}
		}
	}
	return e
}

// find returns an explanation that adds to chosen at most room allowed attributes.
func (e explainer) find(chosen, allowed set, room int) (set, bool) {
	return hit(e.disputes, chosen, allowed, room, e.circle)
}

// circle finds sites that chosen does not tell apart and that order values in a
// circle, though no two of them disagree. It returns the attributes in which
// they differ.
func (e explainer) circle(chosen set) (differences set, found bool) {
	for _, g := range e.torn {
		if len(g.ranking) < 3 {
			break
		}
		if _, clash := cellsOf(g.sites, chosen); clash != nil {
			for _, s := range g.sites {
				if apart := s.context.differences(clash.context); apart&chosen == 0 {
					differences |= apart
				}
			}
			return differences, true
		}
	}
	return 0, false
}

// cellsOf unites the sites that agree on some attributes. It stops at the first
// site that does not fit in, and returns that.
func cellsOf(sites []*site, attributes set) (cells []site, clash *site) {
	for _, s := range sites {
		at := 0
		for at < len(cells) && cells[at].context.differences(s.context)&attributes != 0 {
			at++
		}
		if at == len(cells) {
			cells = append(cells, site{s.context, newRanking(len(s.ranking))})
		}
		if !cells[at].ranking.merge(s.ranking) {
			return nil, s
		}
	}
	return cells, nil
}

// deduce brings parents and suspects up to date, given the attributes that may
// be parents and the most that there may be. The facts must have such an
// explanation.
func (t *table) deduce(allowed set, most int) {
	allowed &^= t.parents
	room := most - t.parents.Size()
	e := t.explainer()
	some, _ := e.find(0, allowed, room)
	var needed set
	for attribute := range some.All() {
		if _, ok := e.find(0, allowed.Without(attribute), room); !ok {
			needed = needed.With(attribute)
		}
	}
	used := some
	if some.Size() < room {
		used = allowed
	}
	for attribute := range allowed.All() {
		if room > needed.Size() && !used.Has(attribute) {
			other, _ := e.find(needed.With(attribute), allowed, room-needed.Size()-1)
			used |= other
		}
	}
	if needed != 0 {
		t.setParents(t.parents | needed)
	}
	t.suspects = used &^ needed
	t.room = min(room-needed.Size(), t.suspects.Size())
}
