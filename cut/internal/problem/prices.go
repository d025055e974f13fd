package problem

import "slices"

// Prices is PricesAround the nodes of some facts.
func (p *Problem) Prices(facts []Fact) []float64 {
	return p.PricesAround(p.NodesWith(Undecided, facts), append(p.NodesWith(Good, facts), p.NodesWith(Bad, facts)...))
}

// PricesAround returns what it costs to get a verdict on each node: the cost of a test,
// divided by the chance that the test can be run. That falls near a skipped test,
// because what cannot be tested comes in runs, such as the commits before a build
// is mended.
func (p *Problem) PricesAround(skipped, ran []node) []float64 {
	prices := slices.Clone(p.Cost)
	if len(skipped) == 0 {
		return prices
	}
	run := untestableRun(len(skipped))
	toSkipped, toRan := p.Distances(skipped), p.Distances(ran)
	for v := range prices {
		away, safe := float64(max(1, toSkipped[v])), float64(toRan[v])
		risk := run / (run + away) * safe / (safe + away)
		prices[v] /= 1 - risk
	}
	return prices
}
