package exact

import (
	"math/bits"
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

// Plan returns the search's cost as it stood before the first fact.
func (s *Search) Plan() problem.Plan {
	if s.tests > 0 {
		s = s.Restarted()
	}
	now, plan := s.state(), s.NewPlan()
	plan.ToTest, plan.Width = len(now.Marked(now.Testable)), len(s.Cover().Chains)
	plan.LowerBound, plan.WorstCase = s.lowerBound(now), new(s.announced)
	plan.ChainSum, plan.Checks = now.chainSum, now.checks()
	plan.Allowance = max(0, s.announced-plan.Checks-plan.ChainSum)
	return plan
}

// Cover returns a minimum cover of all that the settings leave undecided, testable or not.
func (s *Search) Cover() poset.Cover {
	if len(s.Untestable) == 0 {
		return s.cover
	}
	undecided := make([]bool, s.Len())
	for v, label := range deduce.New(s.Problem).Labels {
		undecided[v] = label == problem.Undecided
	}
	return s.MinimumCover(undecided)
}

func (s *Search) lowerBound(now *state) int {
	if now.relevantCount == 0 {
		return 0
	}
	if s.Origins == 0 {
		// There are more cuts than nodes, and a test at best halves them.
		counting := bits.Len(uint(now.relevantCount))
		antichain := make([]node, len(s.cover.Antichain))
		for i, v := range s.cover.Antichain {
			antichain[i] = now.Local(v)
		}
		return max(counting, now.CertificateSize(now.Downstream(slices.Concat(antichain, now.Failures)...)))
	}
	if len(now.Failures) == 0 {
		// If nothing more is bad, each last node has to be tested to show it.
		return now.CertificateSize(make([]bool, now.Len()))
	}
	// Any of the testable nodes that explain every failure may be the only origin.
	if explanations := now.Explain(now.Failures); len(explanations) == 1 {
		return bits.Len(uint(max(0, len(slices.DeleteFunc(explanations[0].Suspects, func(v node) bool {
			return !now.Testable[v] && v != now.Failures[0]
		}))-1)))
	}
	return 0
}
