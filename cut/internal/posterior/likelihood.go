package posterior

import "math/rand/v2"

// Model is one kind of evidence, with the outcomes that have been seen.
type Model[P any] interface {
	Outcomes[P]
	// Believe calls [Hold] with its opinion, or [Weigh] with the likelihood of the outcomes so far.
	// Only the model knows how small a change matters, so if the Uniform that Weigh returns is
	// leading it also judges that case, and calls [Belief.Conclude].
	Believe(e *Evidence) *Belief[P]
}

// Likelihood is what the runs so far say of which nodes are bad. P holds the
// parameters of a run that are learnt along the way, such as two failure rates, or
// two means and a variance.
type Likelihood[P any] interface {
	// Fit weighs the case that, of the nodes that have been run, just those in bad are
	// bad. The slice may also hold nodes without runs, and must not be kept or changed.
	Fit(bad []node) Fit[P]
	// FitUniform weighs the case that all runs come from one distribution.
	FitUniform() Fit[P]
	// LooksBad reports whether the runs of a node give any reason to think it bad.
	// Only such a node starts a search for a further origin, or is blamed.
	LooksBad(v node) bool
}

// Fit is how well a hypothesis explains the runs.
type Fit[P any] struct {
	// LogOdds is the logarithm of the runs' likelihood, with the parameters integrated
	// out. Fits are compared across likelihoods, so all must drop the same constant or none.
	LogOdds float64
	// Params is the estimate under the hypothesis.
	Params P
}

// Outcomes describes the next run, so that tests can be compared before any is made.
type Outcomes[P any] interface {
	// Forecast describes a run of a bad node, and of a good one.
	Forecast(params P) (bad, good Forecast)
	// Information returns the bits that a run is expected to tell of which hypothesis
	// is true, from the weighted mean of their forecasts.
	Information(mean Forecast) float64
	// Divergence returns the bits that a run is expected to add to the odds on a true
	// hypothesis, against others with some mean forecast.
	Divergence(truth, others Forecast) float64
	// Draw imagines the outcome of a test that is under way, and Density gives an
	// outcome's likelihood.
	Draw(f Forecast, random *rand.Rand) float64
	Density(f Forecast, outcome float64) float64
}

// Forecast describes a run's outcome, as a number, by three expectations. So the
// forecasts of many hypotheses can be averaged, in one pass over the graph.
type Forecast struct {
	// Mean and MeanSquare are the outcome's first two moments.
	Mean, MeanSquare float64
	// Entropy is the outcome's entropy in bits, given the hypothesis.
	Entropy float64
}

func (f Forecast) plus(g Forecast) Forecast {
	return Forecast{f.Mean + g.Mean, f.MeanSquare + g.MeanSquare, f.Entropy + g.Entropy}
}

func (f Forecast) minus(g Forecast) Forecast { return f.plus(g.times(-1)) }

func (f Forecast) times(x float64) Forecast {
	return Forecast{x * f.Mean, x * f.MeanSquare, x * f.Entropy}
}

func (f Forecast) over(x float64) Forecast {
	return Forecast{f.Mean / x, f.MeanSquare / x, f.Entropy / x}
}
