package posterior_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/internal/poset"
	"gonum.org/v1/gonum/stat/distuv"
)

// normal is the least model of a measured number: one mean on good nodes and a higher one
// on bad nodes, with one variance. All three are learnt, under a conjugate prior.
type normal struct {
	at    map[poset.Node]sums
	total sums
	// leastStep is the smallest change that matters.
	leastStep float64
}

// The prior: the means are near 0 with the weight of priorRuns, and the variance near 1.
const priorRuns, priorShape, priorScale = 0.01, 1.0, 1.0

type means struct{ bad, good, sigma float64 }

// sums are the sufficient statistics of some runs.
type sums struct{ runs, x, squares float64 }

func (s sums) plus(u sums, sign float64) sums {
	return sums{s.runs + sign*u.runs, s.x + sign*u.x, s.squares + sign*u.squares}
}

func (s sums) mean() float64     { return s.x / (s.runs + priorRuns) }
func (s sums) residual() float64 { return s.squares - s.x*s.mean() }

func (m *normal) add(v poset.Node, x float64) {
	one := sums{1, x, x * x}
	m.at[v], m.total = m.at[v].plus(one, 1), m.total.plus(one, 1)
}

func (m *normal) split(bad []poset.Node) (inBad, inGood sums) {
	for _, v := range bad {
		inBad = inBad.plus(m.at[v], 1)
	}
	return inBad, m.total.plus(inBad, -1)
}

// integrate returns the marginal likelihood of groups that have a mean each, and the noise.
func (m *normal) integrate(groups ...sums) (logOdds, sigma float64) {
	shape, scale := priorShape+m.total.runs/2, priorScale
	for _, group := range groups {
		logOdds += math.Log(priorRuns/(priorRuns+group.runs)) / 2
		scale += group.residual() / 2
	}
	return logOdds - shape*math.Log(scale), math.Sqrt(scale / shape)
}

func (m *normal) Fit(bad []poset.Node) posterior.Fit[means] {
	inBad, inGood := m.split(bad)
	logOdds, sigma := m.integrate(inBad, inGood)
	fitted := means{inBad.mean(), inGood.mean(), sigma}
	// A side without runs is forecast to be a clear step from the other.
	switch {
	case inBad.runs == 0:
		fitted.bad = fitted.good + 3*sigma
	case inGood.runs == 0:
		fitted.good = fitted.bad - 3*sigma
	default: // the prior is only on the half where the step is upwards
		step := distuv.Normal{Mu: fitted.bad - fitted.good, Sigma: sigma * math.Sqrt(1/inBad.runs+1/inGood.runs)}
		logOdds += math.Log(2 * max(1e-300, step.Survival(0)))
	}
	return posterior.Fit[means]{LogOdds: logOdds, Params: fitted}
}

func (m *normal) FitUniform() posterior.Fit[means] {
	logOdds, sigma := m.integrate(m.total)
	return posterior.Fit[means]{LogOdds: logOdds, Params: means{m.total.mean(), m.total.mean(), sigma}}
}

func (m *normal) LooksBad(v poset.Node) bool {
	return m.at[v].runs > 0 && m.at[v].x/m.at[v].runs >= m.total.x/m.total.runs
}

// Believe takes runs to be alike once those at the top and the bottom rule out the least step.
func (m *normal) Believe(e *posterior.Evidence) *posterior.Belief[means] {
	b := posterior.Weigh[means](e, m, m)
	if b.Uniform == nil || !b.Uniform.Leading {
		return b
	}
	judged := posterior.NoChange[means]{Odds: 1, Check: e.LeastTested(slices.Concat(e.First, e.Last))}
	top, _ := m.split(e.First)
	bottom, _ := m.split(e.Last)
	if top.runs > 1 && bottom.runs > 1 {
		step := distuv.Normal{Mu: bottom.mean() - top.mean(), Sigma: b.Params.sigma * math.Sqrt(1/top.runs+1/bottom.runs)}
		judged.Odds = math.Exp(step.LogProb(m.leastStep) - step.LogProb(0))
	}
	b.Conclude(judged)
	return b
}

func (*normal) Forecast(p means) (bad, good posterior.Forecast) {
	at := func(mean float64) posterior.Forecast {
		return posterior.Forecast{Mean: mean, MeanSquare: mean*mean + p.sigma*p.sigma, Entropy: bitsOf(distuv.Normal{Sigma: p.sigma})}
	}
	return at(p.bad), at(p.good)
}

func bitsOf(d distuv.Normal) float64 { return d.Entropy() / math.Ln2 }

// matching returns the normal distribution with a forecast's moments.
func matching(f posterior.Forecast) distuv.Normal {
	return distuv.Normal{Mu: f.Mean, Sigma: math.Sqrt(max(1e-12, f.MeanSquare-f.Mean*f.Mean))}
}

func (*normal) Information(mean posterior.Forecast) float64 {
	return bitsOf(matching(mean)) - mean.Entropy
}

func (*normal) Divergence(truth, others posterior.Forecast) float64 {
	return distuv.KullbackLeibler{}.DistNormal(matching(truth), matching(others)) / math.Ln2
}

func (*normal) Draw(f posterior.Forecast, random *rand.Rand) float64 {
	d := matching(f)
	d.Src = random
	return d.Rand()
}

func (*normal) Density(f posterior.Forecast, outcome float64) float64 {
	return matching(f).Prob(outcome)
}
