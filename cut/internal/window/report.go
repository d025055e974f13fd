package window

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
)

// Report returns what is known now.
func (s *Search) Report() problem.Report {
	now := s.state()
	return problem.Report{
		Status: s.Progress().Status, Labels: now.Labels, Origins: s.Found(), MorePossible: now.Decided() < s.Len(),
		Tests: s.tests, Skipped: problem.CountSkips(s.facts), WorstCase: new(s.announced), Conflict: now.Conflict, Obstacle: s.obstacle(),
	}
}

// obstacle is empty unless the search has ended short of its goal.
func (s *Search) obstacle() string {
	now := s.state()
	if now.Conflict != nil || now.remaining > 0 {
		return ""
	}
	return s.Obstacle(now.standing, now.Labels, s.origins)
}

// Found returns the places where the fault is known to enter.
func (s *Search) Found() []problem.Origin {
	if s.obstacle() != "" {
		return nil
	}
	return s.origins()
}

func (s *Search) origins() (origins []problem.Origin) {
	now := s.state()
	if now.Conflict != nil || len(now.unverified) > 0 {
		return nil
	}
	k := deduce.Knowledge{Problem: s.Problem, Labels: now.Labels}
	for _, v := range s.Select(k.FirstBad) {
		suspects := []node{v}
		if !k.IsOrigin(v) {
			if now.remaining > 0 {
				continue
			}
			above := s.Upstream(v)
			suspects = s.Select(func(u node) bool { return above[u] && now.Labels[u] != problem.Good })
		}
		origins = append(origins, problem.Origin{
			Nodes: suspects, Suspects: len(suspects) > 1, Confidence: 1, Evidence: s.FactsAround(suspects, now.standing),
		})
	}
	return origins
}

// Mends returns the nodes that are proven to end the window and, once the search is
// over, the suspects for each end that untestable nodes hide.
func (s *Search) Mends() (proven []node, suspects [][]node) {
	now := s.state()
	if now.Conflict != nil || len(now.unverified) > 0 || s.obstacle() != "" {
		return nil, nil
	}
	after := func(label problem.Label) func(node) bool {
		return func(v node) bool { return now.Labels[v] == label && now.BelowBad[v] }
	}
	goodAfter, undecidedAfter := after(problem.Good), after(problem.Undecided)
	for _, v := range s.Select(goodAfter) {
		switch {
		case slices.ContainsFunc(s.Parents(v), goodAfter):
		case !slices.ContainsFunc(s.Parents(v), undecidedAfter):
			proven = append(proven, v)
		case now.remaining == 0:
			above := s.Upstream(v)
			suspects = append(suspects, s.Select(func(u node) bool { return u == v || above[u] && undecidedAfter(u) }))
		}
	}
	return proven, suspects
}
