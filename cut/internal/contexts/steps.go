package contexts

import (
	"iter"
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
)

// steps is the algorithm of section 4.3, with one step added.
//
//  1. Search each chain for a cut edge. Every question repeats the two ends of
//     the interval, so the edge that is found belongs wholly to one context.
//  2. Check that the edges belong to the same context.
//  3. As soon as an answer differs from an earlier one, its vertex is a distinction
//     point: the verdict on it names the context. Ask whose each edge found so far is,
//     which the paper leaves out, and then search both contexts at once.
type steps struct {
	chains [][]node
	arity  int
	// shared holds each chain's interval in step 1, and next the chain that is
	// being searched in step 1 or assigned in step 3.
	shared []interval
	next   int
	// checks holds the panels of step 2 that have not been answered.
	checks [][]node
	// distinction is the distinction point, or none before step 3. own holds the intervals
	// of the context in which it is good, then of that in which it is bad.
	distinction node
	own         [2][]interval
	unassigned  []int
	// found is the result: the number of good nodes on each chain.
	found []int
	// answered counts the questions that have been answered.
	answered int

	runs     []run
	runsWith [][]int32 // by node
}

func newSteps(chains [][]node, arity, nodes int) *steps {
	s := &steps{chains: chains, arity: arity, distinction: none, runsWith: make([][]int32, nodes)}
	for _, chain := range chains {
		s.shared = append(s.shared, interval{0, len(chain)})
	}
	s.own = [2][]interval{slices.Clone(s.shared), slices.Clone(s.shared)}
	if len(chains) == 0 {
		s.found = []int{}
	}
	return s
}

// context returns the index in steps.own of the context that a run is from.
func (s *steps) context(r run) int {
	if r.says(s.distinction, problem.Bad) {
		return 1
	}
	return 0
}

// wanted yields the panels that would help now, up to most. The search moves on
// when the first is answered.
func (s *steps) wanted(most int) iter.Seq[[]node] {
	return func(yield func([]node) bool) {
		if len(s.checks) == 0 {
			yield(s.question())
			return
		}
		for _, check := range s.checks[:min(most, len(s.checks))] {
			if s.answerTo(check) == nil && !yield(check) {
				return
			}
		}
	}
}

func (s *steps) question() []node {
	switch {
	case len(s.checks) > 0:
		return s.checks[0]
	case s.distinction == none:
		chain, at := s.chains[s.next], s.shared[s.next]
		return append(at.ends(chain), chain[at.middle()])
	case len(s.unassigned) > 0:
		i := s.unassigned[0]
		return append(s.shared[i].ends(s.chains[i]), s.distinction)
	}
	nodes := []node{s.distinction}
	for _, intervals := range s.own {
		i := firstOpen(intervals)
		nodes = append(nodes, s.chains[i][intervals[i].middle()])
	}
	return nodes
}

func firstOpen(intervals []interval) int {
	return slices.IndexFunc(intervals, func(i interval) bool { return !i.closed() })
}

// answerTo returns a run that holds all the nodes, or nil. An earlier run
// serves as well as a new one, which might come from the same context.
func (s *steps) answerTo(nodes []node) *run {
	rarest := slices.MinFunc(nodes, func(u, v node) int { return len(s.runsWith[u]) - len(s.runsWith[v]) })
	for _, i := range s.runsWith[rarest] {
		if !slices.ContainsFunc(nodes, func(v node) bool { return !slices.Contains(s.runs[i].nodes, v) }) {
			return &s.runs[i]
		}
	}
	return nil
}

// learn takes a run, and goes on for as long as the runs answer the questions.
func (s *steps) learn(r run) {
	for _, v := range r.nodes {
		s.runsWith[v] = append(s.runsWith[v], int32(len(s.runs)))
	}
	s.runs = append(s.runs, r)
	for s.found == nil {
		answer := s.answerTo(s.question())
		if answer == nil {
			return
		}
		s.answered++
		s.step(*answer)
	}
}

func (s *steps) step(r run) {
	switch {
	case len(s.checks) > 0:
		s.check(r)
	case s.distinction == none:
		s.searchShared(r)
	case len(s.unassigned) > 0:
		i, owner := s.unassigned[0], s.context(r)
		if s.shared[i].contradicted(s.chains[i], r) != none {
			owner = 1 - owner
		}
		s.own[owner][i], s.unassigned = s.shared[i], s.unassigned[1:]
	default:
		intervals := s.own[s.context(r)]
		i := firstOpen(intervals)
		intervals[i].narrow(r.says(s.chains[i][intervals[i].middle()], problem.Bad))
	}
	if s.distinction == none && s.next == len(s.chains) && len(s.checks) == 0 {
		s.finish(s.shared)
	}
	for _, intervals := range s.own {
		if s.found == nil && firstOpen(intervals) < 0 {
			s.finish(intervals)
		}
	}
}

func (s *steps) finish(intervals []interval) {
	for _, at := range intervals {
		s.found = append(s.found, at.low)
	}
}

func (s *steps) searchShared(r run) {
	chain, at := s.chains[s.next], &s.shared[s.next]
	if point := at.contradicted(chain, r); point != none {
		s.distinguish(point)
		s.own[1-s.context(r)][s.next] = *at
		return
	}
	if at.narrow(r.says(chain[at.middle()], problem.Bad)); at.closed() {
		if s.next++; s.next == len(s.chains) {
			s.checks = planChecks(s.cutEdges(), s.arity)
		}
	}
}

func (s *steps) check(r run) {
	s.checks = s.checks[1:]
	for i, at := range s.shared {
		if point := at.contradicted(s.chains[i], r); point != none {
			s.distinguish(point)
			return
		}
	}
}

// distinguish begins step 3.
func (s *steps) distinguish(point node) {
	s.distinction, s.checks = point, nil
	for i := range s.next {
		s.unassigned = append(s.unassigned, i)
	}
}

// cutEdges returns the ends of each chain's cut edge, after step 1.
func (s *steps) cutEdges() (ends [][]node) {
	for i, at := range s.shared {
		ends = append(ends, at.ends(s.chains[i]))
	}
	return ends
}
