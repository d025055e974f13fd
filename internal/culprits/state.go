package culprits

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/suite"
)

// state is what a search makes of its runs.
type state struct {
	// endsLeft holds the ends that are still to be run. Nothing else is known until they have been.
	endsLeft []string
	obstacle Obstacle
	leftOut  map[Reason][]string
	// tests counts those that are searched for, and groups holds them. Open holds
	// the groups that want a run, the most deserving first.
	tests        int
	groups, open []*group
}

func (s *Search) state() *state {
	if s.cached != nil {
		return s.cached
	}
	now := &state{}
	tests := s.choose(now)
	now.tests, now.groups = len(tests), s.groupsOf(tests)
	inUse := map[string]*tree{}
	for _, g := range now.groups {
		if g.advance(inUse); g.finding.Kind == Open {
			now.open = append(now.open, g)
		}
	}
	// Working round skips can take many runs, and should not use up the others' budget.
	slices.SortStableFunc(now.open, func(a, b *group) int { return cmp.Compare(a.skips, b.skips) })
	s.cached, s.private = now, inUse
	return now
}

// groupsOf puts together the tests that no run has told apart.
func (s *Search) groupsOf(tests []string) (groups []*group) {
	byOutcomes, outcomes := map[string]*group{}, make([]suite.Outcome, len(s.runs))
	for _, test := range tests {
		var key strings.Builder
		for i, r := range s.runs {
			outcomes[i] = r.Outcome(test)
			key.WriteString(string(outcomes[i]))
		}
		g := byOutcomes[key.String()]
		if g == nil {
			g = s.newGroup(outcomes)
			byOutcomes[key.String()], groups = g, append(groups, g)
		}
		g.tests = append(g.tests, test)
	}
	return groups
}
