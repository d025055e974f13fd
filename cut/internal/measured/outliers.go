package measured

import (
	"cmp"
	"math"
	"slices"
)

// outliers counts the runs that a regression takes for such.
func (r *regression) outliers() (count int) {
	for _, t := range slices.Backward(r.terms) {
		if t.change != nil {
			break
		}
		count++
	}
	return count
}

// outlier is a run that may be one, with the logarithm of the odds on that.
type outlier struct {
	run     int
	logOdds float64
	// logPrior is the part of those that the likelihood of the other runs leaves out.
	logPrior float64
}

// doubtful returns the runs that may be further outliers, likeliest first. An outlier is
// off by a Cauchy amount, on a scale some times that of the noise, and their rate is learnt.
func (r *regression) doubtful(barred []int) (found []outlier) {
	taken, runs := float64(r.outliers()+r.setAside), float64(len(r.heights)+r.setAside)
	if r.freedom <= 1 {
		return nil
	}
	rate, now := (outlierRuns+taken)/(ordinaryRuns+runs-taken-1), r.logMarginal(r.squares, r.freedom)
	for i, residual := range r.residuals {
		precision := r.precisions[i]
		explained := residual * residual / precision
		if precision < leastNorm || explained < leastDoubted*r.variance() || slices.Contains(barred, i) {
			continue
		}
		squares, off := max(0, r.squares-explained), residual/precision
		width := math.Sqrt((squares + r.priorSquares) / float64(r.freedom-1) * (outlierWidth*outlierWidth + 1/precision))
		logPrior := math.Log(rate * width / (math.Pi * (width*width + off*off)))
		found = append(found, outlier{i, logPrior + r.logMarginal(squares, r.freedom-1) - now - math.Log(precision)/2, logPrior})
	}
	slices.SortStableFunc(found, func(a, b outlier) int { return cmp.Compare(b.logOdds, a.logOdds) })
	return found
}

// withOutliers returns a fit without outliers, and those with each likely set of them. They are taken one at a
// time, and the likeliest even at poor odds, since several outliers hide each other. Sized returns the
// part of the prior that depends on the estimates. Highest is the best of all rival fits, and is kept so.
func (f fit) withOutliers(logPrior float64, sized func(*regression) float64, highest *float64) (all fits) {
	best := f.logOdds
	var descend func(f fit, logPrior float64, barred []int, branches int)
	descend = func(f fit, logPrior float64, barred []int, branches int) {
		best, *highest = max(best, f.logOdds), max(*highest, f.logOdds)
		at, doubtful, unexplored, hope := len(all), f.doubtful(barred), 1.0, f.logOdds
		all = append(all, f)
		for _, run := range doubtful {
			hope += hopeFactor * max(0, run.logOdds+1)
		}
		for rank, run := range doubtful {
			least := hidingOdds
			if rank > 0 || f.freedom > fewRuns {
				least = rivalOdds
			}
			minor := rank > 0 && f.logOdds+run.logOdds < *highest-minorBy
			if rank >= branches || minor || hope < *highest-hopelessBy || f.logOdds+run.logOdds < best+math.Log(least) {
				unexplored += math.Exp(min(run.logOdds, 0))
				continue
			}
			if next := f.without(run.run); next != nil {
				further := logPrior + run.logPrior
				descend(fit{next, further + next.logLikelihood() + sized(next)}, further, barred, max(1, branches-1))
			}
			barred = append(slices.Clip(barred), run.run)
		}
		all[at].logOdds += math.Log(unexplored)
	}
	descend(f, logPrior, nil, outlierBranches)
	return slices.DeleteFunc(all, func(f fit) bool { return f.logOdds < best+math.Log(leastShare) })
}
