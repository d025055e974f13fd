package exact

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
)

// scheduleEnds sorts the untested ends into those to test now, and those that can wait.
func (s *Search) scheduleEnds(now *state) {
	for _, vertex := range s.Unverified(s.Facts, s.Skipped) {
		end := s.Ends[slices.IndexFunc(s.Ends, func(end problem.Fact) bool { return end.Vertex == vertex })]
		if !slices.Contains(s.Lazy, end.Label) || s.Presumes(vertex) {
			now.unverified = append(now.unverified, vertex)
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(s.Facts), func(fact problem.Fact) bool { return fact.Given || fact.Label != end.Label })
		switch {
		case s.implies(alike, end):
		case s.isDue(now, end, len(alike) > 0):
			now.unverified = append(now.unverified, vertex)
		default:
			now.deferred++
		}
	}
}

// implies reports whether an end follows from some verdicts like it.
func (s *Search) implies(verdicts []problem.Fact, end problem.Fact) bool {
	follows := s.Downstream
	if end.Label == problem.Good {
		follows = s.Upstream
	}
	return len(verdicts) > 0 && follows(s.NodesWith(end.Label, verdicts)...)[s.NodeOf(end.Vertex)]
}

// isDue reports whether an end can wait no longer. Seen says that some test has given its verdict.
func (s *Search) isDue(now *state, end problem.Fact, seen bool) bool {
	if s.Origins == 1 && seen && len(now.Proven) > 0 {
		return slices.Contains(s.Evidence(now.Proven, now.Proven), end)
	}
	// A search for several origins rests on every end, and is long: a wrong one must show early.
	concluding := now.relevantCount == 0 || len(now.Proven)+len(now.settled) > 0
	return concluding || s.tests >= testsBeforeDoubt && (!seen || s.Origins != 1)
}
