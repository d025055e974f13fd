package exact

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/versionspace"
	"github.com/sonde/sonde/internal/poset"
)

// bisection finds the origin of one explanation by halving its suspects.
type bisection struct {
	open     poset.Region
	above    poset.Region // the first failure and its ancestors
	suspects []node
	// prior is nil once it has been set aside.
	prior, price []float64
	taken        []node
	// samples holds the cuts of each stage, made when first needed.
	samples [3]*versionspace.Sample
}

func (s *Search) newBisection(r *deduce.OpenRegion, e deduce.Explanation, prior []float64) *bisection {
	return &bisection{
		open: r.Region, above: r.Within(r.Marked(r.Upstream(e.Failures[0]))), suspects: r.Global(e.Suspects),
		prior: prior, price: s.Prices(s.Facts),
	}
}

func (b *bisection) take(v node) {
	b.taken = append(b.taken, v)
	for _, sample := range b.samples {
		if sample != nil {
			sample.Take(v)
		}
	}
}

func (b *bisection) split(stage int, r poset.Region, suspects []node, allowed func(node) bool) node {
	if b.samples[stage] == nil {
		local := make([]node, len(suspects))
		for i, suspect := range suspects {
			local[i] = r.Local(suspect)
		}
		b.samples[stage] = versionspace.SingleFault(r, local, b.prior)
		for _, v := range b.taken {
			b.samples[stage].Take(v)
		}
	}
	return b.samples[stage].CheapestSplit(allowed, b.price)
}

func (b *bisection) next(allowed func(node) bool) node {
	v := b.nextByPrior(allowed)
	if v == none && len(b.taken) == 0 && b.prior != nil {
		// A suspect with a tiny prior may be in no sampled cut, and must be told apart all the same.
		b.prior, b.samples = nil, [len(b.samples)]*versionspace.Sample{}
		return b.nextByPrior(allowed)
	}
	return v
}

func (b *bisection) nextByPrior(allowed func(node) bool) node {
	if v := b.split(0, b.above, b.suspects, allowed); v != none {
		return v
	}
	// The last suspect standing is not an origin until it has failed a test.
	for _, v := range slices.Backward(b.suspects) {
		if allowed(v) {
			return v
		}
	}
	if len(b.taken) > 0 {
		return none
	}
	if v := b.split(1, b.above, b.above.Nodes, allowed); v != none {
		return v
	}
	// An untestable suspect can still be cleared, by a pass downstream of it.
	return b.split(2, b.open, b.suspects, allowed)
}
