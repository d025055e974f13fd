package cut

import (
	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/exact"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
)

// Search finds origins with a reliable test. It is an [inquiry.Learner].
type Search struct{ s *exact.Search }

var strategies = map[Strategy]exact.Strategy{"": exact.Auto, Auto: exact.Auto, Chains: exact.Chains, Edges: exact.Edges}

// New starts a search. If the options contradict each other, the error is a
// *[Conflict].
func New(graph *dag.Graph, options Options) (*Search, error) {
	p, err := newProblem(graph, options)
	if err != nil {
		return nil, err
	}
	stated := deduce.New(p)
	if stated.Conflict != nil {
		return nil, conflictOf(p, stated.Conflict)
	}
	return &Search{exact.New(stated, strategies[options.Strategy])}, nil
}

// Ask proposes up to n tests that are informative together with the open ones.
func (s *Search) Ask(n int, open []Question) []Question { return ask(s.s.Problem, s.s.Ask, n, open) }

// Tell adds a verdict.
func (s *Search) Tell(question Question, verdict Verdict) error {
	return tell(s.s.Problem, s.s.Tell, question, verdict)
}

// Needs reports whether a test's verdict is still unknown and wanted.
func (s *Search) Needs(question Question) bool { return needs(s.s.Problem, s.s.Needs, question) }

// Progress counts a loop as one vertex.
func (s *Search) Progress() inquiry.Progress { return s.s.Progress() }

// Reset forgets every verdict that was told.
func (s *Search) Reset() { *s.s = *s.s.Restarted() }

// Result returns what is known now.
func (s *Search) Result() Result { return resultOf(s.s.Problem, s.s.Report()) }

// Origins returns the origins found so far. It is cheaper than Result.
func (s *Search) Origins() []Origin { return originsOf(s.s.Problem, s.s.Found()) }

// Plan returns the search's cost as it stood before the first fact.
func (s *Search) Plan() Plan { return Plan(s.s.Plan()) }

// Cover returns a minimum path cover of the undecided vertices, as disjoint chains,
// and an antichain of the same size that proves it minimal. A loop appears as
// its first member.
func (s *Search) Cover() (chains [][]string, antichain []string) {
	names := func(nodes []poset.Node) []string {
		first := make([]string, len(nodes))
		for i, v := range nodes {
			first[i] = s.s.Names(v)[0]
		}
		return first
	}
	cover := s.s.Cover()
	chains = make([][]string, len(cover.Chains))
	for i, chain := range cover.Chains {
		chains[i] = names(chain)
	}
	return chains, names(cover.Antichain)
}
