package problem

import "github.com/sonde/sonde/inquiry"

// Report is what a search has found so far. Its fields are those of cut.Result.
type Report struct {
	Status inquiry.Status
	// Labels is by node. Like Origins, it means nothing in a contradiction.
	Labels         []Label
	Origins        []Origin
	MorePossible   bool
	Tests, Skipped int
	WorstCase      *int
	Conflict       *Conflict
	Obstacle       string
}

// Origin is a cut.Origin by node.
type Origin struct {
	Nodes      []node
	Suspects   bool
	Confidence float64
	Otherwise  []node
	Evidence   []Fact
}

// Plan converts to a cut.Plan, where its fields are described.
type Plan struct {
	Vertices, Edges, Components int
	ToTest, Width               int
	LowerBound                  int
	WorstCase                   *int
	ChainSum, Allowance, Checks int
}

// NewPlan returns a plan that holds only the graph's size.
func (p *Problem) NewPlan() Plan {
	return Plan{Vertices: p.Graph.Len(), Edges: p.Graph.EdgeCount(), Components: p.Len()}
}
