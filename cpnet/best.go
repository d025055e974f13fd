package cpnet

import (
	"errors"
	"slices"
)

// ErrNoBest is returned by [Net.Best] for a cyclic net in which every outcome
// can be improved.
var ErrNoBest = errors.New("no outcome is best: the preferences depend on each other in a cycle, and every outcome can be improved")

var errBestTooHard = errors.New("gave up looking for a best outcome: the preferences depend on each other in too many cycles")

// Best returns an outcome that has the given values and that no change of one
// other attribute improves. A complete acyclic net without ties has exactly one.
// Where the net leaves a choice, the value listed first is taken.
func (n *Net) Best(given Assignment) (Assignment, error) {
	outcome, _, err := n.resolve(given)
	if err != nil {
		return nil, err
	}
	var fixed set
	for attribute, value := range outcome {
		if value != unset {
			fixed = fixed.with(attribute)
		}
	}
	order, _ := n.parentsFirst(fixed)
	sweep := bestSweep{net: n, outcome: outcome, order: order}
	switch {
	case sweep.extend(0, fixed):
		return n.Assignment(outcome), nil
	case sweep.steps > maxSteps:
		return nil, errBestTooHard
	}
	return nil, ErrNoBest
}

// bestSweep gives the free attributes their best values, parents first. Only a
// cycle makes it go back.
type bestSweep struct {
	net     *Net
	outcome Outcome
	order   []int
	steps   int
}

func (s *bestSweep) extend(depth int, assigned set) bool {
	if depth == len(s.order) {
		return true
	}
	attribute := s.order[depth]
	assigned = assigned.with(attribute)
	improvable := func(other int) bool {
		family := s.net.parents[other].with(other)
		if !family.has(attribute) || family&^assigned != 0 {
			return false // checked before, or not yet decided
		}
		return s.net.rankingIn(s.outcome, other)[s.outcome[other]] != 0
	}
	for value := range s.net.attributes[attribute].Values {
		if s.steps++; s.steps > maxSteps {
			return false
		}
		s.outcome[attribute] = value
		if !slices.ContainsFunc(s.order[:depth+1], improvable) && s.extend(depth+1, assigned) {
			return true
		}
	}
	return false
}
