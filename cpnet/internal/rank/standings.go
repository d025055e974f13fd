package rank

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/dominance"
)

// Standing says which of some other outcomes dominate one. Package cpnet's Standing says what the fields mean.
type Standing struct {
	Above  []int
	Unsure bool
	Tied   []int
}

// Standings compares distinct outcomes with each other, as cpnet's Net.Standings does.
func (r *Ranker) Standings(outcomes [][]int, all bool) ([]Standing, error) {
	l, err := r.order(outcomes)
	if err != nil {
		return nil, err
	}
	var groups [][]int // of equal outcomes, best first
	var firsts [][]int
	for i, position := range l.ranked {
		if i == 0 || !slices.Equal(l.places[l.ranked[i-1]], l.places[position]) {
			groups, firsts = append(groups, nil), append(firsts, outcomes[position])
		} else if slices.Equal(outcomes[l.ranked[i-1]], outcomes[position]) {
			return nil, errors.New("an outcome is listed twice")
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], position)
	}
	standings := make([]Standing, len(outcomes))
	for group, standing := range l.standings(firsts, all) {
		for i, above := range standing.Above {
			standing.Above[i] = groups[above][0]
		}
		if l.Decisive && l.whole == nil && (all || standing.Above == nil) {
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
func (l *listing) standings(outcomes [][]int, all bool) []Standing {
	numbers, size := numberOutcomes(l.Plain)
	switch count := float64(len(outcomes)); {
	case l.whole != nil:
		return l.whole.standings(outcomes, all)
	case count <= maxPaired && size > sparseness*count:
		return l.standingsByPairs(outcomes, all)
	case size >= math.MaxInt:
		standings := slices.Repeat([]Standing{{Unsure: true}}, len(outcomes))
		standings[0].Unsure = false
		return standings
	}
	nodes := make([]int, len(outcomes))
	for i, outcome := range outcomes {
		nodes[i] = numbers.index(firstOfTies(l.Plain, outcome))
	}
	return climb(newImprovements(l.Plain, numbers).above, nodes, all, standingSteps)
}

func (l *listing) standingsByPairs(outcomes [][]int, all bool) []Standing {
	standings := make([]Standing, len(outcomes))
	beaten := make([][]bool, len(outcomes)) // by position: by whom, transitively
	for worse := range outcomes {
		beaten[worse] = make([]bool, len(outcomes))
		for better := worse - 1; better >= 0; better-- {
			if beaten[worse][better] || !all && len(standings[better].Above)+len(standings[worse].Above) > 0 {
				continue
			}
			flips, err := dominance.Improve(context.Background(), l.Plain, outcomes[worse], outcomes[better], pairVisits)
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

// UnbeatenFrom climbs from an allowed outcome, through decisive ties too, to one that no
// other with its fixed values beats. In a large net, it stays.
func (r *Ranker) UnbeatenFrom(start []int, fixed set, forbids func([]int) bool) []int {
	if _, count := numberOutcomes(r.Full); count > maxClimbed {
		return start
	}
	s, err := r.space()
	if err != nil {
		return start
	}
	rivals, scratch := [][]int{start}, make([]int, len(start))
	for index := range s.full.of {
		same := !forbids(s.full.load(index, scratch)) && !slices.Equal(scratch, start)
		for attribute := range fixed.All() {
			same = same && scratch[attribute] == start[attribute]
		}
		if same {
			rivals = append(rivals, slices.Clone(scratch))
		}
	}
	at, standings := 0, s.standings(rivals, false)
	for standings[at].Above != nil {
		at = standings[at].Above[0]
	}
	return rivals[at]
}
