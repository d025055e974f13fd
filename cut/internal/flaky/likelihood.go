package flaky

import (
	"math"
	"math/rand/v2"

	"github.com/sonde/sonde/cut/internal/posterior"
)

// rates are how often a bad node fails, and a good one.
type rates struct {
	bad, good float64
	// doubted says that the rates which the user gave are more likely wrong than right.
	doubted bool
}

type fit = posterior.Fit[rates]

// likelihood is the [posterior.Likelihood] of some verdicts, under a prior on the rates.
type likelihood struct {
	seen  *verdicts
	prior *ratePrior
}

func (l likelihood) Fit(bad []node) fit {
	inBad := l.seen.sum(bad)
	return l.prior.fit(inBad, l.seen.total.minus(inBad))
}

func (l likelihood) FitUniform() fit { return l.prior.fitUniform(l.seen.total) }

func (l likelihood) LooksBad(v node) bool { return l.seen.at[v].fails > 0 }

// bernoulli is the [posterior.Outcomes] of a test, with 1 for a failure and 0 for a pass.
type bernoulli struct {
	// lean favours tests that are likely to fail or, if negative, to pass.
	lean float64
}

func (bernoulli) Forecast(r rates) (bad, good posterior.Forecast) {
	at := func(rate float64) posterior.Forecast {
		return posterior.Forecast{Mean: rate, MeanSquare: rate, Entropy: entropy(rate)}
	}
	return at(r.bad), at(r.good)
}

func (b bernoulli) Information(mean posterior.Forecast) float64 {
	return (entropy(mean.Mean) - mean.Entropy) * (1 + b.lean*(mean.Mean-0.5))
}

func (bernoulli) Divergence(truth, others posterior.Forecast) float64 {
	other := possibleRate(others.Mean)
	return -truth.Entropy - truth.Mean*math.Log2(other) - (1-truth.Mean)*math.Log2(1-other)
}

func (bernoulli) Draw(f posterior.Forecast, random *rand.Rand) float64 {
	if random.Float64() < f.Mean {
		return 1
	}
	return 0
}

func (bernoulli) Density(f posterior.Forecast, outcome float64) float64 {
	if outcome == 1 {
		return f.Mean
	}
	return 1 - f.Mean
}

func entropy(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return -p*math.Log2(p) - (1-p)*math.Log2(1-p)
}
