package measured

import "math"

// drift is the covariance of some consecutive runs, in units of one run's own variance: the
// identity, plus a speed of the machine that wanders as an autoregressive process of order 1.
// The inverse of the second part is tridiagonal, so every method takes linear time.
type drift struct {
	variance, persistence float64
	// off and pivots factor the tridiagonal precision of the speeds, given the runs.
	off    float64
	pivots []float64
}

func newDrift(variance, persistence float64, runs int) *drift {
	d := &drift{variance: variance, persistence: persistence}
	if variance == 0 {
		return d
	}
	d.off, d.pivots = -persistence/d.innovation(), make([]float64, runs)
	for i := range d.pivots {
		if d.pivots[i] = d.diagonal(i); i > 0 {
			d.pivots[i] -= d.off * d.off / d.pivots[i-1]
		}
	}
	return d
}

// innovation is the variance of the speed's change from one run to the next.
func (d *drift) innovation() float64 { return d.variance * (1 - d.persistence*d.persistence) }

func (d *drift) diagonal(i int) float64 {
	entry := 1 + 1/d.innovation()
	if i == 0 {
		entry = 1 + 1/d.variance
	}
	if i < len(d.pivots)-1 {
		entry += d.persistence * d.persistence / d.innovation()
	}
	return entry
}

// solve multiplies values by the inverse covariance, in place. It returns the speed that they foretell for the next run.
func (d *drift) solve(values []float64) (ahead float64) {
	if d.pivots == nil {
		return 0
	}
	speeds, last := make([]float64, len(values)), len(values)-1
	for i, value := range values {
		if speeds[i] = value; i > 0 {
			speeds[i] -= d.off / d.pivots[i-1] * speeds[i-1]
		}
	}
	for i, after := last, 0.0; i >= 0; i-- {
		after = (speeds[i] - d.off*after) / d.pivots[i]
		speeds[i], values[i] = after, values[i]-after
	}
	return d.persistence * speeds[last]
}

// inverseDiagonal returns the diagonal of the inverse covariance.
func (d *drift) inverseDiagonal(runs int) []float64 {
	entries := make([]float64, runs)
	for i, later := runs-1, 0.0; i >= 0; i-- {
		if entries[i] = 1; d.pivots != nil {
			ratio := d.off / d.pivots[i]
			later = 1/d.pivots[i] + ratio*ratio*later
			entries[i] -= later
		}
	}
	return entries
}

// logDeterminant is of the covariance.
func (d *drift) logDeterminant() float64 {
	if d.pivots == nil {
		return 0
	}
	total := math.Log(d.variance) + float64(len(d.pivots)-1)*math.Log(d.innovation())
	for _, pivot := range d.pivots {
		total += math.Log(pivot)
	}
	return total
}

// nextVariance returns the variance of the next run, if its level is known.
func (d *drift) nextVariance() float64 {
	if d.pivots == nil {
		return 1
	}
	return 1 + d.innovation() + d.persistence*d.persistence/d.pivots[len(d.pivots)-1]
}
