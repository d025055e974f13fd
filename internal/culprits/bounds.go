package culprits

import (
	"math/bits"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
)

// Plan returns the cost of one test's search, without the ends.
func (s *Search) Plan() cut.Plan { return s.plan }

// WorstCase returns the most runs that the search takes, the ends among them, if the tests
// have some number of culprits. Where a test has several origins, that set counts as one
// more. Runs that are volunteered, or that say nothing of a test, void it.
func (s *Search) WorstCase(culprits int) int {
	return len(s.ends) + min(s.plan.ToTest, s.jobs*steps(s.shared.root.remaining, culprits))
}

// steps returns the most steps that some paths pass in a binary tree of some depth.
func steps(depth, paths int) (total int) {
	for level := range depth {
		if level < bits.Len(uint(paths)) {
			total += 1 << level
		} else {
			total += paths
		}
	}
	return total
}

// remaining allows for each test's having a culprit of its own.
func (s *Search) remaining() int {
	now := s.state()
	if len(now.endsLeft) > 0 {
		return inquiry.Unbounded // short of running every vertex; see WorstCase
	}
	total := 0
	for _, g := range now.open {
		total += steps(g.at.remaining, len(g.tests))
	}
	return min(s.plan.ToTest, s.jobs*total)
}
