package exact

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/cut/internal/sampling"
	"github.com/sonde/sonde/internal/poset"
)

// Report returns what is known now.
func (s *Search) Report() problem.Report {
	now := s.state()
	report := problem.Report{
		Status: s.Progress().Status, Labels: s.Labels, Origins: s.Found(), Tests: s.tests, Skipped: problem.CountSkips(s.Facts),
		WorstCase: new(s.announced), Conflict: s.Conflict, Obstacle: s.obstacle(),
	}
	var explained []node
	for _, e := range now.settled {
		explained = append(explained, e.Failures...)
	}
	report.MorePossible = len(report.Origins) < len(now.Proven)+len(now.settled) || slices.Contains(now.Upstream(explained...), false)
	return report
}

// obstacle is empty unless the search has ended short of its goal.
func (s *Search) obstacle() string {
	if s.Conflict != nil || !s.state().done() {
		return ""
	}
	return s.Obstacle(s.Facts, s.Labels, s.origins)
}

// Found returns the origins found so far.
func (s *Search) Found() []problem.Origin {
	if s.obstacle() != "" {
		return nil
	}
	return s.origins()
}

func (s *Search) origins() (origins []problem.Origin) {
	now := s.state()
	if s.Conflict != nil || len(now.unverified) > 0 {
		return nil
	}
	for _, v := range now.Proven {
		origins = append(origins, problem.Origin{Nodes: []node{v}, Confidence: 1, Evidence: s.Evidence([]node{v}, []node{v})})
	}
	for _, e := range now.settled {
		origins = append(origins, s.suspectsOf(now.Region, e))
	}
	return origins
}

// suspectsOf describes an explanation that untestable nodes keep from one origin.
// One fault is the likely cause of several failures, but each might have its own.
func (s *Search) suspectsOf(r poset.Region, e deduce.Explanation) problem.Origin {
	suspects, above := r.Global(e.Suspects), r.Global(r.Marked(r.Upstream(e.Failures...)))
	origin := problem.Origin{Nodes: suspects, Suspects: true, Confidence: 1, Evidence: s.Evidence(r.Global(e.Failures), above)}
	others := slices.DeleteFunc(above, func(v node) bool {
		_, found := slices.BinarySearch(suspects, v)
		return found
	})
	if len(others) > 0 {
		// The rival is two faults, taken to start about once in the graph.
		rate := 1 / sampling.Sum(s.Prior)
		one, half := rate*sampling.Sum(poset.Pick(s.Prior, suspects)), rate*sampling.Sum(poset.Pick(s.Prior, others))/2
		origin.Confidence, origin.Otherwise = min(mostForAGuess, one/(one+half*half)), others
	}
	return origin
}
