package posterior

import (
	"math/rand/v2"
	"slices"
)

// next returns up to n tests, beside the open ones, that tell most for their price of
// the origin least sure so far. A node may appear several times.
func (b *Belief[P]) next(n int, open []node, outcomes Outcomes[P], prices *tariff, random *rand.Rand) []node {
	e := b.scorer.Evidence
	sample, whole := newParticles(e, b.focus, outcomes, random), e.Restrict(e.Select(func(node) bool { return true }))
	tests := slices.Clone(open)
	for taken := 0; len(tests) < len(open)+n; {
		v := b.check
		if v == none || slices.Contains(tests, v) {
			for ; taken < len(tests); taken++ {
				sample.take(tests[taken])
			}
			gains := sample.gains()
			v = whole.Best(func(v node) bool { return e.testable[v] && gains[v] > leastGain },
				func(v node) float64 { return gains[v] / prices.price(v) })
		}
		if v == none && len(tests) > 0 {
			break
		}
		if v == none { // no test tells of the place, but any tells of the parameters
			v = e.LeastTested(slices.Concat(e.Last, e.First))
		}
		prices.take(v)
		tests = append(tests, v)
	}
	return tests[len(open):]
}
