package cut

import (
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
)

// Search finds origins with a reliable test. It is an [inquiry.Learner].
type Search struct{ s *search }

// search is kept apart from Search so that what it embeds is not exported.
type search struct {
	*knowledge
	// cover is of what can be tested at the start.
	cover   poset.Cover
	opening pledge
	pledge

	tests, skips int
	current      *aim // nil after each new fact
}

// pledge is the worst case that a search is held to.
type pledge struct {
	// promise is the bound on tests in force. A skip, or a fact that leaves
	// the script, replaces it; announced stays as it was given.
	promise, announced int
	script             *script
	// The chains hold every node that may still be tested.
	chainOf    []int32
	chainCount int
}

// New starts a search. If the options contradict each other, the error is a
// *[Conflict].
func New(graph *dag.Graph, options Options) (*Search, error) {
	p, err := newProblem(graph, options)
	if err != nil {
		return nil, err
	}
	k := newKnowledge(p)
	if k.conflict != nil {
		return nil, k.conflict
	}
	return &Search{newSearch(k)}, nil
}

func newSearch(k *knowledge) *search {
	s := &search{knowledge: k}
	s.cover = s.partition()
	s.renew()
	s.announced = s.promise
	s.opening = s.pledge
	return s
}

// partition puts the testable nodes on chains, and returns a minimum cover of them.
func (s *search) partition() poset.Cover {
	cover, chains := s.chains()
	s.chainOf, s.chainCount = make([]int32, s.Len()), len(chains)
	for i, chain := range chains {
		for _, v := range chain {
			s.chainOf[v] = int32(i)
		}
	}
	return cover
}

// chains returns a minimum cover of the testable nodes, and a partition of
// them that is cheap to search.
func (k *knowledge) chains() (poset.Cover, [][]node) {
	f := k.field()
	cover := f.MinimumCover(f.testable)
	global := func(chains [][]node) [][]node {
		renumbered := make([][]node, len(chains))
		for i, chain := range chains {
			renumbered[i] = f.global(chain)
		}
		return renumbered
	}
	return poset.Cover{Chains: global(cover.Chains), Antichain: f.global(cover.Antichain)},
		global(f.CheapChains(f.testable, cover))
}

// Ask proposes up to n tests that are informative together with the open ones.
func (s *Search) Ask(n int, open []Question) []Question { return s.s.ask(n, open) }

// Tell adds a verdict.
func (s *Search) Tell(question Question, verdict Verdict) error {
	seen, err := s.s.sight(Observation{Vertex: question.Vertex, Verdict: verdict}, false)
	if err == nil {
		s.s.tell(seen)
	}
	return err
}

// Needs reports whether a test's verdict is still unknown and wanted.
func (s *Search) Needs(question Question) bool {
	vertex, ok := s.s.Graph.Index(question.Vertex)
	if !ok || s.s.skipped[vertex] {
		return false
	}
	a := s.s.aim()
	v := a.local(s.s.NodeOf(vertex))
	return v != none && a.relevant[v] ||
		slices.ContainsFunc(a.unverified, func(end sighting) bool { return end.vertex == vertex })
}

// Progress counts a loop as one vertex.
func (s *Search) Progress() inquiry.Progress { return s.s.progress() }

// Reset forgets every verdict that was told.
func (s *Search) Reset() { *s.s = *s.s.restarted() }

func (s *search) restarted() *search {
	return &search{
		knowledge: newKnowledge(s.problem), cover: s.cover, opening: s.opening, pledge: s.opening,
	}
}

func (s *search) progress() inquiry.Progress {
	a := s.aim()
	progress := inquiry.Progress{Status: inquiry.Stopped, Answered: s.tests, Decided: s.decided, Total: s.Len()}
	switch {
	case s.conflict != nil:
		progress.Status = inquiry.Contradiction
	case s.obstacle() != "":
	case a.done():
		progress.Status = inquiry.Complete
	case s.script != nil:
		progress.Remaining = len(a.unverified) + s.script.depth
	default:
		progress.Remaining = len(a.unverified) + min(a.relevantCount, max(a.reserve, s.promise-s.tests-len(a.unverified)))
	}
	return progress
}

// obstacle is empty unless the search has ended short of its goal.
func (s *search) obstacle() string {
	if s.conflict != nil || !s.aim().done() {
		return ""
	}
	return s.problem.obstacle(s.sightings, s.labels, s.origins)
}

func (s *search) tell(seen sighting) {
	at := s.NodeOf(seen.vertex)
	news := s.labels[at] == undecided
	if s.add(seen); seen.verdict == Skip && s.presumes(seen.vertex) {
		s.rebuild(s.sightings)
		s.partition() // what the end had decided is on no chain
		news = true
	}
	s.tests++
	s.current = nil
	switch {
	case !news:
	case seen.verdict == Skip:
		s.skips++
		s.renew()
	case s.script == nil:
	case s.script.test != at:
		s.renew()
	case seen.verdict == Good:
		s.script = s.script.passed
	default:
		s.script = s.script.failed
	}
	if s.tests == s.options.Carried {
		s.renew()
		s.announced = s.promise
	}
}

func (s *search) ask(n int, open []Question) []Question {
	a := s.aim()
	if s.conflict != nil || a.done() {
		return nil
	}
	questions := s.endQuestions(a.unverified, n, open)
	if len(questions) < n && a.relevantCount > 0 {
		for _, v := range s.choose(a, n-len(questions), s.nodesOf(open)) {
			questions = append(questions, Question{s.Graph.Name(s.probe(v, s.skipped))})
		}
	}
	return questions
}

// choose returns up to n nodes to test beside the open ones.
func (s *search) choose(a *aim, n int, open []node) []node {
	if s.script != nil {
		if slices.Contains(open, s.script.test) {
			return nil
		}
		return []node{s.script.test}
	}
	guard := s.newGuard(a)
	chooser := s.chooser(a, guard)
	take := func(v node) {
		guard.take(v)
		chooser.take(v)
	}
	idle := true
	for _, v := range open {
		idle = idle && guard.place[v] == 0
		take(v)
	}
	var chosen []node
	for len(chosen) < n {
		v := chooser.next(guard.allows)
		if v == none && (idle || s.options.Strategy != Auto) {
			v = guard.midpoint()
		}
		if v == none {
			break
		}
		take(v)
		chosen, idle = append(chosen, v), false
	}
	return chosen
}
