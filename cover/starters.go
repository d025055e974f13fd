package cover

import (
	"cmp"
	"slices"
)

// An attempt is the search for starter rows under one symmetry.
type attempt struct {
	symmetry
	search *search // nil before its first turn
	turns  int64   // since it last lost a starter
	fewest int64   // the fewest orbits missing in those turns
}

// starters returns how many starters keep the array below limit rows.
func (a *attempt) starters(limit int) int { return (limit - 1 - len(a.given)) / a.order() }

// delay orders the attempts: one that has come close gets more turns.
func (a *attempt) delay() int64 { return a.turns * a.fewest * a.fewest }

// symmetric looks for an array with fewer than limit rows and some symmetry, and
// returns the smallest it finds within steps, or nil. Nothing tells beforehand
// which symmetry suits a shape, so they take turns.
func symmetric(s shape, limit, steps int) (best [][]int) {
	full := uniform(s.columns(), s.largest(), s.strength)
	setUp := times(full.tuples(), stepsPerEntry)
	if setUp > steps/fewestTurns || full.lowerBound() >= limit {
		return nil
	}
	var attempts []*attempt
	for _, g := range symmetries(s) {
		attempts = append(attempts, &attempt{symmetry: g})
	}
	floor, turn := full.lowerBound(), max(steps/mostTurns, setUp)
	room := steps / (firstTurnsShare * setUp)
	for steps > 0 {
		attempts = slices.DeleteFunc(attempts, func(a *attempt) bool {
			n := a.starters(limit)
			return n < 1 || n*a.order()+len(a.given) < floor
		})
		if len(attempts) == 0 {
			break
		}
		a := slices.MinFunc(attempts[:min(room, len(attempts))], func(a, b *attempt) int { return cmp.Compare(a.delay(), b.delay()) })
		steps -= a.takeTurn(s.strength, limit, turn)
		if a.fewest == 0 {
			best = s.fit(a.develop(a.search.rows))
			limit = len(best)
		}
	}
	return best
}

// takeTurn searches for about steps and returns how many it took.
func (a *attempt) takeTurn(strength, limit, steps int) (spent int) {
	if a.search == nil {
		x := newTupleIndex(uniform(a.columns, a.values, strength))
		a.search = newSearch(x, orbitsUnder(a.symmetry, x), new(random).rows(x.shape, a.starters(limit)), a.given)
		spent = x.count()*stepsPerEntry + a.search.steps
	}
	a.search.steps = 0
	for len(a.search.rows) > a.starters(limit) {
		a.search.dropRow()
		a.turns = 0
	}
	if fewest := int64(a.search.run(steps)); a.turns == 0 || fewest < a.fewest {
		a.fewest = fewest
	}
	a.turns++
	return spent + a.search.steps
}
