package cut

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/poset"
)

// node is a vertex, or a whole loop, of the contracted graph.
type node = poset.Node

const none = poset.None

// problem is a graph with its options checked and their names looked up.
type problem struct {
	*poset.Condensed
	options    Options
	ends       []sighting // Options.Presumed, Good and Bad
	known      []sighting
	untestable []bool    // by vertex
	prior      []float64 // by node
	cost       []float64 // by node
	vertexCost []float64 // by vertex; nil without weights
}

// sighting is an Observation by vertex number. With Options.Fix its verdict is
// turned round, so that the rest of the package need not know of that option.
type sighting struct {
	vertex  int
	verdict Verdict
	given   bool
}

func newProblem(graph *dag.Graph, options Options) (*problem, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	if graph == nil || graph.Len() == 0 {
		return nil, errors.New("the graph has no vertices")
	}
	p := &problem{Condensed: poset.Condense(graph), options: options, untestable: make([]bool, graph.Len())}
	for _, end := range slices.Concat(options.Presumed, observed(options.Good, Good), observed(options.Bad, Bad)) {
		seen, err := p.sight(end, true)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(p.ends, seen) {
			p.ends = append(p.ends, seen)
		}
	}
	for _, earlier := range slices.Concat(options.Known, observed(options.Untestable, Skip)) {
		seen, err := p.sight(earlier, true)
		if err != nil {
			return nil, err
		}
		if seen.verdict == Skip {
			p.untestable[seen.vertex] = true
		} else {
			p.known = append(p.known, seen)
		}
	}
	return p, p.weigh()
}

func observed(names []string, verdict Verdict) []Observation {
	observations := make([]Observation, len(names))
	for i, name := range names {
		observations[i] = Observation{Vertex: name, Verdict: verdict}
	}
	return observations
}

func (p *problem) sight(o Observation, given bool) (sighting, error) {
	vertex, err := p.Graph.Find(o.Vertex)
	if err != nil {
		return sighting{}, err
	}
	return sighting{vertex, p.turn(o.Verdict), given}, o.Verdict.check()
}

func (p *problem) observation(s sighting) Observation {
	return Observation{p.Graph.Name(s.vertex), p.turn(s.verdict), s.given}
}

// presumes reports whether a vertex is among Options.Presumed.
func (p *problem) presumes(vertex int) bool {
	return slices.ContainsFunc(p.options.Presumed, func(end Observation) bool { return end.Vertex == p.Graph.Name(vertex) })
}

// turn translates between the user's verdicts and the package's, either way.
func (p *problem) turn(verdict Verdict) Verdict {
	switch {
	case p.options.Fix && verdict == Good:
		return Bad
	case p.options.Fix && verdict == Bad:
		return Good
	}
	return verdict
}

// weigh sets prior and cost. A loop is as suspect as its most suspect member,
// and as dear as its cheapest.
func (p *problem) weigh() error {
	p.prior = slices.Repeat([]float64{1}, p.Len())
	p.cost = slices.Clone(p.prior)
	if len(p.options.Weights) == 0 {
		return nil
	}
	prior := slices.Repeat([]float64{1}, p.Graph.Len())
	p.vertexCost = slices.Clone(prior)
	for _, weight := range p.options.Weights {
		vertex, err := p.Graph.Find(weight.Vertex)
		if err != nil {
			return err
		}
		for _, field := range []struct {
			value float64
			into  []float64
		}{{weight.Prior, prior}, {weight.Cost, p.vertexCost}} {
			if !(field.value >= 0 && field.value <= 1e100) {
				return fmt.Errorf("vertex %q: %v is not a weight; use a positive number", weight.Vertex, field.value)
			}
			if field.value > 0 {
				field.into[vertex] = field.value
			}
		}
	}
	for v := range node(p.Len()) {
		p.prior[v], p.cost[v] = 0, math.MaxFloat64
		for _, vertex := range p.Members(v) {
			p.prior[v], p.cost[v] = max(p.prior[v], prior[vertex]), min(p.cost[v], p.vertexCost[vertex])
		}
	}
	return nil
}

// probe returns the cheapest vertex of a node that is not skipped, or -1.
func (p *problem) probe(v node, skipped []bool) int {
	best := -1
	for _, vertex := range p.Members(v) {
		switch {
		case skipped[vertex]:
		case p.vertexCost == nil:
			return int(vertex)
		case best < 0 || p.vertexCost[vertex] < p.vertexCost[best]:
			best = int(vertex)
		}
	}
	return best
}

// endNodes returns the nodes of the good ends, or of the bad ones.
func (p *problem) endNodes(verdict Verdict) []node {
	var nodes []node
	for _, end := range p.ends {
		if end.verdict == verdict {
			nodes = append(nodes, p.NodeOf(end.vertex))
		}
	}
	return nodes
}

// nodesOf returns the nodes that some questions ask about.
func (p *problem) nodesOf(questions []Question) []node {
	var nodes []node
	for _, question := range questions {
		if vertex, ok := p.Graph.Index(question.Vertex); ok {
			nodes = append(nodes, p.NodeOf(vertex))
		}
	}
	return nodes
}

// unverifiedAmong returns the ends that have yet to be tested.
func (p *problem) unverifiedAmong(sightings []sighting, skipped []bool) []sighting {
	return slices.DeleteFunc(slices.Clone(p.ends), func(end sighting) bool {
		trusted := !p.options.Verify && !p.presumes(end.vertex)
		return trusted || skipped[end.vertex] || slices.ContainsFunc(sightings, func(seen sighting) bool {
			return !seen.given && seen.vertex == end.vertex
		})
	})
}

// endQuestions asks about up to n ends that are not open.
func (p *problem) endQuestions(ends []sighting, n int, open []Question) (questions []Question) {
	for _, end := range ends {
		if question := (Question{p.Graph.Name(end.vertex)}); len(questions) < n && !slices.Contains(open, question) {
			questions = append(questions, question)
		}
	}
	return questions
}
