package cut

import (
	"math/rand/v2"

	"github.com/sonde/sonde/cut/internal/problem"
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
	return simulate(s.s.Problem, origins, runs, func(*rand.Rand) trial {
		return trial{learner: &Search{s.s.Restarted()}}
	})
}

// trial is one simulated search.
type trial struct {
	learner inquiry.Learner[Question, Verdict]
	// errs reports whether a test gives the wrong verdict; nil if none does.
	errs func(truth Verdict) bool
}

func simulate(p *problem.Problem, origins, runs int, start func(*rand.Rand) trial) Typical {
	typical := Typical{Origins: origins, Runs: runs}
	random := rand.New(rand.NewPCG(p.Seed, uint64(origins)))
	for range runs {
		isBad, run := p.Plant(origins, random), start(random)
		for {
			round := run.learner.Ask(p.Jobs, nil)
			if len(round) == 0 {
				break
			}
			typical.Rounds++
			for _, question := range round {
				vertex, _ := p.Graph.Index(question.Vertex)
				v := p.NodeOf(vertex)
				verdict, wrong := Good, Bad
				if isBad[v] != p.Fix {
					verdict, wrong = wrong, verdict
				}
				if run.errs != nil && run.errs(verdict) {
					verdict = wrong
				}
				_ = run.learner.Tell(question, verdict) // its own question cannot be malformed
				typical.Tests++
				typical.Cost += p.Cost[v]
			}
		}
	}
	return typical.averaged()
}

// averaged turns totals into means.
func (t Typical) averaged() Typical {
	for _, total := range []*float64{&t.Tests, &t.Rounds, &t.Cost} {
		*total /= float64(max(1, t.Runs))
	}
	return t
}

// AssumedMissRate is what FlakySearch.Simulate takes for a miss rate that is not given.
const AssumedMissRate = 0.3

// Simulate is like [Search.Simulate], with a test that errs at the given rates.
// One that is not given is taken as AssumedMissRate, or as no false failures.
func (f *FlakySearch) Simulate(origins, runs int) Typical {
	missRate, falseRate := AssumedMissRate, 0.0
	if given := f.s.Noise().FalseRate; given != nil {
		missRate, falseRate = missRate*(1-*given), *given
	}
	if given := f.s.Noise().MissRate; given != nil {
		missRate = *given
	}
	return simulate(f.s.Problem, origins, runs, func(random *rand.Rand) trial {
		return trial{&FlakySearch{f.s.Restarted()}, func(truth Verdict) bool {
			if truth == Bad {
				return random.Float64() < missRate
			}
			return random.Float64() < falseRate
		}}
	})
}
