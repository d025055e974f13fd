package cpnet

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
)

func (n *Net) has(outcome Outcome) bool {
	valid := len(outcome) == len(n.attributes)
	for i := 0; valid && i < len(outcome); i++ {
		valid = outcome[i] >= 0 && outcome[i] < len(n.attributes[i].Values)
	}
	return valid
}

// ranker puts some outcomes in order.
type ranker struct {
	*reasoner
	// whole is nil if the net is ranked by penalties.
	whole *space
	// places is by position. Better outcomes have lower places, and equal ones the same.
	places [][]float64
	ranked []int
}

func (n *Net) ranker(outcomes []Outcome) (*ranker, error) {
	if slices.ContainsFunc(outcomes, func(outcome Outcome) bool { return !n.has(outcome) }) {
		return nil, errors.New("an outcome is not one of the net's")
	}
	reasoner, err := n.reasoner()
	if err != nil {
		return nil, err
	}
	r := &ranker{reasoner: reasoner}
	var place func(Outcome) []float64
	parentsFirst, acyclic := n.parentsFirst(0)
	if _, count := numberOutcomes(r.full); !acyclic || r.decisive && count <= MaxRankedOutcomes {
		if r.whole, err = r.space(); err != nil {
			return nil, err
		}
		place = r.whole.place
	} else {
		place = byPenalty(r.plain, parentsFirst)
	}
	for position, outcome := range outcomes {
		r.places, r.ranked = append(r.places, place(outcome)), append(r.ranked, position)
	}
	slices.SortFunc(r.ranked, func(i, j int) int {
		if order := slices.Compare(r.places[i], r.places[j]); order != 0 {
			return order
		}
		return cmp.Or(slices.Compare(outcomes[i], outcomes[j]), i-j)
	})
	return r, nil
}

// byPenalty places an outcome by its penalty, then its depths, then its values.
func byPenalty(plain []*moves, parentsFirst []int) func(Outcome) []float64 {
	weights := penaltyWeights(plain, parentsFirst)
	// Past this, a penalty is not exact, and the depths alone decide.
	exact := slices.Max(weights) < 1<<40
	return func(outcome Outcome) []float64 {
		place := make([]float64, 1, 1+2*len(outcome))
		for _, attribute := range parentsFirst {
			m := plain[attribute]
			depth := float64(m.depth[m.at(outcome)+outcome[attribute]])
			if place = append(place, depth); exact {
				place[0] += weights[attribute] * depth
			}
		}
		for _, value := range firstOfTies(plain, outcome) {
			place = append(place, float64(value))
		}
		return place
	}
}

// Rank returns the positions of some outcomes, best first: none comes before one
// that dominates it, and equal ones are together. Where an acyclic net does not
// order two, the one with the lower penalty comes first, in which a parent counts
// for more than all its children.
//
// A cyclic net must be consistent, and have at most [MaxRankedOutcomes]. An acyclic
// one that has more is ranked without its [Net.DecisiveTies].
func (n *Net) Rank(outcomes []Outcome) ([]int, error) {
	r, err := n.ranker(outcomes)
	if err != nil {
		return nil, err
	}
	return r.ranked, nil
}

// Standing says which of some other outcomes dominate one.
type Standing struct {
	// Above holds positions of outcomes that dominate it.
	Above []int
	// Unsure says that the search was cut short, so that there may be more.
	Unsure bool
	// Tied holds the positions of the outcomes that are equal to it through ties,
	// its own included. It is nil if there is no other.
	Tied []int
}

// The work that Standings may do: flips tried in all, for each outcome, and in
// winding up a climb; and outcomes visited in comparing one pair.
const standingSteps, stepsEach, stepsPastFloor, pairVisits = 3_000_000, 30, 5000, 20_000

// Standings compares distinct outcomes with each other. Unless all is set, each
// Above holds at most one position; if it is, enough that the rest follow by
// transitivity and through Tied. The net must be one that [Net.Rank] takes.
func (n *Net) Standings(outcomes []Outcome, all bool) ([]Standing, error) {
	r, err := n.ranker(outcomes)
	if err != nil {
		return nil, err
	}
	var groups [][]int // of equal outcomes, best first
	var firsts []Outcome
	for i, position := range r.ranked {
		if i == 0 || !slices.Equal(r.places[r.ranked[i-1]], r.places[position]) {
			groups, firsts = append(groups, nil), append(firsts, outcomes[position])
		} else if slices.Equal(outcomes[r.ranked[i-1]], outcomes[position]) {
			return nil, errors.New("an outcome is listed twice")
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], position)
	}
	standings := make([]Standing, len(outcomes))
	for group, standing := range r.standings(firsts, all) {
		for i, above := range standing.Above {
			standing.Above[i] = groups[above][0]
		}
		if r.decisive && r.whole == nil && (all || standing.Above == nil) {
			standing.Unsure = true
		}
		if len(groups[group]) > 1 {
			standing.Tied = groups[group]
		}
		for _, position := range groups[group] {
			standings[position] = standing
		}
	}
	return standings, nil
}

// standings compares outcomes that are listed best first, and of which no two are equal.
func (r *ranker) standings(outcomes []Outcome, all bool) []Standing {
	numbers, size := numberOutcomes(r.plain)
	switch count := float64(len(outcomes)); {
	case r.whole != nil:
		return r.whole.standings(outcomes, all)
	case count <= 500 && size > 100*count:
		return r.standingsByPairs(outcomes, all)
	case size >= math.MaxInt:
		standings := slices.Repeat([]Standing{{Unsure: true}}, len(outcomes))
		standings[0].Unsure = false
		return standings
	}
	nodes := make([]int, len(outcomes))
	for i, outcome := range outcomes {
		nodes[i] = numbers.index(firstOfTies(r.plain, outcome))
	}
	return climb(newImprovements(r.plain, numbers).above, nodes, all, standingSteps)
}

func (r *ranker) standingsByPairs(outcomes []Outcome, all bool) []Standing {
	standings := make([]Standing, len(outcomes))
	beaten := make([][]bool, len(outcomes)) // by position: by whom, transitively
	for worse := range outcomes {
		beaten[worse] = make([]bool, len(outcomes))
		for better := worse - 1; better >= 0; better-- {
			if beaten[worse][better] || !all && len(standings[better].Above)+len(standings[worse].Above) > 0 {
				continue
			}
			flips, err := r.net.improve(context.Background(), r.plain, outcomes[worse], outcomes[better], pairVisits)
			if standings[worse].Unsure = standings[worse].Unsure || err != nil; flips != nil {
				standings[worse].Above = append(standings[worse].Above, better)
				for other, beats := range beaten[better] {
					beaten[worse][other] = beaten[worse][other] || beats
				}
			}
		}
	}
	return standings
}
