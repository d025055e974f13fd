package theory

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/poset"
)

// GraphFigures is Table 1 of the cuts paper for one graph, with its bounds in the
// form that holds for a single path too.
type GraphFigures struct {
	// Components counts each loop as one vertex.
	Components int          `json:"components"`
	Width      int          `json:"width"`
	Cuts       ShapeFigures `json:"cuts"`
	Windows    ShapeFigures `json:"windows"`
}

// ShapeFigures holds the figures for one kind of concept on a graph.
type ShapeFigures struct {
	VCD int `json:"vcd"`
	// Queries and Mistakes are what sonde's learners promise.
	Queries  int `json:"query_bound"`
	Mistakes int `json:"mistake_bound"`
	// The rest is nil unless the graph is small. AutoQueries is the most that
	// the default search really takes.
	Concepts        *int `json:"concepts"`
	OptimalQueries  *int `json:"opt_queries"`
	OptimalMistakes *int `json:"opt_mistakes"`
	AutoQueries     *int `json:"auto_queries,omitempty"`
}

// MeasureGraph returns a graph's figures.
func MeasureGraph(graph *dag.Graph) (GraphFigures, error) {
	search, err := cut.New(graph, cut.Options{})
	if err != nil {
		return GraphFigures{}, err
	}
	order, plan := poset.Condense(graph), search.Plan()
	g := GraphFigures{
		Components: plan.Components, Width: plan.Width,
		Cuts:    ShapeFigures{VCD: plan.Width, Queries: plan.ChainSum},
		Windows: ShapeFigures{Queries: plan.Components},
	}
	if g.Windows.VCD, err = twoAntichains(order.Order); err != nil {
		return GraphFigures{}, err
	}
	for shape, figures := range map[cut.Shape]*ShapeFigures{cut.Downstream: &g.Cuts, cut.Window: &g.Windows} {
		predictor, err := cut.NewPredictor(graph, shape)
		if err != nil {
			return GraphFigures{}, err
		}
		figures.Mistakes = predictor.MistakeBound()
		if concepts := conceptsOf(order.Order, shape); concepts != nil {
			figures.Concepts, figures.OptimalMistakes = new(len(concepts)), mistakeBound(concepts, figures.VCD)
			if figures.OptimalQueries = new(plan.Components); shape == cut.Downstream {
				figures.OptimalQueries, figures.AutoQueries = queryBound(concepts, plan.LowerBound), new(mostTests(search, order, concepts))
			}
		}
	}
	return g, nil
}

// twoAntichains returns the size of the largest union of two antichains, which
// is the width of the order's product with a chain of two (Saks, 1979).
func twoAntichains(order *poset.Order) (int, error) {
	var builder dag.Builder
	for v := range 2 * order.Len() {
		builder.Vertex(strconv.Itoa(v))
	}
	for v := range order.Len() {
		builder.Link(2*v, 2*v+1)
		for _, child := range order.Children(poset.Node(v)) {
			builder.Link(2*v, 2*int(child))
			builder.Link(2*v+1, 2*int(child)+1)
		}
	}
	doubled, err := builder.Graph()
	if err != nil {
		return 0, fmt.Errorf("the VC dimension of windows needs a graph twice the size: %w", err)
	}
	return len(poset.Condense(doubled).MinimumCover(slices.Repeat([]bool{true}, doubled.Len())).Chains), nil
}

// conceptsOf lists the bad sets of a shape, or returns nil if there are too many.
func conceptsOf(order *poset.Order, shape cut.Shape) []uint64 {
	if order.Len() > maxInstances {
		return nil
	}
	// Mended holds the good nodes that have a bad one upstream.
	type partial struct{ bad, mended uint64 }
	partials := []partial{{}}
	for v := range poset.Node(order.Len()) {
		var parents uint64
		for _, parent := range order.Parents(v) {
			parents |= 1 << parent
		}
		var longer []partial
		for _, p := range partials {
			if p.mended&parents == 0 {
				longer = append(longer, partial{p.bad | 1<<v, p.mended})
			}
			if (p.bad|p.mended)&parents == 0 {
				longer = append(longer, p)
			} else if shape == cut.Window {
				longer = append(longer, partial{p.bad, p.mended | 1<<v})
			}
		}
		if partials = longer; len(partials) > maxConcepts {
			return nil
		}
	}
	concepts := make([]uint64, len(partials))
	for i, p := range partials {
		concepts[i] = p.bad
	}
	return concepts
}

func mostTests(search *cut.Search, order *poset.Condensed, cuts []uint64) (most int) {
	for _, bad := range cuts {
		search.Reset()
		for next := search.Ask(1, nil); len(next) > 0; next = search.Ask(1, nil) {
			vertex, _ := order.Graph.Index(next[0].Vertex)
			_ = search.Tell(next[0], []cut.Verdict{cut.Good, cut.Bad}[bad>>order.NodeOf(vertex)&1]) // its own question
		}
		most = max(most, search.Progress().Answered)
	}
	return most
}
