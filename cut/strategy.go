package cut

import (
	"math/rand/v2"
	"slices"
)

// chooser proposes the tests of one round, in the whole order's numbers.
type chooser interface {
	// next returns the best allowed test beside those taken, or none.
	next(allowed func(node) bool) node
	// take notes that a node is being tested.
	take(v node)
}

func (s *search) chooser(a *aim, g *guard) chooser {
	switch {
	case s.options.Strategy == Edges:
		return shortestPath{s.knowledge, a}
	case s.options.Strategy == Chains:
		return midpoints{g}
	case a.trail != nil:
		return s.newPursuit(a.field, *a.trail)
	}
	worlds := s.manyFaults(a.field, rand.New(rand.NewPCG(s.options.Seed, uint64(s.tests))))
	sweep := &sweep{worlds: worlds, price: s.prices()}
	if s.options.Origins > 0 {
		return sweep
	}
	// A needed test is not quite free: with several jobs it takes a place in a
	// round, and a search stopped early should have learnt something.
	floor := 0.1
	if s.options.Jobs > 1 {
		floor = 1
	}
	for v, global := range a.nodes {
		sweep.price[global] *= floor + worlds.waste(node(v))
	}
	return sweep
}

// midpoints is the algorithm of section 3.2: a binary search on each chain.
type midpoints struct{ guard *guard }

func (m midpoints) next(func(node) bool) node { return m.guard.midpoint() }

func (midpoints) take(node) {}

// sweep looks for faults anywhere, by the most information for the price.
type sweep struct {
	*worlds
	price []float64
}

func (s *sweep) next(allowed func(node) bool) node {
	// A node that fails in none of the worlds still has to be cleared.
	const unseen = 0.01
	return s.best(allowed, func(v node) float64 { return (s.gain(v) + unseen) / s.price[s.nodes[v]] })
}

// pursuit follows one trail to its origin by halving the suspects.
type pursuit struct {
	*knowledge
	field *field
	trail trail
	price []float64
	above region // the trail's first lead and its ancestors
	taken []node
	// samples holds the worlds of each stage, made when first needed.
	samples [3]*worlds
}

func (k *knowledge) newPursuit(f *field, t trail) *pursuit {
	above := f.within(f.Marked(f.Upstream(t.leads[0])))
	return &pursuit{knowledge: k, field: f, trail: t, price: k.prices(), above: above}
}

func (p *pursuit) take(v node) {
	p.taken = append(p.taken, v)
	for _, sample := range p.samples {
		if sample != nil {
			sample.take(v)
		}
	}
}

func (p *pursuit) split(stage int, r region, suspects []node, allowed func(node) bool) node {
	if p.samples[stage] == nil {
		local := make([]node, len(suspects))
		for i, suspect := range suspects {
			local[i] = r.local(suspect)
		}
		p.samples[stage] = singleFault(r, local, p.prior)
		for _, v := range p.taken {
			p.samples[stage].take(v)
		}
	}
	return p.samples[stage].cheapestSplit(allowed, p.price)
}

func (p *pursuit) next(allowed func(node) bool) node {
	suspects := p.field.global(p.trail.suspects)
	if v := p.split(0, p.above, suspects, allowed); v != none {
		return v
	}
	// The last suspect standing is not an origin until it has failed a test.
	for _, v := range slices.Backward(suspects) {
		if allowed(v) {
			return v
		}
	}
	if len(p.taken) > 0 {
		return none
	}
	if v := p.split(1, p.above, p.above.nodes, allowed); v != none {
		return v
	}
	// An untestable suspect can still be cleared, by a pass downstream of it.
	return p.split(2, p.field.region, suspects, allowed)
}

// shortestPath is the algorithm of section 5: a binary search on a shortest
// path from good to bad. What is left of that path after a test is again such
// a path, so there is no need to remember it.
type shortestPath struct {
	*knowledge
	aim *aim
}

func (shortestPath) take(node) {}

func (s shortestPath) next(allowed func(node) bool) node {
	length, via := make([]int32, s.Len()), make([]node, s.Len())
	end := none
	for _, v := range s.aim.global(s.aim.Marked(s.aim.relevant)) {
		length[v], via[v] = 1, none
		if !s.hasParent(v, good) {
			for _, parent := range s.Parents(v) {
				if length[parent] > 0 && (via[v] == none || length[parent] < length[via[v]]) {
					length[v], via[v] = length[parent]+1, parent
				}
			}
		}
		children := s.Children(v)
		last := len(children) == 0 || slices.ContainsFunc(children, func(child node) bool { return !s.testable(child) })
		if last && (end == none || length[v] < length[end]) {
			end = v
		}
	}
	if end == none {
		return none
	}
	middle := end
	for range length[end] / 2 {
		middle = via[middle]
	}
	if !allowed(middle) {
		return none
	}
	return middle
}
