package elicit

import "slices"

// swap is a question by position: two values of one attribute, in a context.
type swap struct {
	attribute int
	context   context
	pair      pair
}

// fact is an answered swap. Its relation is unknown if the answer was Unsure.
type fact struct {
	swap
	relation relation
}

// site is what is known of an attribute's order in one context.
type site struct {
	context context
	ranking ranking
}

// group holds the sites that agree on the parents found so far. If those are
// all the parents, the sites share one order.
type group struct {
	sites []*site
	// ranking unites the sites' rankings, as far as they agree.
	ranking ranking
	torn    bool // they do not all agree
}

// table is what the facts say about one attribute.
type table struct {
	attribute, values int
	told              []context // of each fact
	sites             []*site
	siteAt            map[context]*site
	unsure            []swap

	// parents holds the attributes that every explanation of the facts needs.
	// suspects holds those that one might add, and room is how many it may add.
	parents, suspects set
	room              int
	// groups is keyed by the parents' values.
	groups map[context]*group
	torn   bool // some group is, so a parent is still to be found
}

func newTable(attribute, values int) *table {
	return &table{attribute: attribute, values: values, siteAt: map[context]*site{}, groups: map[context]*group{}}
}

// add records a fact, unless it goes against others in the very same context.
func (t *table) add(f fact) (agrees bool) {
	t.told = append(t.told, f.context)
	if f.relation == unknown {
		t.unsure = append(t.unsure, f.swap)
		return true
	}
	s := t.siteAt[f.context]
	if s == nil {
		s = &site{f.context, newRanking(t.values)}
		t.sites, t.siteAt[f.context] = append(t.sites, s), s
		t.join(s)
	}
	if !s.ranking.add(f.pair, f.relation) {
		return false
	}
	if g := t.groupOf(f.context); !g.ranking.add(f.pair, f.relation) {
		g.torn, t.torn = true, true
	}
	return true
}

func (t *table) join(s *site) {
	g := t.groupOf(s.context)
	t.groups[s.context.on(t.parents)] = g
	g.sites = append(g.sites, s)
	if !g.ranking.merge(s.ranking) {
		g.torn, t.torn = true, true
	}
}

func (t *table) setParents(parents set) {
	t.parents, t.groups, t.torn = parents, map[context]*group{}, false
	for _, s := range t.sites {
		t.join(s)
	}
}

// groupOf returns an empty group if nothing is known there.
func (t *table) groupOf(c context) *group {
	if g := t.groups[c.on(t.parents)]; g != nil {
		return g
	}
	return &group{ranking: newRanking(t.values)}
}

// relevant returns the attributes that the order may yet depend on.
func (t *table) relevant() set { return t.parents | t.suspects }

// mayShareOrder reports whether some choice of further parents, as many as there
// is room for, leaves two contexts alike. If not, neither helps to imply anything
// in the other.
func (t *table) mayShareOrder(c, d context) bool {
	apart := c.differences(d)
	return apart&t.parents == 0 && (t.suspects&^apart).Size() >= t.room
}

func (t *table) swap(c context, p pair) swap { return swap{t.attribute, c, p} }

// implied returns what the facts imply about a pair in a context: a relation
// holds there if no choice of further parents sets the context apart from all
// the sites that show it.
func (t *table) implied(c context, p pair) relation {
	g := t.groupOf(c)
	apart := make([]set, 0, 64)
	for how := better; how <= tied; how++ {
		if !g.torn && g.ranking.relation(p) != how {
			continue
		}
		apart = apart[:0]
		for _, s := range g.sites {
			if s.ranking.relation(p) == how {
				apart = append(apart, s.context.differences(c))
			}
		}
		if _, escapes := hit(apart, 0, t.suspects, t.room, nil); !escapes {
			return how
		}
	}
	return unknown
}

// infer adds to a context's ranking all that the facts imply there.
func (t *table) infer(c context, known ranking) ranking {
	for p := range known.pairs() {
		if known.relation(p) == unknown {
			known.add(p, t.implied(c, p))
		}
	}
	return known
}

// follows reports whether the answer to a swap is implied, directly or by way of
// a third value.
func (t *table) follows(s swap) bool {
	return t.infer(s.context, newRanking(t.values)).relation(s.pair) != unknown
}

func (t *table) wasUnsure(s swap) bool { return slices.Contains(t.unsure, s) }
