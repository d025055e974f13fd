package survey

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// parentChoice is a set of parents, with the number of answers that its best
// table goes against, and of the rows that have answers.
type parentChoice struct {
	parents           set
	wrong, rows, cost int
}

func (sp fitter) choice(attribute int, tally map[pref.Swap]votes, parents set) parentChoice {
	const perDisagreement = cpnet.MaxAttributes * cpnet.MaxAttributes
	orders, wrong := bestOrders(sp.Domains[attribute], tally, parents)
	return parentChoice{parents, wrong, len(orders), wrong*perDisagreement + parents.Size()}
}

// chooseParents first finds the net that goes against the fewest answers. That
// shows how common slips are, and so what a dependency has to explain.
func (sp fitter) chooseParents(tallies []map[pref.Swap]votes, most int) (chosen []parentChoice, scorers []scorer, err error) {
	choices, answers, slips := make([][]parentChoice, len(sp.Domains)), 0, 0
	for attribute := range choices {
		if choices[attribute], err = sp.parentChoices(attribute, tallies[attribute], most); err != nil {
			return nil, nil, err
		}
	}
	chosen, scorers = acyclicChoice(choices), make([]scorer, len(sp.Domains))
	for attribute := range sp.Asked().All() {
		slips += chosen[attribute].wrong
		for _, counts := range tallies[attribute] {
			answers += counts.against(pref.Unknown)
		}
	}
	for attribute := range sp.Asked().All() {
		scorers[attribute] = scorer{answers, slips - chosen[attribute].wrong, sp.Domains[attribute], sp.Candidates[attribute].Size()}
		if slips > 0 {
			choices[attribute] = scorers[attribute].supported(choices[attribute])
		}
	}
	return acyclicChoice(choices), scorers, nil
}

// parentChoices lists an attribute's possible parents, priced by the answers that
// they go against and then by their number.
func (sp fitter) parentChoices(attribute int, tally map[pref.Swap]votes, most int) ([]parentChoice, error) {
	if !sp.Asked().Has(attribute) {
		var stated set
		for _, parent := range sp.Spec.Parents(attribute) {
			stated = stated.With(parent)
		}
		// The second choice only keeps the search whole if the spec is cyclic.
		return []parentChoice{{parents: stated}, {cost: 1 << 40}}, nil
	}
	choices := []parentChoice{{}}
	for i := 0; i < len(choices); i++ {
		parents := choices[i].parents
		choices[i] = sp.choice(attribute, tally, parents)
		for next := range sp.Candidates[attribute].All() {
			if choices[i].wrong > 0 && parents.Size() < most && set(0).With(next) > parents {
				choices = append(choices, parentChoice{parents: parents.With(next)})
			}
		}
		if len(choices) > maxParentSets {
			return nil, fmt.Errorf("more than the limit of %d sets of parents to try; allow fewer parents", maxParentSets)
		}
	}
	return choices, nil
}

// acyclicChoice gives each attribute one of its choices so that there is no
// cycle, by finding an order in which each takes its parents from those before.
func acyclicChoice(choices [][]parentChoice) []parentChoice {
	for _, some := range choices {
		slices.SortStableFunc(some, func(a, b parentChoice) int { return a.cost - b.cost })
	}
	within := func(attribute int, earlier set) parentChoice {
		return choices[attribute][slices.IndexFunc(choices[attribute], func(c parentChoice) bool { return c.parents&^earlier == 0 })]
	}
	all := ^set(0) >> (64 - len(choices))
	// Without the exact search, the last place goes to the attribute whose
	// children lose least by it.
	last := func(left set) int {
		return slices.MinFunc(slices.Collect(left.All()), func(a, b int) int {
			loss := 0
			for other := range left.All() {
				loss += within(other, left.Without(a)).cost - within(other, left.Without(b)).cost
			}
			return loss
		})
	}
	if len(choices) <= exactAttributes {
		costs, lasts := make([]int, all+1), make([]int8, all+1)
		for placed := set(1); placed <= all; placed++ {
			for attribute := range placed.All() {
				cost := costs[placed.Without(attribute)] + within(attribute, placed).cost
				if attribute == placed.First() || cost < costs[placed] {
					costs[placed], lasts[placed] = cost, int8(attribute)
				}
			}
		}
		last = func(left set) int { return int(lasts[left]) }
	}
	chosen := make([]parentChoice, len(choices))
	for left := all; left != 0; {
		attribute := last(left)
		chosen[attribute], left = within(attribute, left), left.Without(attribute)
	}
	return chosen
}
