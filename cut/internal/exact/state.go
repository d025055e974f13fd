package exact

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
)

// state is what a search makes of the facts so far: whether it is over and, if
// not, where its next tests belong.
type state struct {
	*deduce.OpenRegion
	// unverified holds the vertices of the ends to test now, and deferred counts those that may follow.
	unverified []int
	deferred   int
	// settled holds the explanations whose suspects no test can reduce.
	settled []deduce.Explanation
	// target is the explanation to narrow down when only some origins are wanted.
	target *deduce.Explanation
	// relevant marks the nodes of the region that may still be tested.
	relevant      []bool
	relevantCount int
	// narrowed says that those are just the ancestors of one failure.
	narrowed bool
	chainSum int
}

func (now *state) done() bool { return now.relevantCount == 0 && len(now.unverified) == 0 }

// checks returns how many tests the ends can still take.
func (now *state) checks() int { return len(now.unverified) + now.deferred }

func (s *Search) state() *state {
	if s.cached != nil {
		return s.cached
	}
	now := &state{OpenRegion: s.Open()}
	s.cached, now.relevant = now, now.Testable
	if s.Origins == 0 || len(now.Proven) < s.Origins {
		s.settle(now)
	}
	switch {
	case s.Origins > 0 && len(now.Proven)+len(now.settled) >= s.Origins:
		now.relevant = make([]bool, now.Len())
	case s.Origins == 1:
		s.narrow(now)
	}
	for _, relevant := range now.relevant {
		if relevant {
			now.relevantCount++
		}
	}
	now.chainSum = s.chainSum(now.Region, now.relevant)
	s.scheduleEnds(now)
	return now
}

// settle sorts the failures into explanations that are finished, and a target.
func (s *Search) settle(now *state) {
	exhausted := now.Exhausted()
	if !slices.Contains(now.Testable, true) {
		now.settled = now.Explain(exhausted)
		return
	}
	if s.Origins == 0 {
		return
	}
	// An exhausted failure goes first in its explanation, so that no tests are spent
	// on going up from the others.
	open := slices.DeleteFunc(slices.Clone(now.Failures), func(failure node) bool {
		_, found := slices.BinarySearch(exhausted, failure)
		return found
	})
	failures := slices.Concat(exhausted, open)
	for _, e := range now.Explain(failures[:min(len(failures), len(exhausted)+deduce.MaxFailures)]) {
		if slices.Contains(exhausted, e.Failures[0]) && s.newBisection(now.OpenRegion, e, nil).next(s.CanTest) == none {
			now.settled = append(now.settled, e)
		} else if now.target == nil {
			now.target = &e
		}
	}
}

// narrow confines a search for one origin to the ancestors of the failure that is
// cheapest to finish. A failure below something untestable does not qualify, since
// clearing that may take a test anywhere.
func (s *Search) narrow(now *state) {
	least, chosen := 0, none
	for _, failure := range now.Failures[:min(len(now.Failures), deduce.MaxFailures)] {
		above := now.Upstream(failure)
		above[failure] = false
		if slices.ContainsFunc(now.Marked(above), func(v node) bool { return !now.Testable[v] }) {
			continue
		}
		if cost := s.chainSum(now.Region, above); chosen == none || cost < least {
			now.relevant, least, chosen = above, cost, failure
		}
	}
	if chosen == none {
		return
	}
	now.narrowed = true
	if failures := now.target.Failures; slices.Contains(failures, chosen) {
		at := slices.Index(failures, chosen)
		failures[0], failures[at] = chosen, failures[0]
	} else {
		now.target = &now.Explain([]node{chosen})[0]
	}
}
