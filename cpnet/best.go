package cpnet

import (
	"errors"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
	"github.com/sonde/sonde/cpnet/internal/rank"
)

// ErrNoBest is returned by [Net.Best] for a cyclic net in which every outcome
// can be improved.
var ErrNoBest = errors.New("no outcome is best: the preferences depend on each other in a cycle, and every outcome can be improved")

var errBestTooHard = errors.New("gave up looking for a best outcome: there are too many cycles or forbidden combinations")

var errAllForbidden = errors.New("every such outcome is forbidden")

// Best returns an outcome that has the given values and that no change of one
// other attribute improves. A complete acyclic net without ties has exactly one.
// Where the net leaves a choice, the value listed first is taken. If that outcome
// is forbidden, Best returns one that no other allowed outcome dominates; in a
// cyclic net it does not look for one, and in one of over 65,536 outcomes it
// does not follow [Net.DecisiveTies].
func (n *Net) Best(given Assignment) (Assignment, error) {
	outcome, _, err := n.resolve(given)
	if err != nil {
		return nil, err
	}
	var fixed set
	for attribute, value := range outcome {
		if value != unset {
			fixed = fixed.With(attribute)
		}
	}
	order, acyclic := cpt.ParentsFirst(n.parents, fixed)
	sweep := bestSweep{net: n, outcome: outcome, order: order}
	if acyclic && n.statesTies() {
		sweep.reasoner, _ = n.reasoner() // a net too large for that cannot be compared either
	}
	switch {
	case acyclic && !sweep.allowed(0) && sweep.steps <= maxSteps:
		return nil, errAllForbidden
	case sweep.steps > maxSteps:
		return nil, errBestTooHard
	case acyclic && sweep.reasoner != nil && sweep.reasoner.Decisive && n.forbidden != nil:
		forbids := func(rival []int) bool { return n.Forbids(rival) }
		return n.Assignment(sweep.reasoner.UnbeatenFrom(outcome, fixed, forbids)), nil
	case acyclic, sweep.extend(0, fixed):
		return n.Assignment(outcome), nil
	case sweep.steps > maxSteps:
		return nil, errBestTooHard
	}
	return nil, ErrNoBest
}

// bestSweep gives the free attributes their best values, parents first. Only a
// cycle or a forbidden combination makes it go back.
type bestSweep struct {
	net     *Net
	outcome Outcome
	order   []int
	steps   int
	// reasoner is nil unless the net states ties.
	reasoner *rank.Ranker
}

// allowed finds the first outcome that is not forbidden, trying each attribute's
// values best first. Whatever dominates it would have come before it.
func (s *bestSweep) allowed(depth int) bool {
	if s.steps++; s.steps > maxSteps || s.net.Forbids(s.outcome) {
		return false
	}
	if depth == len(s.order) {
		return true
	}
	attribute := s.order[depth]
	values := s.bestFirst(attribute)
	for i, value := range values {
		if s.outcome[attribute] = value; s.allowed(depth + 1) {
			s.tryEquals(depth, values[i+1:])
			return true
		}
	}
	s.outcome[attribute] = unset
	return false
}

func (s *bestSweep) extend(depth int, assigned set) bool {
	if depth == len(s.order) {
		return !s.net.Forbids(s.outcome)
	}
	attribute := s.order[depth]
	assigned = assigned.With(attribute)
	improvable := func(other int) bool {
		family := s.net.parents[other].With(other)
		if !family.Has(attribute) || family&^assigned != 0 {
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
