package flaky

import "github.com/sonde/sonde/cut/internal/posterior"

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
type bernoulli struct{ posterior.Binary }

func (bernoulli) Forecast(r rates) (bad, good posterior.Forecast) {
	return posterior.Chance(r.bad), posterior.Chance(r.good)
}
