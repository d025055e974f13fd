package posterior

import (
	"math"
	"math/rand/v2"
)

// Binary is all of [Outcomes] but Forecast, for a run that looks bad, 1, or good, 0.
type Binary struct {
	// Lean favours runs that are likely to look bad or, if negative, good.
	Lean float64
}

// leastChance is that of an outcome which a forecast forbids.
const leastChance = 1e-7

// Chance returns the forecast of a run that looks bad with some probability.
func Chance(p float64) Forecast { return Forecast{Mean: p, MeanSquare: p, Entropy: entropy(p)} }

// Information implements [Outcomes].
func (b Binary) Information(mean Forecast) float64 {
	return (entropy(mean.Mean) - mean.Entropy) * (1 + b.Lean*(mean.Mean-0.5))
}

// Divergence implements [Outcomes].
func (Binary) Divergence(truth, others Forecast) float64 {
	other := min(1-leastChance, max(leastChance, others.Mean))
	return -truth.Entropy - truth.Mean*math.Log2(other) - (1-truth.Mean)*math.Log2(1-other)
}

// Draw implements [Outcomes].
func (Binary) Draw(f Forecast, random *rand.Rand) float64 {
	if random.Float64() < f.Mean {
		return 1
	}
	return 0
}

// Density implements [Outcomes].
func (Binary) Density(f Forecast, outcome float64) float64 {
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
