package cpt

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// Disagreement is two contexts that agree on the known parents and compare a pair
// differently. One of the suspects between them is a parent.
type Disagreement struct {
	From, To pref.Context
	Pair     pref.Pair
	Between  set // empty if there is no disagreement
}

// NarrowestDisagreement returns the disagreement with the fewest suspects between some observations.
func NarrowestDisagreement(t *Table, observations []*Observation, suspects set) (narrowest Disagreement) {
	observations = slices.DeleteFunc(slices.Clone(observations), func(s *Observation) bool { return !t.GroupOf(s.Context).Disagrees })
	for i, to := range observations {
		for _, from := range observations[:i] {
			apart := from.Context.Differences(to.Context)
			between := apart & suspects
			if apart&t.Parents != 0 || narrowest.Between != 0 && between.Size() >= narrowest.Between.Size() {
				continue
			}
			if p, found := from.Ranking.Dispute(to.Ranking); found {
				narrowest = Disagreement{from.Context, to.Context, p, between}
			}
		}
	}
	return narrowest
}
