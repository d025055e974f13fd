package cpnet

import (
	"slices"
	"sync"
)

// moves is the steps that a proof may take in one attribute. Its table is closed:
// better and tied hold all that follows, within a row, from what is stated.
type moves struct {
	table
	// up holds, by row and value, the other values that are at least as good.
	up []set
	// hasTies says that some step is a tie, and decisive that some tie is between
	// values under which another attribute's preferences differ.
	hasTies, decisive bool
}

// reasoner holds what is worked out once for comparing and ranking outcomes.
//
// A decisive tie can lead in a circle even in an acyclic net: take the tie, improve
// the child, take the tie back, and improve the child to what it was. So there are
// two sets of moves, and outcomes on such a circle are ordered by plain ones alone.
type reasoner struct {
	net    *Net
	stated []*table
	// plain leaves out the decisive ties, and full has them.
	plain, full []*moves
	decisive    bool
	// space is the graph of all outcomes, for nets that penalties cannot rank.
	space func() (*space, error)
}

func (n *Net) reasoner() (*reasoner, error) {
	stated, err := n.tabulate()
	if err != nil {
		return nil, err
	}
	n.cache.reasonOnce.Do(func() { n.cache.reasoner = newReasoner(n, stated) })
	return n.cache.reasoner, nil
}

func newReasoner(n *Net, stated []*table) *reasoner {
	r := &reasoner{net: n, stated: stated}
	r.space = sync.OnceValues(r.newSpace)
	for _, t := range stated {
		r.full = append(r.full, closed(t))
	}
	r.plain = slices.Clone(r.full)
	for attribute, m := range r.full {
		if !m.hasTies {
			continue
		}
		alike, t := r.alike(attribute), m.table
		t.tied = slices.Clone(t.tied)
		for cell := range t.tied {
			t.tied[cell] &= alike[cell%t.size]
		}
		if m.decisive = !slices.Equal(t.tied, m.tied); m.decisive {
			r.plain[attribute], r.decisive = newMoves(t), true
		}
	}
	return r
}

func newMoves(t table) *moves {
	m := &moves{table: t, up: t.better, hasTies: slices.ContainsFunc(t.tied, func(tier set) bool { return tier.Size() > 1 })}
	if m.hasTies {
		m.up = make([]set, len(t.better))
		for cell := range m.up {
			m.up[cell] = (t.better[cell] | t.tied[cell]).Without(cell % t.size)
		}
	}
	return m
}

// closed chains the ties and preferences of each row. Every value is tied with itself.
func closed(stated *table) *moves {
	t := *stated
	t.better, t.tied, t.depth = slices.Clone(t.better), make([]set, len(t.tied)), slices.Clone(t.depth)
	for at := 0; at < len(t.better); at += t.size {
		if !slices.ContainsFunc(stated.tied[at:][:t.size], func(tier set) bool { return tier.Size() > 1 }) {
			for value := range t.size {
				t.tied[at+value] = 1 << value
			}
			continue
		}
		reach := transitive(stated.steps(at))
		for value, above := range reach {
			for other := range above.All() {
				if reach[other].Has(value) {
					t.tied[at+value] = t.tied[at+value].With(other)
				}
			}
			t.better[at+value] = above &^ t.tied[at+value]
		}
		copy(t.depth[at:], ranking(t.better[at:at+t.size]).depths())
	}
	return newMoves(t)
}

// steps returns, by value, those to which a statement of one row allows a step.
// Where statements both tie values and order them, the order counts.
func (t *table) steps(at int) []set {
	steps := make([]set, t.size)
	for value := range steps {
		steps[value] = t.better[at+value] | t.tied[at+value]
	}
	reach := transitive(steps)
	var overruled set
	for worse := range steps {
		for better := range t.better[at+worse].All() {
			for value := range reach[better].All() {
				if reach[value].Has(worse) {
					overruled = overruled.With(value)
				}
			}
		}
	}
	for value := range overruled.All() {
		steps[value] = t.better[at+value]
	}
	return steps
}

// transitive returns, by value, all that some steps lead to, itself included.
func transitive(steps []set) []set {
	reach := slices.Clone(steps)
	for via := range reach {
		reach[via] = reach[via].With(via)
		for value := range reach {
			if reach[value].Has(via) {
				reach[value] |= reach[via]
			}
		}
	}
	return reach
}

// alike returns, by value of an attribute, the values under which every other
// attribute has the same preferences.
func (r *reasoner) alike(attribute int) []set {
	size := r.full[attribute].size
	alike := slices.Repeat([]set{^set(0)}, size)
	for _, child := range r.full {
		place := slices.Index(child.parents, attribute)
		if place < 0 {
			continue
		}
		// The rows under one value of the parent lie in runs of this many cells.
		run := child.strides[place] * child.size
		for start := 0; start < len(child.up); start += run * size {
			for a := range size {
				for b := range a {
					if alike[a].Has(b) && !slices.Equal(child.up[start+a*run:][:run], child.up[start+b*run:][:run]) {
						alike[a], alike[b] = alike[a].Without(b), alike[b].Without(a)
					}
				}
			}
		}
	}
	return alike
}

// tiesAlone returns the moves that are ties.
func (r *reasoner) tiesAlone() []*moves {
	all := make([]*moves, len(r.full))
	for attribute, m := range r.full {
		t := m.table
		t.better = make([]set, len(t.better))
		all[attribute] = newMoves(t)
		all[attribute].decisive = m.decisive
	}
	return all
}

// changed returns the attribute in which two outcomes, one flip apart, differ.
func changed(from, to Outcome) (attribute int) {
	for from[attribute] == to[attribute] {
		attribute++
	}
	return attribute
}

// gains reports whether some step of a path is no tie.
func (r *reasoner) gains(path []Outcome) bool {
	for i, to := range path[1:] {
		attribute := changed(path[i], to)
		if m := r.full[attribute]; !m.tied[m.at(to)+to[attribute]].Has(path[i][attribute]) {
			return true
		}
	}
	return false
}

// proof spells a path out in steps that are each stated.
func (r *reasoner) proof(path []Outcome) []Assignment {
	flips := []Assignment{r.net.Assignment(path[0])}
	for i, to := range path[1:] {
		attribute, outcome := changed(path[i], to), slices.Clone(path[i])
		steps := r.stated[attribute].steps(r.stated[attribute].at(to))
		// within[k] holds the values that are at most k steps from the one wanted.
		within := []set{1 << to[attribute]}
		for last := within[0]; steps[outcome[attribute]]&last == 0; last = within[len(within)-1] {
			wider := last
			for value, next := range steps {
				if next&last != 0 {
					wider = wider.With(value)
				}
			}
			within = append(within, wider)
		}
		for _, near := range slices.Backward(within) {
			outcome[attribute] = (steps[outcome[attribute]] & near).First()
			flips = append(flips, r.net.Assignment(outcome))
		}
	}
	return flips
}

// Ties reports whether a statement ties the outcome with the one that differs only
// in giving the attribute that value, and no other overrules it. It is false for
// positions that the net does not have.
func (n *Net) Ties(outcome Outcome, attribute, value int) bool {
	r, err := n.reasoner()
	if err != nil || !n.has(outcome) || attribute < 0 || attribute >= len(outcome) || value < 0 || value == outcome[attribute] {
		return false
	}
	cell := r.stated[attribute].at(outcome) + outcome[attribute]
	return (r.stated[attribute].tied[cell] & r.full[attribute].tied[cell]).Has(value)
}

// DecisiveTies names the attributes that have two tied values under which the
// preferences for another attribute differ. Through such a tie, each of two
// outcomes may lead to the other; they are then compared without it.
func (n *Net) DecisiveTies() (names []string) {
	r, err := n.reasoner()
	if err != nil {
		return nil
	}
	for attribute, m := range r.full {
		if m.decisive {
			names = append(names, n.attributes[attribute].Name)
		}
	}
	return names
}
