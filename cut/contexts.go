package cut

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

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
type ContextsSearch struct{ c *contexts }

type contexts struct {
	given  *knowledge // what holds in both contexts
	arity  int
	width  int
	chains [][]node
	runs   []run
	// conflict is a run that no cut fits. Misfit is set if each fits a cut, but
	// no two cuts fit them all.
	conflict *Conflict
	misfit   bool
	walk     *walk
	// announced is the worst case that was promised.
	announced int
}

// run is one answered panel.
type run struct {
	sightings []sighting
	nodes     []node
	isBad     []bool
}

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
	given := newKnowledge(p)
	switch f := given.field(); {
	case arity < 3:
		return nil, fmt.Errorf("with a hidden context, no method can find a true cut from %d vertices a run: "+
			"the answers can always be made to fit pairs of cuts with none in common; use an arity of 3 or more", arity)
	case arity > maxArity:
		return nil, fmt.Errorf("the arity cannot be above %d", maxArity)
	case options.Origins != 0 || options.Fix || p.options.Strategy != Auto || len(options.Weights) > 0:
		return nil, errors.New("a search with hidden contexts finds every origin, by its own strategy and without weights")
	case len(f.Marked(f.testable))+len(f.leads) < f.Len():
		return nil, errors.New("a search with hidden contexts must be able to test every vertex")
	case given.conflict != nil:
		return nil, given.conflict
	}
	cover, cheap := given.chains()
	c := &contexts{given: given, arity: arity, width: len(cover.Chains), chains: cover.Chains}
	if c.worstCase(cheap) < c.worstCase(cover.Chains) {
		c.chains = cheap
	}
	c.reset()
	return &ContextsSearch{c}, nil
}

func (c *contexts) reset() {
	c.runs, c.conflict, c.misfit = nil, nil, false
	c.walk, c.announced = newWalk(c), c.worstCase(c.chains)
}

// worstCase bounds the questions of a search on some chains. Each context can
// need a binary search of every chain, and the last question of one is shared.
// Between them come the checks, and a question a chain to say whose edge it has.
func (c *contexts) worstCase(chains [][]node) int {
	searches := 0
	for _, chain := range chains {
		searches += bits.Len(uint(len(chain)))
	}
	if len(chains) == 0 {
		return 0
	}
	return 2*searches - 1 + checkCount(len(chains), c.arity) + len(chains)
}

// Ask proposes the next panel. Several can be open only while checking.
func (s *ContextsSearch) Ask(n int, open []Panel) []Panel {
	var panels []Panel
	if s.c.status() != inquiry.Stopped {
		return nil
	}
	for nodes := range s.c.walk.wanted(s.c.given.options.Jobs) {
		panel := s.c.panel(nodes)
		if len(panels) < n && !slices.ContainsFunc(slices.Concat(open, panels), func(p Panel) bool { return slices.Equal(p.Vertices, panel.Vertices) }) {
			panels = append(panels, panel)
		}
	}
	return panels
}

func (c *contexts) panel(nodes []node) Panel {
	var panel Panel
	for _, v := range slices.Compact(slices.Sorted(slices.Values(nodes))) {
		panel.Vertices = append(panel.Vertices, c.given.Graph.Name(c.given.probe(v, c.given.skipped)))
	}
	return panel
}

// Needs reports whether a panel is one that the search would ask now.
func (s *ContextsSearch) Needs(panel Panel) bool {
	return slices.ContainsFunc(s.Ask(maxJobs, nil), func(p Panel) bool { return slices.Equal(p.Vertices, panel.Vertices) })
}

// Tell adds the verdicts of one run, one for each vertex.
func (s *ContextsSearch) Tell(panel Panel, verdicts []Verdict) error {
	c := s.c
	if len(verdicts) != len(panel.Vertices) || len(verdicts) == 0 {
		return fmt.Errorf("%d verdicts for %d vertices", len(verdicts), len(panel.Vertices))
	}
	var r run
	for i, name := range panel.Vertices {
		seen, err := c.given.sight(Observation{Vertex: name, Verdict: verdicts[i]}, false)
		if err != nil {
			return err
		}
		if seen.verdict == Skip {
			return fmt.Errorf("%q cannot be skipped: with hidden contexts, each vertex of a run needs good or bad", name)
		}
		r.sightings, r.nodes, r.isBad = append(r.sightings, seen), append(r.nodes, c.given.NodeOf(seen.vertex)), append(r.isBad, seen.verdict == Bad)
	}
	c.runs = append(c.runs, r)
	if c.conflict == nil {
		c.conflict = c.knowing(r.sightings).conflict
	}
	if c.conflict == nil {
		c.walk.learn(r)
		c.misfit = c.walk.found != nil && !c.fits(c.walk.found)
	}
	return nil
}

// knowing returns what follows in a context in which some sightings hold.
func (c *contexts) knowing(sightings []sighting) *knowledge {
	k := *c.given
	k.labels, k.cause, k.sightings = slices.Clone(k.labels), slices.Clone(k.cause), slices.Clone(k.sightings)
	for _, seen := range sightings {
		k.add(seen)
	}
	return &k
}

// labelling returns the cut with the given number of good nodes on each chain.
func (c *contexts) labelling(goodCounts []int) *knowledge {
	var boundary []sighting
	for i, chain := range c.chains {
		for at := max(0, goodCounts[i]-1); at < min(len(chain), goodCounts[i]+1); at++ {
			seen := sighting{vertex: c.given.probe(chain[at], c.given.skipped), verdict: Good}
			if at == goodCounts[i] {
				seen.verdict = Bad
			}
			boundary = append(boundary, seen)
		}
	}
	return c.knowing(boundary)
}

// fits reports whether a labelling is a cut, and one other cut explains every
// run that it does not. That fails only if there are more than two contexts.
func (c *contexts) fits(goodCounts []int) bool {
	found := c.labelling(goodCounts)
	var others []sighting
	for _, r := range c.runs {
		for i, v := range r.nodes {
			if r.isBad[i] != (found.labels[v] == bad) {
				others = append(others, r.sightings...)
				break
			}
		}
	}
	return found.conflict == nil && c.knowing(others).conflict == nil
}

func (c *contexts) status() inquiry.Status {
	switch {
	case c.conflict != nil, c.misfit:
		return inquiry.Contradiction
	case c.walk.found != nil:
		return inquiry.Complete
	}
	return inquiry.Stopped
}

// Reset forgets every run that was told.
func (s *ContextsSearch) Reset() { s.c.reset() }

// Progress counts no vertex as decided until the end: until then it is not
// known which verdicts belong together.
func (s *ContextsSearch) Progress() inquiry.Progress {
	c := s.c
	progress := inquiry.Progress{Status: c.status(), Answered: len(c.runs), Decided: c.given.decided, Total: c.given.Len()}
	switch progress.Status {
	case inquiry.Complete:
		progress.Decided = progress.Total
	case inquiry.Stopped:
		progress.Remaining = c.announced - c.walk.steps
	}
	return progress
}

// Plan returns the search's cost.
func (s *ContextsSearch) Plan() Plan {
	c := s.c
	f := c.given.field()
	open := len(f.Marked(f.testable))
	return Plan{
		Vertices: c.given.Graph.Len(), Edges: c.given.Graph.EdgeCount(), Components: c.given.Len(),
		ToTest: open, Width: c.width, LowerBound: leastPanels(c.width, c.arity), WorstCase: new(c.announced),
	}
}

// leastPanels returns how many panels it takes to bring together every pair of
// an antichain. While a pair has not met, each might be bad in its own context.
func leastPanels(width, arity int) int {
	pairs, each := width*(width-1), arity*(arity-1)
	return max(min(1, width), (pairs+each-1)/each)
}

// Result returns the cut of one context once the search is complete. With the
// status Contradiction and no Conflict, no two cuts fit the runs.
func (s *ContextsSearch) Result() Result {
	c, k := s.c, s.c.given
	if c.status() == inquiry.Complete {
		k = c.labelling(c.walk.found)
	}
	result := k.describe(k.labels)
	result.Status, result.Tests, result.WorstCase = c.status(), len(c.runs), new(c.announced)
	result.MorePossible = result.Status != inquiry.Complete
	for _, v := range k.Select(k.proven) {
		result.Origins = append(result.Origins, Origin{Vertices: k.Names(v), Confidence: 1, Evidence: []Observation{}})
	}
	if result.Status == inquiry.Contradiction {
		result.withdraw(k.problem, c.conflict)
	}
	verdicts := make([]uint8, k.Len())
	for _, r := range c.runs {
		for i, v := range r.nodes {
			if r.isBad[i] {
				verdicts[v] |= 1
			} else {
				verdicts[v] |= 2
			}
		}
	}
	result.BothWays = k.Names(k.Select(func(v node) bool { return verdicts[v] == 3 })...)
	return result
}
