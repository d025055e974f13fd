package cpt

import "github.com/sonde/sonde/elicit/internal/pref"

// MayShareOrder reports whether some choice of further parents, as many as there
// is room for, leaves two contexts alike. If not, neither helps to imply anything
// in the other.
func (t *Table) MayShareOrder(c, d pref.Context) bool {
	apart := c.Differences(d)
	return apart&t.Parents == 0 && (t.Suspects&^apart).Size() >= t.Room
}

// Implied returns what the facts imply about a pair in a context: a relation
// holds there if no choice of further parents sets the context apart from all
// the observations that show it.
func (t *Table) Implied(c pref.Context, p pref.Pair) pref.Relation {
	g := t.GroupOf(c)
	apart := make([]set, 0, 64)
	for how := pref.Better; how <= pref.Tied; how++ {
		if !g.Disagrees && g.Ranking.Relation(p) != how {
			continue
		}
		apart = apart[:0]
		for _, s := range g.Observations {
			if s.Ranking.Relation(p) == how {
				apart = append(apart, s.Context.Differences(c))
			}
		}
		if _, escapes := hittingSet(apart, 0, t.Suspects, t.Room, nil); !escapes {
			return how
		}
	}
	return pref.Unknown
}

// Infer adds to a context's ranking all that the facts imply there.
func (t *Table) Infer(c pref.Context, known pref.Ranking) pref.Ranking {
	for p := range known.Pairs() {
		if known.Relation(p) == pref.Unknown {
			known.Add(p, t.Implied(c, p))
		}
	}
	return known
}

// Follows reports whether the answer to a swap is implied, directly or by way of
// a third value.
func (t *Table) Follows(s pref.Swap) bool {
	return t.Infer(s.Context, pref.NewRanking(t.Values)).Relation(s.Pair) != pref.Unknown
}
