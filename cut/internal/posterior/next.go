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
	dividing := func() node {
		gains := sample.gains()
		return whole.Best(func(v node) bool { return e.testable[v] && gains[v] > leastGain },
			func(v node) float64 { return gains[v] / prices.price(v) })
	}
	tests, checks, other := slices.Clone(open), append(slices.Clone(b.checks), b.check), none
	if len(b.checks) == 0 && b.worth != nil {
		other = b.bestAlternative(dividing(), prices)
		checks = append(checks, other)
	}
	for taken := 0; len(tests) < len(open)+n; {
		v := none
		if at := slices.IndexFunc(checks, func(v node) bool { return v != none && !slices.Contains(tests, v) }); at >= 0 {
			v = checks[at]
		} else {
			for ; taken < len(tests); taken++ {
				sample.take(tests[taken])
			}
			if v = dividing(); other != none && (v == none || b.worth(v) < leastWorth*b.worth(other)) {
				v = e.LeastTested(b.alternativesLike(other, tests))
			}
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

// bestAlternative returns the alternative that is worth most for its price, or none if the node that divides the suspects is worth more.
func (b *Belief[P]) bestAlternative(dividing node, prices *tariff) node {
	best, highest := none, 0.0
	if dividing != none {
		highest = b.worth(dividing) / prices.price(dividing)
	}
	for _, v := range b.alternatives {
		if value := b.worth(v) / prices.price(v); v != dividing && value > highest {
			best, highest = v, value
		}
	}
	return best
}

// alternativesLike returns the alternatives that are worth nearly as much as the best, and are least often among some tests.
func (b *Belief[P]) alternativesLike(best node, tests []node) (like []node) {
	fewest := len(tests)
	for _, v := range b.alternatives {
		times := len(tests) - len(slices.DeleteFunc(slices.Clone(tests), func(u node) bool { return u == v }))
		if times > fewest || b.worth(v) < leastWorth*b.worth(best) {
			continue
		}
		if times < fewest {
			like, fewest = nil, times
		}
		like = append(like, v)
	}
	return like
}
