package cut

import (
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/inquiry"
)

// Typical is the mean cost of a search over some planted faults.
type Typical struct {
	// Origins is how many faults were planted in each of Runs searches. One
	// may fall downstream of another.
	Origins int     `json:"origins"`
	Runs    int     `json:"runs"`
	Tests   float64 `json:"tests"`
	// Rounds counts the waits, with Options.Jobs tests in each.
	Rounds float64 `json:"rounds"`
	// Cost adds up the costs of Options.Weights.
	Cost float64 `json:"cost"`
}

// Simulate runs the search from its start against faults planted at random, in
// proportion to their priors, and returns the mean cost.
func (s *Search) Simulate(origins, runs int) Typical {
	return simulate(s.s.problem, origins, runs, func(*rand.Rand) trial {
		return trial{learner: &Search{s.s.restarted()}}
	})
}

// trial is one simulated search.
type trial struct {
	learner inquiry.Learner[Question, Verdict]
	// errs reports whether a test gives the wrong verdict; nil if none does.
	errs func(truth Verdict) bool
}

func simulate(p *problem, origins, runs int, start func(*rand.Rand) trial) Typical {
	typical := Typical{Origins: origins, Runs: runs}
	random := rand.New(rand.NewPCG(p.options.Seed, uint64(origins)))
	for range runs {
		isBad, run := p.plant(origins, random), start(random)
		for {
			round := run.learner.Ask(p.options.Jobs, nil)
			if len(round) == 0 {
				break
			}
			typical.Rounds++
			for i, v := range p.nodesOf(round) {
				verdict, wrong := p.turn(Good), p.turn(Bad)
				if isBad[v] {
					verdict, wrong = wrong, verdict
				}
				if run.errs != nil && run.errs(verdict) {
					verdict = wrong
				}
				_ = run.learner.Tell(round[i], verdict) // its own question cannot be malformed
				typical.Tests++
				typical.Cost += p.cost[v]
			}
		}
	}
	for _, total := range []*float64{&typical.Tests, &typical.Rounds, &typical.Cost} {
		*total /= float64(max(1, runs))
	}
	return typical
}

// plant marks the nodes that are bad if some faults start at random where the
// options allow it. The first explains a bad end, if there is one.
func (p *problem) plant(origins int, random *rand.Rand) []bool {
	var given [2][]node // good, bad
	for _, seen := range slices.Concat(p.ends, p.known) {
		if seen.verdict == Good {
			given[0] = append(given[0], p.NodeOf(seen.vertex))
		} else {
			given[1] = append(given[1], p.NodeOf(seen.vertex))
		}
	}
	cleared, aboveBad := p.Upstream(given[0]...), p.Upstream(given[1]...)
	faults := given[1]
	for i := range origins {
		var places urn
		for v := range node(p.Len()) {
			if !cleared[v] && (i > 0 || len(given[1]) == 0 || aboveBad[v]) {
				places.add(v, p.prior[v])
			}
		}
		if len(places.items) > 0 {
			faults = append(faults, places.draw(random))
		}
	}
	return p.Downstream(faults...)
}

// AssumedMissRate is what FlakySearch.Simulate takes for a miss rate that is not given.
const AssumedMissRate = 0.3

// Simulate is like [Search.Simulate], with a test that errs at the given rates.
// One that is not given is taken as AssumedMissRate, or as no false failures.
func (f *FlakySearch) Simulate(origins, runs int) Typical {
	missRate, falseRate := AssumedMissRate, 0.0
	if given := f.f.noise.FalseRate; given != nil {
		missRate, falseRate = missRate*(1-*given), *given
	}
	if given := f.f.noise.MissRate; given != nil {
		missRate = *given
	}
	return simulate(f.f.problem, origins, runs, func(random *rand.Rand) trial {
		return trial{&FlakySearch{f.f.restarted()}, func(truth Verdict) bool {
			if truth == Bad {
				return random.Float64() < missRate
			}
			return random.Float64() < falseRate
		}}
	})
}
