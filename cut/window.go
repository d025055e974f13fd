package cut

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// WindowSearch finds where a fault enters and where it ends. Above and below a
// bad vertex it is a binary search. Any other vertex could be a window by itself,
// so it needs a test of its own. It is an [inquiry.Learner].
type WindowSearch struct{ w *windowSearch }

type windowSearch struct {
	*problem
	chains    [][]node
	plan      Plan
	sightings []sighting
	skipped   []bool
	tests     int
	// announced is the worst case that was promised.
	announced int
	// state is nil after each new fact.
	state *windowState
}

type windowState struct {
	inference
	// standing holds the sightings that the inference rests on.
	standing   []sighting
	unverified []sighting
	// stretches holds the undecided parts of the chains, longest first.
	stretches []stretch
	remaining int
}

// stretch is neighbouring nodes of a chain that need testing.
type stretch struct {
	nodes []node
	// anchored says that all are above, or all below, a bad node.
	anchored bool
}

// NewWindowSearch starts a search. It finds the whole window, by its own strategy.
func NewWindowSearch(graph *dag.Graph, options Options) (*WindowSearch, error) {
	p, err := newProblem(graph, options)
	if err != nil {
		return nil, err
	}
	if options.Origins != 0 || options.Fix || p.options.Strategy != Auto || len(options.Weights) > 0 {
		return nil, errors.New("a search for a window finds all of it, by its own strategy and without weights")
	}
	all := slices.Repeat([]bool{true}, p.Len())
	cover := p.MinimumCover(all)
	s := &WindowSearch{&windowSearch{problem: p, chains: p.CheapChains(all, cover)}}
	s.Reset()
	start := s.w.current()
	if start.conflict != nil {
		return nil, start.conflict
	}
	s.w.plan = Plan{
		Vertices: graph.Len(), Edges: graph.EdgeCount(), Components: p.Len(), Width: len(cover.Chains),
		WorstCase: new(start.remaining), ChainSum: start.remaining - len(start.unverified), Checks: len(start.unverified),
	}
	for _, part := range start.stretches {
		if s.w.plan.ToTest += len(part.nodes); !part.anchored {
			s.w.plan.LowerBound += len(part.nodes)
		}
	}
	s.w.announced = start.remaining
	s.w.plan.LowerBound = max(s.w.plan.LowerBound, bits.Len(uint(s.w.plan.ToTest)))
	return s, nil
}

// Reset forgets every verdict that was told.
func (s *WindowSearch) Reset() {
	w := s.w
	w.sightings, w.skipped, w.tests, w.state = slices.Concat(w.ends, w.known), slices.Clone(w.untestable), 0, nil
	if w.plan.WorstCase != nil {
		w.announced = *w.plan.WorstCase
	}
}

func (w *windowSearch) current() *windowState {
	if w.state != nil {
		return w.state
	}
	// An end that was only presumed counts for nothing if it cannot be tested.
	standing := slices.DeleteFunc(slices.Clone(w.sightings), func(seen sighting) bool {
		return seen.given && w.skipped[seen.vertex] && w.presumes(seen.vertex)
	})
	state := &windowState{inference: w.infer(Window, standing), standing: standing, unverified: w.unverifiedAmong(w.sightings, w.skipped)}
	w.state, state.remaining = state, len(state.unverified)
	for _, chain := range w.chains {
		var above, below, loose []node
		endGap := func() {
			if loose != nil {
				state.stretches, state.remaining = append(state.stretches, stretch{nodes: loose}), state.remaining+len(loose)
			}
			loose = nil
		}
		for _, v := range chain {
			switch {
			case state.labels[v] != undecided || w.probe(v, w.skipped) < 0:
				endGap()
			case state.aboveBad[v]:
				above = append(above, v)
			case state.belowBad[v]:
				below = append(below, v)
			default:
				loose = append(loose, v)
			}
		}
		endGap()
		for _, nodes := range [][]node{above, below} {
			if nodes != nil {
				state.stretches, state.remaining = append(state.stretches, stretch{nodes, true}), state.remaining+bits.Len(uint(len(nodes)))
			}
		}
	}
	// Anchored stretches go first: a bad node found there anchors loose ones.
	slices.SortStableFunc(state.stretches, func(a, b stretch) int {
		switch {
		case a.anchored && !b.anchored:
			return -1
		case b.anchored && !a.anchored:
			return 1
		}
		return len(b.nodes) - len(a.nodes)
	})
	return state
}

// Ask proposes the middles of the longest stretches that are not being tested.
func (s *WindowSearch) Ask(n int, open []Question) (questions []Question) {
	w, state := s.w, s.w.current()
	if state.conflict != nil {
		return nil
	}
	questions = w.endQuestions(state.unverified, n, open)
	busy := w.nodesOf(open)
	for _, part := range state.stretches {
		if len(questions) < n && !slices.ContainsFunc(busy, func(v node) bool { return slices.Contains(part.nodes, v) }) {
			questions = append(questions, Question{w.Graph.Name(w.probe(part.nodes[len(part.nodes)/2], w.skipped))})
		}
	}
	return questions
}

// Tell adds a verdict.
func (s *WindowSearch) Tell(question Question, verdict Verdict) error {
	w := s.w
	seen, err := w.sight(Observation{Vertex: question.Vertex, Verdict: verdict}, false)
	if err != nil {
		return err
	}
	w.sightings, w.tests, w.state = append(w.sightings, seen), w.tests+1, nil
	w.skipped[seen.vertex] = w.skipped[seen.vertex] || verdict == Skip
	if w.tests == w.options.Carried {
		w.announced = w.tests + w.current().remaining
	}
	return nil
}

// Needs reports whether a test's verdict is still unknown.
func (s *WindowSearch) Needs(question Question) bool {
	vertex, ok := s.w.Graph.Index(question.Vertex)
	state := s.w.current()
	return ok && !s.w.skipped[vertex] && (state.labels[s.w.NodeOf(vertex)] == undecided ||
		slices.ContainsFunc(state.unverified, func(end sighting) bool { return end.vertex == vertex }))
}

// Progress counts a loop as one vertex.
func (s *WindowSearch) Progress() inquiry.Progress {
	state := s.w.current()
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: s.w.tests, Total: s.w.Len()}
	progress.Decided = len(s.w.Select(func(v node) bool { return state.labels[v] != undecided }))
	if state.conflict != nil {
		progress.Status = inquiry.Contradiction
	} else if state.remaining > 0 || s.w.obstacle() != "" {
		progress.Status, progress.Remaining = inquiry.Stopped, state.remaining
	}
	return progress
}

// Plan returns the search's cost as it stood before the first fact.
func (s *WindowSearch) Plan() Plan { return s.w.plan }
