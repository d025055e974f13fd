package cpt

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// Observation is what is known of an attribute's order in one context.
type Observation struct {
	Context pref.Context
	Ranking pref.Ranking
}

// Group holds the observations that agree on the parents found so far. If those are
// all the parents, the observations share one order.
type Group struct {
	Observations []*Observation
	// Ranking unites the observations' rankings, as far as they agree.
	Ranking   pref.Ranking
	Disagrees bool // they do not all agree
}

// Witnesses returns the contexts in which a pair has been compared.
func (g *Group) Witnesses(p pref.Pair) (contexts []pref.Context) {
	for _, s := range g.Observations {
		if s.Ranking.Relation(p) != pref.Unknown {
			contexts = append(contexts, s.Context)
		}
	}
	return contexts
}

// Undisputed returns the part of a group's order that no observation goes against.
func (g *Group) Undisputed() pref.Ranking {
	if !g.Disagrees {
		return g.Ranking
	}
	agreed := pref.NewRanking(len(g.Ranking))
	for p := range agreed.Pairs() {
		wider := slices.Clone(agreed)
		wider.Add(p, g.Ranking.Relation(p))
		if !slices.ContainsFunc(g.Observations, func(s *Observation) bool { _, found := s.Ranking.Dispute(wider); return found }) {
			agreed = wider
		}
	}
	return agreed
}
