package problem

import "slices"

// Prices returns what it costs to get a verdict on each node: the cost of a test,
// divided by the chance that the test can be run. That falls near a skipped test,
// because what cannot be tested comes in runs, such as the commits before a build
// is mended.
func (p *Problem) Prices(facts []Fact) []float64 {
	prices, skipped := slices.Clone(p.Cost), p.NodesWith(Undecided, facts)
	if len(skipped) == 0 {
		return prices
	}
	// Each further skip is evidence that the runs are long.
	run := 2 * float64(len(skipped)*len(skipped))
	toSkipped, toRan := p.Distances(skipped), p.Distances(append(p.NodesWith(Good, facts), p.NodesWith(Bad, facts)...))
	for v := range prices {
		away, safe := float64(max(1, toSkipped[v])), float64(toRan[v])
		risk := run / (run + away) * safe / (safe + away)
		prices[v] /= 1 - risk
	}
	return prices
}
