package cpnet

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sonde/sonde/cpnet/internal/rank"
)

// MaxRankedOutcomes is the most outcomes, 2^20, that a cyclic net may have to be ranked.
// It also bounds the nets in which ranking follows [Net.DecisiveTies].
const MaxRankedOutcomes = rank.MaxOutcomes

// Rank returns the positions of some outcomes, best first: none comes before one
// that dominates it, and equal ones are together. Where an acyclic net does not
// order two, the one with the lower penalty comes first, in which a parent counts
// for more than all its children.
//
// A cyclic net must be consistent, and have at most [MaxRankedOutcomes]. An acyclic
// one that has more is ranked without its [Net.DecisiveTies].
func (n *Net) Rank(outcomes []Outcome) ([]int, error) {
	r, positions, err := n.ranker(outcomes)
	if err != nil {
		return nil, err
	}
	ranked, err := r.Rank(positions)
	return ranked, n.unranked(err)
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

// Standings compares distinct outcomes with each other. Unless all is set, each
// Above holds at most one position; if it is, enough that the rest follow by
// transitivity and through Tied. The net must be one that [Net.Rank] takes.
func (n *Net) Standings(outcomes []Outcome, all bool) ([]Standing, error) {
	r, positions, err := n.ranker(outcomes)
	if err != nil {
		return nil, err
	}
	found, err := r.Standings(positions, all)
	if err != nil {
		return nil, n.unranked(err)
	}
	standings := make([]Standing, len(found))
	for i, standing := range found {
		standings[i] = Standing(standing)
	}
	return standings, nil
}

// ranker checks some outcomes, and returns them as a ranker takes them.
func (n *Net) ranker(outcomes []Outcome) (*rank.Ranker, [][]int, error) {
	positions := make([][]int, len(outcomes))
	for i, outcome := range outcomes {
		if positions[i] = outcome; !n.has(outcome) {
			return nil, nil, errors.New("an outcome is not one of the net's")
		}
	}
	r, err := n.reasoner()
	return r, positions, err
}

func (n *Net) has(outcome Outcome) bool {
	valid := len(outcome) == len(n.attributes)
	for i := 0; valid && i < len(outcome); i++ {
		valid = outcome[i] >= 0 && outcome[i] < len(n.attributes[i].Values)
	}
	return valid
}

// unranked puts the net's names into a ranker's error.
func (n *Net) unranked(err error) error {
	if e, ok := errors.AsType[*rank.TooLargeError](err); ok {
		return fmt.Errorf("the preferences for %s depend on each other in a cycle; such a net can be ranked if it has at most %d "+
			"outcomes, and this has %.0f", strings.Join(n.parentCycle(), " and "), MaxRankedOutcomes, e.Outcomes)
	}
	if e, ok := errors.AsType[*rank.InconsistentError](err); ok {
		return fmt.Errorf("the net is inconsistent, so outcomes cannot be ranked: %s is preferred to %s, "+
			"and other preferences lead back again", n.Assignment(e.Better), n.Assignment(e.Worse))
	}
	return err
}
