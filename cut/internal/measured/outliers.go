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

// outlierTerms returns theirs, which come after every change.
func (r *regression) outlierTerms() []*term { return r.terms[len(r.terms)-r.outliers():] }

// outlier is a run that may be one, with the logarithm of the odds on that.
type outlier struct {
	run     int
	logOdds float64
}

// doubtful returns the runs that may be further outliers, likeliest first.
func (r *regression) doubtful(barred []int) (found []outlier) {
	// One outlier among few runs swamps the estimate of the noise that it is judged by.
	least := min(leastDoubted, float64(r.freedom)/3) * r.variance()
	for i, residual := range r.residuals {
		if residual*residual >= least*r.precisions[i] && r.canSpare(i) && !slices.Contains(barred, i) {
			found = append(found, r.asOutlier(i))
		}
	}
	slices.SortStableFunc(found, func(a, b outlier) int { return cmp.Compare(b.logOdds, a.logOdds) })
	return found
}

// canSpare reports whether the other runs say what one should have been, and are enough to set the standard.
func (r *regression) canSpare(run int) bool {
	return r.freedom > 1 && r.precisions[run] >= leastNorm && r.outliers() < r.mostOutliers
}

// asOutlier weighs a run as one more, as if that left the others' odds as they are.
func (r *regression) asOutlier(run int) outlier {
	precision := r.precisions[run]
	t := &term{run: run, norm: precision, explained: r.residuals[run]}
	squares := max(0, r.squares-t.explained*t.explained/precision)
	gain := r.logMarginal(squares, r.freedom-1) - r.logMarginal(r.squares, r.freedom) - math.Log(precision)/2
	variance := (squares + r.priorSquares) / float64(r.freedom-1)
	return outlier{run, gain + math.Log(r.oddsOf(t, r.outlierTerms(), variance))}
}

// logPriorOfOutliers returns what the likelihood of the other runs leaves out.
func (r *regression) logPriorOfOutliers() (total float64) {
	all := r.outlierTerms()
	for i, t := range all {
		total += math.Log(r.oddsOf(t, all[:i], r.variance()))
	}
	return total
}

// oddsOf returns the odds on an outlier after some others, times the density of how far off it is. That is a Cauchy
// amount, on a scale some times that of the noise. Their rate and their side are learnt, and they come in bursts.
func (s *sample) oddsOf(t *term, earlier []*term, variance float64) float64 {
	taken, runs := float64(len(earlier)+s.setAside), float64(len(s.heights)+s.setAside)
	odds, off, alike, inBurst := (outlierRuns+taken)/(ordinaryRuns+runs-taken-1), t.explained/t.norm, 0.0, s.besideSetAside[t.run]
	for _, other := range earlier {
		if inBurst = inBurst || other.run == t.run-1 || other.run == t.run+1; other.explained*off > 0 {
			alike++
		}
	}
	if inBurst {
		odds = max(odds, burstOdds)
	}
	side := 2 * (sideRunsPrior + alike) / (2*sideRunsPrior + float64(len(earlier)))
	cauchy := func(deviations float64) float64 {
		width := math.Sqrt(variance * (deviations*deviations + 1/t.norm))
		return width / (math.Pi * (width*width + off*off))
	}
	return odds * side * ((1-farShare)*cauchy(outlierWidth) + farShare*cauchy(farWidth))
}

// takesForOutlier reports whether a run is one of the regression's outliers.
func (r *regression) takesForOutlier(run int) bool {
	return slices.ContainsFunc(r.outlierTerms(), func(t *term) bool { return t.run == run })
}

// outlierSearch finds the likely sets of outliers under one hypothesis and one kind of noise. It takes
// them one at a time, and the likeliest even at poor odds, since several outliers hide each other.
type outlierSearch struct {
	// logPrior is that of the hypothesis and the noise, and sized returns the part that depends on the estimates.
	logPrior float64
	sized    func(*regression) float64
	// leader is the best of all rival fits so far, and is kept so.
	leader *fit
	found  fits
	best   float64
}

// withOutliers returns a fit without outliers, and those with each likely set of them.
func (f fit) withOutliers(logPrior float64, sized func(*regression) float64, leader *fit) fits {
	s := &outlierSearch{logPrior: logPrior, sized: sized, leader: leader, best: f.logOdds}
	s.descend(f, nil, outlierBranches)
	s.followLeader(f.regression)
	return slices.DeleteFunc(s.found, func(f fit) bool { return f.logOdds < s.best+math.Log(leastShare) })
}

// followLeader adds the fit with just the leader's outliers, if that has not been found. Under another hypothesis, others may hide them.
func (s *outlierSearch) followLeader(r *regression) {
	theirs := s.leader.outlierTerms()
	isSame := func(f fit) bool {
		return f.outliers() == len(theirs) && !slices.ContainsFunc(theirs, func(t *term) bool { return !f.takesForOutlier(t.run) })
	}
	if slices.ContainsFunc(s.found, isSame) {
		return
	}
	for _, t := range theirs {
		if !r.canSpare(t.run) {
			return
		}
		if r = r.without(t.run); r == nil {
			return
		}
	}
	s.add(s.fit(r))
}

func (s *outlierSearch) fit(r *regression) fit {
	return fit{r, s.logPrior + s.sized(r) + r.logLikelihood() + r.logPriorOfOutliers()}
}

func (s *outlierSearch) add(f fit) {
	if s.leader.regression == nil || f.logOdds > s.leader.logOdds {
		*s.leader = f
	}
	s.found, s.best = append(s.found, f), max(s.best, f.logOdds)
}

// descend adds a fit, and those with further outliers that are not barred.
func (s *outlierSearch) descend(f fit, barred []int, branches int) {
	at, doubtful, unexplored, hope := len(s.found), f.doubtful(barred), 1.0, f.logOdds
	s.add(f)
	for _, run := range doubtful {
		hope += hopeFactor * max(0, run.logOdds+1)
	}
	for rank, run := range doubtful {
		if rank >= branches || !s.isWorthTrying(f, run, rank, hope) {
			unexplored += math.Exp(min(run.logOdds, 0))
			continue
		}
		if next := f.without(run.run); next != nil {
			s.descend(s.fit(next), barred, max(1, branches-1))
		}
		barred = append(slices.Clip(barred), run.run)
	}
	s.found[at].logOdds += math.Log(unexplored)
}

// isWorthTrying judges the doubtful run of some rank. Hope is the most that the fit's outliers may make of it.
func (s *outlierSearch) isWorthTrying(f fit, run outlier, rank int, hope float64) bool {
	with := f.logOdds + run.logOdds
	switch {
	case hope < s.leader.logOdds-hopelessBy, rank > 0 && with < s.leader.logOdds-minorBy:
		return false
	case rank == 0 && f.freedom <= fewRuns:
		return with >= s.best+math.Log(hidingOdds)
	}
	return with >= s.best+math.Log(rivalOdds)
}
