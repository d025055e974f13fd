package review

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/cpt"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// FollowUp returns the comparison that the corrections so far call for.
func (r *Reviewer) FollowUp() (pref.Swap, bool) {
	for _, t := range r.tables {
		contexts := r.corrected[t.Attribute]
		if len(contexts) > 0 && r.oneParent && t.Parents == 0 {
			opposite := contexts[0]
			for attribute := range r.Candidates[t.Attribute].All() {
				opposite = r.changed(t.Attribute, opposite, attribute)
			}
			contexts = append(slices.Clip(contexts), opposite)
		}
		disagreement := cpt.NarrowestDisagreement(t, t.Observations, ^t.Parents)
		if between := slices.Collect(disagreement.Between.All()); len(between) > 1 {
			if s := r.halving(t, disagreement, between); !t.WasUnsure(s) {
				return s, true
			}
		} else if t.Unexplained { // the observations make a circle, and only sorting them shows where
			for _, s := range t.Observations {
				contexts = append(slices.Clip(contexts), s.Context)
			}
		}
		for _, where := range contexts {
			known := pref.NewRanking(t.Values)
			if s := t.ObservedAt[where]; s != nil {
				known = s.Ranking
			}
			var next pref.Swap
			if !t.Sort(where, known, func(s pref.Swap) bool { next = s; return t.WasUnsure(s) || r.Forbids(s) }) {
				return next, true
			}
		}
	}
	return pref.Swap{}, false
}

// changed gives another attribute its next value that forbids no further value
// of the one compared, if there is such.
func (r *Reviewer) changed(compared int, where pref.Context, attribute int) pref.Context {
	var allowed set
	for value := range r.Domains[compared] {
		if !r.Blocks(compared, set(0).With(value), where, ^set(0)) {
			allowed = allowed.With(value)
		}
	}
	for step := 1; step < r.Domains[attribute]; step++ {
		next := where.With(attribute, (where.Value(attribute)+step)%r.Domains[attribute])
		if !r.Blocks(compared, allowed, next, ^set(0)) {
			return next
		}
	}
	return where
}

// halving splits a disagreement as evenly as it can without a forbidden outcome.
func (r *Reviewer) halving(t *cpt.Table, disagreement cpt.Disagreement, between []int) pref.Swap {
	split := func(start, size int, from, to pref.Context) pref.Swap {
		var part set
		for i := range size {
			part = part.With(between[(start+i)%len(between)])
		}
		return t.Swap(from.Taking(part, to), disagreement.Pair)
	}
	from, to := disagreement.From, disagreement.To
	for size := len(between) / 2; size > 0; size-- {
		for start := range between {
			for _, s := range []pref.Swap{split(start, size, from, to), split(start, size, to, from)} {
				if !r.Forbids(s) {
					return s
				}
			}
		}
	}
	return split(0, len(between)/2, from, to)
}
