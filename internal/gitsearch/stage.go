package gitsearch

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/suspects"
)

// stage is the search of one graph.
type stage struct {
	Learner
	graph   *dag.Graph
	options cut.Options
	// priors is nil if the commits are not to be weighed.
	priors *schema.Priors
	// outside holds the vertices that only bound the search, and are no suspects.
	outside []string

	// These are nil until this run has weighed the commits.
	hashes  []string
	commits *suspects.Range
	match   *suspects.Match
}

// newStage returns the search of a graph, which has been told what is known of that.
func (s *Search) newStage(graph *dag.Graph, options cut.Options, priors *schema.Priors) (st *stage, err error) {
	st = &stage{graph: graph, outside: slices.Clone(options.Good)}
	older := cut.Good
	if options.Fix {
		st.outside, older = slices.Clone(options.Bad), cut.Bad
	}
	for _, end := range options.Presumed {
		if end.Verdict == older {
			st.outside = append(st.outside, end.Vertex)
		}
	}
	// The user may name commits of another stage.
	options.Untestable = slices.DeleteFunc(slices.Clone(options.Untestable), func(hash string) bool { return !st.has(hash) })
	if s.setup.Weigh && priors != nil {
		st.priors = priors
		options.Priors = st.guesses()
	}
	st.options = options
	if st.Learner, err = s.setup.NewLearner(graph, options); err != nil {
		return nil, err
	}
	for _, seen := range s.told {
		if st.has(seen.Vertex) && err == nil {
			err = st.Tell(cut.Question{Vertex: seen.Vertex}, seen.Verdict)
		}
	}
	return st, err
}

func (st *stage) has(hash string) bool {
	_, ok := st.graph.Index(hash)
	return ok
}

func (st *stage) isWeighed() bool { return st.priors != nil && len(st.priors.Levels) == st.graph.Len() }

// levelsToDouble is how finely a journal keeps priors: to within 5%.
const levelsToDouble = 8

// guesses returns the priors as a learner takes them. They are equal until the commits are weighed.
func (st *stage) guesses() []float64 {
	guesses := slices.Repeat([]float64{1}, st.graph.Len())
	if st.isWeighed() {
		for v, level := range st.priors.Levels {
			guesses[v] = math.Exp2(float64(level) / levelsToDouble)
		}
	}
	return guesses
}

// levelOf returns the level of a chance, as a share of the highest.
func levelOf(share float64) byte {
	return byte(max(1, math.MaxUint8+math.Round(levelsToDouble*math.Log2(share))))
}
