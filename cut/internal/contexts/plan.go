package contexts

import (
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

// Plan returns the search's cost.
func (s *Search) Plan() problem.Plan {
	plan := s.NewPlan()
	plan.ToTest, plan.Width = len(s.Select(s.given.CanTest)), s.width
	plan.LowerBound, plan.WorstCase = leastPanels(s.width, s.arity), new(s.announced)
	return plan
}

// worstCase bounds the questions of a search on some chains. Each context can
// need a binary search of every chain, and the last question of one is shared.
// Between them come the checks, and a question a chain to say whose edge it has.
func worstCase(chains [][]node, arity int) int {
	if len(chains) == 0 {
		return 0
	}
	return 2*poset.SearchCost(chains) - 1 + checkCount(len(chains), arity) + len(chains)
}

// leastPanels returns how many panels it takes to bring together every pair of
// an antichain. While a pair has not met, each might be bad in its own context.
func leastPanels(width, arity int) int {
	pairs, each := width*(width-1), arity*(arity-1)
	return max(min(1, width), (pairs+each-1)/each)
}
