package cut

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/cut/internal/contexts"
	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// Panel asks about several vertices of one run, so that all the verdicts come
// from the same context.
type Panel struct {
	Vertices []string `json:"vertices"`
}

// String lists the vertices.
func (p Panel) String() string { return strings.Join(p.Vertices, ", ") }

// ContextsSearch finds a cut when the fault depends on something unseen that has two
// states and may change between runs. It returns the cut of one of the states
// (section 4.3 of the paper). It is an [inquiry.Learner].
type ContextsSearch struct{ s *contexts.Search }

// maxArity keeps a panel to what a command line can hold.
const maxArity = 1000

// NewContextsSearch starts a search that asks about up to arity vertices at a time.
// Options.Good, Bad and Known must hold in both contexts, and are trusted.
// Every vertex must be testable, and every origin is looked for.
func NewContextsSearch(graph *dag.Graph, options Options, arity int) (*ContextsSearch, error) {
	p, err := newProblem(graph, options)
	if err != nil {
		return nil, err
	}
	given := deduce.New(p)
	switch open := given.Open(); {
	case arity < 3:
		return nil, fmt.Errorf("with a hidden context, no method can find a true cut from %d vertices a run: "+
			"the answers can always be made to fit pairs of cuts with none in common; use an arity of 3 or more", arity)
	case arity > maxArity:
		return nil, fmt.Errorf("the arity cannot be above %d", maxArity)
	case !options.plain():
		return nil, errors.New("a search with hidden contexts finds every origin, by its own strategy and without weights")
	case len(open.Marked(open.Testable))+len(open.Failures) < open.Len():
		return nil, errors.New("a search with hidden contexts must be able to test every vertex")
	case given.Conflict != nil:
		return nil, conflictOf(p, given.Conflict)
	}
	return &ContextsSearch{contexts.New(given, arity)}, nil
}

// Ask proposes the next panel. Several can be open only while checking.
func (s *ContextsSearch) Ask(n int, open []Panel) (panels []Panel) {
	for _, vertices := range s.s.Wanted() {
		var panel Panel
		for _, vertex := range vertices {
			panel.Vertices = append(panel.Vertices, s.s.Graph.Name(vertex))
		}
		if len(panels) < n && !slices.ContainsFunc(open, panel.equal) && !slices.ContainsFunc(panels, panel.equal) {
			panels = append(panels, panel)
		}
	}
	return panels
}

func (p Panel) equal(other Panel) bool { return slices.Equal(p.Vertices, other.Vertices) }

// Needs reports whether a panel is one that the search would ask now.
func (s *ContextsSearch) Needs(panel Panel) bool {
	return slices.ContainsFunc(s.Ask(maxJobs, nil), panel.equal)
}

// Tell adds the verdicts of one run, one for each vertex.
func (s *ContextsSearch) Tell(panel Panel, verdicts []Verdict) error {
	if len(verdicts) != len(panel.Vertices) || len(verdicts) == 0 {
		return fmt.Errorf("%d verdicts for %d vertices", len(verdicts), len(panel.Vertices))
	}
	facts := make([]problem.Fact, len(verdicts))
	for i, name := range panel.Vertices {
		fact, err := factOf(s.s.Graph, &s.s.Settings, name, verdicts[i])
		if err != nil {
			return err
		}
		if fact.Skipped() {
			return fmt.Errorf("%q cannot be skipped: with hidden contexts, each vertex of a run needs good or bad", name)
		}
		facts[i] = fact
	}
	s.s.Tell(facts)
	return nil
}

// Reset forgets every run that was told.
func (s *ContextsSearch) Reset() { s.s.Reset() }

// Progress counts no vertex as decided until the end: until then it is not
// known which verdicts belong together.
func (s *ContextsSearch) Progress() inquiry.Progress { return s.s.Progress() }

// Plan returns the search's cost.
func (s *ContextsSearch) Plan() Plan { return Plan(s.s.Plan()) }

// Result returns the cut of one context once the search is complete. With the
// status Contradiction and no Conflict, no two cuts fit the runs.
func (s *ContextsSearch) Result() Result {
	result := resultOf(s.s.Problem, s.s.Report())
	result.BothWays = s.s.Names(s.s.BothWays()...)
	return result
}
