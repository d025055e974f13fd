package posterior

import (
	"math"
	"slices"
)

// Costs is what a test takes where a vertex must first be built. The zero value has no builds.
type Costs struct {
	// Build and Run are the times of each, in any one unit.
	Build, Run float64
	// Built lists the vertices that can be run without one, each as often as it can be run at once.
	Built []int
}

// SetCosts has the tests that follow chosen by what they tell for their time. No belief depends on it.
func (s *Search[P]) SetCosts(costs Costs) { s.costs = costs }

// surcharge returns how many times dearer a test is taken to be if it needs a build.
func (c Costs) surcharge() float64 {
	if ratio := c.Build / c.Run; ratio > 0 {
		return 1 + math.Pow(min(ratio, dearestBuild), buildExponent)
	}
	return 1
}

// lingers reports whether a search that is sure enough of its origins goes on a little.
// Cheap repeats settle the doubts on one side of an origin, which would leave all of the allowed
// error to the other side. A search that ignores costs ends with some of it unspent.
func (s *Search[P]) lingers() bool {
	b, margin := s.Belief(), min(s.costs.surcharge(), thriftMargin)
	return margin > 1 && b.complete() && b.Uniform == nil && b.Confidence < min(1-(1-s.confidence)/margin, mostAsked)
}

// tariff prices the tests of one choice.
type tariff struct {
	// prices is by node, and leaves builds out.
	prices []float64
	built  []node
	// surcharge multiplies the price of a node that is not built.
	surcharge float64
}

func (s *Search[P]) tariff() *tariff {
	return &tariff{s.PricesAround(s.skips, s.ran), s.NodesOf(s.costs.Built), s.costs.surcharge()}
}

func (t *tariff) price(v node) float64 {
	if slices.Contains(t.built, v) {
		return t.prices[v]
	}
	return t.prices[v] * t.surcharge
}

// take notes that a test of v is chosen, which occupies a build of it.
func (t *tariff) take(v node) {
	if at := slices.Index(t.built, v); at >= 0 {
		t.built = slices.Delete(t.built, at, at+1)
	}
}
