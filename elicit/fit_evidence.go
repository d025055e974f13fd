package elicit

import (
	"math"
	"slices"
)

// This file weighs the evidence for a dependency. Answers are taken to slip
// independently, at one unknown rate that is about one in ten beforehand. A table
// is as likely as any other with as many parents, so each further row has to pay
// for itself by the answers that it explains.

// StrongOdds is how much likelier a dependency must make the answers for [Fit] to
// rely on it.
const StrongOdds = 10

// Evidence is what the answers say for one attribute's depending on another.
type Evidence struct {
	Attribute string `json:"attribute"`
	On        string `json:"on"`
	// Explains is how many fewer answers the net goes against with the dependency.
	Explains int `json:"explains"`
	// Odds is how many times likelier the answers are with it than as slips.
	Odds float64 `json:"odds"`
	// Kept says that the net has the dependency.
	Kept bool `json:"kept"`
}

// The prior of the rate of slips is a beta distribution with these parameters.
const priorSlips, priorSound = 1, 9

// maxOdds keeps odds finite, as JSON needs.
const maxOdds = 1e100

// scale scores the tables of one attribute.
type scale struct {
	// answers counts those on all attributes, and otherSlips those on the other
	// attributes that the closest net goes against.
	answers, otherSlips int
	values, candidates  int
}

// surprise returns minus the logarithm of the chance of a table and the answers,
// but for a constant.
func (s scale) surprise(c parentChoice) float64 {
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

// supported returns the choices that have StrongOdds for each parent that they
// add to a smaller one.
func (s scale) supported(choices []parentChoice) (kept []parentChoice) {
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
func (m *menu) evidence(attribute int, tally map[swap]votes, chosen set, most int, s scale) (found []Evidence) {
	for other := range m.allowed[attribute].All() {
		if chosen.With(other).Size() > most {
			continue
		}
		with, without := m.choice(attribute, tally, chosen.With(other)), m.choice(attribute, tally, chosen.Without(other))
		e := Evidence{
			Attribute: m.spec.Attributes()[attribute].Name, On: m.spec.Attributes()[other].Name, Kept: chosen.Has(other),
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
func (m *menu) isSettled(attribute int, tally map[swap]votes, chosen set, most int) bool {
	orders, _ := bestOrders(m.domains[attribute], tally, chosen)
	for key, cell := range cellVotes(tally, chosen) {
		for p, counts := range cell {
			how := orders[key].relation(p)
			for rival := better; rival <= tied; rival++ {
				if rival != how && counts[rival] > 0 && counts[rival] >= counts[how] {
					return false
				}
			}
		}
	}
	for other := range m.allowed[attribute].All() {
		if parents := chosen.With(other); parents.Size() <= most && !m.covers(attribute, tally, parents) {
			return false
		}
	}
	return m.covers(attribute, tally, chosen)
}

// covers reports whether the answers order all values under every combination of some parents.
func (m *menu) covers(attribute int, tally map[swap]votes, parents set) bool {
	orders, _ := bestOrders(m.domains[attribute], tally, parents)
	for key := range m.domains.contexts(parents) {
		if orders[key] == nil || orders[key].unknownPairs() != nil {
			return false
		}
	}
	return true
}
