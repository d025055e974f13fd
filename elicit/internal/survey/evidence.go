package survey

import (
	"math"
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// Evidence is what the answers say for one attribute's depending on another. Package
// elicit's Evidence says what the fields mean.
type Evidence struct {
	Attribute, On string
	Explains      int
	Odds          float64
	Kept          bool
}

// scorer scores the tables of one attribute. Answers are taken to slip independently, at one
// unknown rate. A table is as likely as any other with as many parents, so each further row has
// to pay for itself by the answers that it explains.
type scorer struct {
	// answers counts those on all attributes, and otherSlips those on the other
	// attributes that the closest net goes against.
	answers, otherSlips int
	values, candidates  int
}

// surprise returns minus the logarithm of the chance of a table and the answers,
// but for a constant.
func (s scorer) surprise(c parentChoice) float64 {
	// A net that goes against most answers is no better for going against more.
	slips := min(s.otherSlips+c.wrong, s.answers/2)
	tables := float64(c.rows)*logFactorial(s.values) + logFactorial(s.candidates) -
		logFactorial(c.parents.Size()) - logFactorial(s.candidates-c.parents.Size())
	return tables - logFactorial(slips+priorSlips-1) - logFactorial(s.answers-slips+priorSound-1)
}

func logFactorial(n int) float64 {
	log, _ := math.Lgamma(float64(n + 1))
	return log
}

// supported returns the choices that have strongOdds for each parent that they
// add to a smaller one.
func (s scorer) supported(choices []parentChoice) (kept []parentChoice) {
	cost := func(c parentChoice) float64 { return s.surprise(c) + float64(c.parents.Size())*math.Log(StrongOdds) }
	// least holds the lowest cost among the subsets of each choice. One that is
	// missing has a subset that explains every answer.
	least := map[set]float64{}
	slices.SortStableFunc(choices, func(a, b parentChoice) int { return a.parents.Size() - b.parents.Size() })
	for _, c := range choices {
		smaller := math.Inf(1)
		for parent := range c.parents.All() {
			lowest, listed := least[c.parents.Without(parent)]
			if !listed {
				lowest = math.Inf(-1)
			}
			smaller = min(smaller, lowest)
		}
		if least[c.parents] = min(smaller, cost(c)); cost(c) < smaller {
			kept = append(kept, c)
		}
	}
	return kept
}

// evidence weighs each chosen parent of an attribute. It adds the attributes that
// are more likely than not to be a further one.
func (sp fitter) evidence(attribute int, tally map[pref.Swap]votes, chosen set, most int, s scorer) (found []Evidence) {
	for other := range sp.Candidates[attribute].All() {
		if chosen.With(other).Size() > most {
			continue
		}
		with, without := sp.choice(attribute, tally, chosen.With(other)), sp.choice(attribute, tally, chosen.Without(other))
		e := Evidence{
			Attribute: sp.Spec.Attributes()[attribute].Name, On: sp.Spec.Attributes()[other].Name, Kept: chosen.Has(other),
			Explains: without.wrong - with.wrong, Odds: min(math.Exp(s.surprise(without)-s.surprise(with)), maxOdds),
		}
		if e.Kept || e.Odds > 1 && e.Explains > 0 {
			found = append(found, e)
		}
	}
	return found
}

// isSettled reports whether the answers give a whole order under every combination
// of the chosen parents, with no comparison evenly split, and whether they would
// have shown a further parent.
func (sp fitter) isSettled(attribute int, tally map[pref.Swap]votes, chosen set, most int) bool {
	orders, _ := bestOrders(sp.Domains[attribute], tally, chosen)
	for key, cell := range cellVotes(tally, chosen) {
		for p, counts := range cell {
			how := orders[key].Relation(p)
			for rival := pref.Better; rival <= pref.Tied; rival++ {
				if rival != how && counts[rival] > 0 && counts[rival] >= counts[how] {
					return false
				}
			}
		}
	}
	for other := range sp.Candidates[attribute].All() {
		if parents := chosen.With(other); parents.Size() <= most && !sp.covers(attribute, tally, parents) {
			return false
		}
	}
	return sp.covers(attribute, tally, chosen)
}

// covers reports whether the answers order all values under every combination of some parents.
func (sp fitter) covers(attribute int, tally map[pref.Swap]votes, parents set) bool {
	orders, _ := bestOrders(sp.Domains[attribute], tally, parents)
	for key := range sp.Domains.Contexts(parents) {
		if orders[key] == nil || orders[key].UnknownPairs() != nil {
			return false
		}
	}
	return true
}
