package measured

import (
	"math"
	"slices"
)

// sample is the runs that a regression explains, oldest first.
type sample struct {
	heights []float64
	// places holds, by run, its node's place among the tested ones.
	places []int
	// priorSquares stands for the noise that is too fine to show.
	priorSquares float64
	// setAside counts the outliers that are no part of the sample.
	setAside int
	// mostOutliers is how many of the sample's own runs may be taken for such.
	mostOutliers int
	// besideSetAside marks the runs that came just before or after one of those.
	besideSetAside []bool
}

// regression is a Gaussian linear model of a sample, with its coefficients and the variance of
// the noise integrated out. Terms are added one at a time, each made orthogonal to those before it,
// so that hypotheses share all that they have in common. A regression never changes.
type regression struct {
	*sample
	drift *drift
	terms []*term
	// residuals are the heights times the precision that the terms leave, and precisions is that matrix's diagonal.
	residuals, precisions []float64
	squares               float64
	logDeterminant        float64
	// freedom counts the runs, less the terms without a prior.
	freedom int
	// ahead is the drift that the heights foretell for the next run, before any term.
	ahead float64
}

// term is a column of a regression: a change, or else the indicator of one outlier.
type term struct {
	change *change
	run    int
	// weights is the column times the precision before it, and norm their product plus the prior precision.
	weights []float64
	norm    float64
	// explained is the product of weights and the heights.
	explained float64
	// overlaps holds the column's coefficient on each earlier term.
	overlaps []float64
	ahead    float64
}

func newRegression(s *sample, d *drift) *regression {
	runs := len(s.heights)
	r := &regression{
		sample: s, drift: d, residuals: slices.Clone(s.heights), precisions: d.inverseDiagonal(runs),
		logDeterminant: d.logDeterminant(), freedom: runs,
	}
	r.ahead = d.solve(r.residuals)
	r.squares = dot(r.residuals, s.heights)
	return r
}

func dot(a, b []float64) (total float64) {
	for i, value := range a {
		total += value * b[i]
	}
	return total
}

// with adds a change, whose size has some prior variance or, for 0, a flat prior. It
// returns nil if the size has a flat prior and the runs say nothing of it.
func (r *regression) with(c *change, variance float64) *regression {
	column := make([]float64, len(r.places))
	for i, place := range r.places {
		column[i] = c.reach[place]
	}
	return r.add(&term{change: c}, column, variance)
}

// without takes a run for an outlier, which then tells nothing.
func (r *regression) without(run int) *regression {
	column := make([]float64, len(r.places))
	column[run] = 1
	return r.add(&term{run: run}, column, 0)
}

func (r *regression) add(t *term, column []float64, variance float64) *regression {
	t.weights, t.overlaps = slices.Clone(column), make([]float64, len(r.terms))
	t.ahead = r.drift.solve(t.weights)
	for j, earlier := range r.terms {
		overlap := earlier.weights[t.run] / earlier.norm
		if t.change != nil {
			overlap = dot(earlier.weights, column) / earlier.norm
		}
		t.overlaps[j] = overlap
		for i, weight := range earlier.weights {
			t.weights[i] -= overlap * weight
		}
	}
	t.norm, t.explained = max(0, dot(t.weights, column)), dot(r.residuals, column)
	next := *r
	if variance > 0 {
		t.norm += 1 / variance
		next.logDeterminant += math.Log(variance)
	} else if next.freedom--; t.norm < leastNorm {
		return nil
	}
	next.terms = append(slices.Clip(r.terms), t)
	next.logDeterminant += math.Log(t.norm)
	next.squares = max(0, r.squares-t.explained*t.explained/t.norm)
	both := make([]float64, 2*len(column))
	next.residuals, next.precisions = both[:len(column)], both[len(column):]
	for i, weight := range t.weights {
		next.residuals[i] = r.residuals[i] - weight*t.explained/t.norm
		next.precisions[i] = r.precisions[i] - weight*weight/t.norm
	}
	return &next
}

// logMarginal is the logarithm of the sample's likelihood, given the residual squares and their freedom.
func (s *sample) logMarginal(squares float64, freedom int) float64 {
	shape := (float64(freedom) + priorFreedom) / 2
	logGamma, _ := math.Lgamma(shape)
	return logGamma - shape*math.Log(math.Pi*(squares+s.priorSquares))
}

func (r *regression) logLikelihood() float64 {
	return r.logMarginal(r.squares, r.freedom) - r.logDeterminant/2
}

// variance estimates that of one run's own noise.
func (r *regression) variance() float64 {
	return (r.squares + r.priorSquares) / max(1, float64(r.freedom))
}

// estimate returns the sum of the changes' sizes, each times its weight.
func (r *regression) estimate(weight func(*change) float64) student {
	mean, spread := r.project(weight, 0)
	return student{mean, math.Sqrt(spread * r.variance()), max(float64(r.freedom), priorFreedom)}
}

// forecast returns the mean and the variance of the next run, at a node that has some share of each change.
func (r *regression) forecast(share func(*change) float64) (mean, variance float64) {
	mean, spread := r.project(share, 1)
	return r.ahead + mean, (r.drift.nextVariance() + spread) * r.variance()
}

// slope returns how far the forecast at a node moves for each unit by which an estimate turns out to be higher.
func (r *regression) slope(share, weight func(*change) float64) float64 {
	ofRun, covariance, variance := r.surprises(share, 1), 0.0, leastNorm
	for j, surprise := range r.surprises(weight, 0) {
		covariance, variance = covariance+surprise*ofRun[j]/r.terms[j].norm, variance+surprise*surprise/r.terms[j].norm
	}
	return covariance / variance
}

// project returns the mean of a new row's level, and its variance in units of the noise.
func (r *regression) project(row func(*change) float64, timed float64) (mean, spread float64) {
	for j, surprise := range r.surprises(row, timed) {
		t := r.terms[j]
		mean, spread = mean+surprise*t.explained/t.norm, spread+surprise*surprise/t.norm
	}
	return mean, spread
}

// surprises expresses a new row in the orthogonal terms. Timed is 1 to allow for the drift, or else 0.
func (r *regression) surprises(row func(*change) float64, timed float64) []float64 {
	surprises := make([]float64, len(r.terms))
	zeros := 0 // most rows start with many
	for j, t := range r.terms {
		if surprises[j] = -timed*t.ahead - dot(t.overlaps[zeros:], surprises[zeros:]); t.change != nil {
			surprises[j] += row(t.change)
		}
		if zeros == j && surprises[j] == 0 {
			zeros++
		}
	}
	return surprises
}
