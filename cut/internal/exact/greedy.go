package exact

import (
	"math/rand/v2"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/versionspace"
)

// greedy looks for faults anywhere, by the most information for the price.
type greedy struct {
	cuts  *versionspace.Sample
	price []float64
}

func (s *Search) newGreedy(r *deduce.OpenRegion) greedy {
	g := greedy{versionspace.ManyFaults(s.Knowledge, r, rand.New(rand.NewPCG(s.Seed, uint64(s.tests)))), s.Prices(s.Facts)}
	if s.Origins > 0 {
		return g
	}
	needed := neededTestPrice
	if s.Jobs > 1 {
		needed = neededTestPriceWithJobs
	}
	for v, global := range r.Nodes {
		g.price[global] *= needed + g.cuts.Waste(node(v))
	}
	return g
}

func (g greedy) take(v node) { g.cuts.Take(v) }

func (g greedy) next(allowed func(node) bool) node {
	return g.cuts.Best(allowed, func(v node) float64 { return (g.cuts.Gain(v) + leastGain) / g.price[g.cuts.Nodes[v]] })
}
