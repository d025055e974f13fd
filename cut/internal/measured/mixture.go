package measured

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// student is a Student's t distribution.
type student struct{ mean, scale, freedom float64 }

// cautious gives up a degree of freedom. The search chooses its changes, and when to stop, by the runs
// themselves, so it tends to end on those that happen to lie close.
func (s student) cautious() student {
	freedom := max(s.freedom-1, min(s.freedom, 1))
	return student{s.mean, s.scale * math.Sqrt(s.freedom/freedom), freedom}
}

// above returns the chance of a value of x or more.
func (s student) above(x float64) float64 {
	if s.scale == 0 {
		if s.mean >= x-leastHeight/2 {
			return 1
		}
		return 0
	}
	t := (x - s.mean) / s.scale
	tail := mathext.RegIncBeta(s.freedom/2, 0.5, s.freedom/(s.freedom+t*t)) / 2
	if t < 0 {
		return 1 - tail
	}
	return tail
}

// fit is a regression under one account of the noise and the outliers, with its odds.
type fit struct {
	*regression
	logOdds float64
}

// fits are the ways in which a hypothesis can explain the runs.
type fits []fit

// logOdds adds up theirs.
func (f fits) logOdds() float64 {
	if len(f) == 0 {
		return math.Inf(-1)
	}
	highest, total := f.best().logOdds, 0.0
	for _, one := range f {
		total += math.Exp(one.logOdds - highest)
	}
	return highest + math.Log(total)
}

func (f fits) best() fit {
	best := f[0]
	for _, one := range f {
		if one.logOdds > best.logOdds {
			best = one
		}
	}
	return best
}

// shifted returns the fits with a constant added to the logarithms of their odds.
func (f fits) shifted(by float64) fits {
	scaled := slices.Clone(f)
	for i := range scaled {
		scaled[i].logOdds += by
	}
	return scaled
}

// estimate is averaged, but takes an exact number at its word.
func (f fits) estimate(weight func(*change) float64) mixture {
	if best := f.best(); best.isExact() {
		return mixture{{student{mean: best.estimate(weight).mean}, 1}}
	}
	return f.averaged(weight)
}

// averaged is regression.estimate, averaged over the fits.
func (f fits) averaged(weight func(*change) float64) (m mixture) {
	total, kept := f.logOdds(), 0.0
	for _, one := range f {
		if share := math.Exp(one.logOdds - total); share > leastShare {
			m, kept = append(m, component{one.estimate(weight).cautious(), share}), kept+share
		}
	}
	for i := range m {
		m[i].share /= kept
	}
	return m
}

// isExact reports whether several runs more than there are terms fit without any noise or outlier.
func (r *regression) isExact() bool {
	return r.freedom >= exactFreedom && r.squares <= exactShare*r.priorSquares && r.outliers() == 0
}

// mixture is what is known of one quantity.
type mixture []component

type component struct {
	student
	share float64
}

func (m mixture) above(x float64) (chance float64) {
	for _, c := range m {
		chance += c.share * c.above(x)
	}
	return chance
}

// beyond returns the chance of a value at least as far from 0 as x, on its side.
func (m mixture) beyond(x float64) (chance float64) {
	for _, c := range m {
		c.mean *= math.Copysign(1, x)
		chance += c.share * c.above(math.Abs(x))
	}
	return chance
}

// middle returns the weighted median of the means, which a far and unlikely fit does not move.
func (m mixture) middle() float64 {
	sorted, below := slices.Clone(m), 0.0
	slices.SortStableFunc(sorted, func(a, b component) int { return cmp.Compare(a.mean, b.mean) })
	for _, c := range sorted {
		if below += c.share; below >= 0.5 {
			return c.mean
		}
	}
	return sorted[len(sorted)-1].mean
}

// quantile returns the value with some chance below it.
func (m mixture) quantile(chance float64) float64 {
	if len(m) == 1 && m[0].scale == 0 {
		return m[0].mean
	}
	low, high := m.middle()-widestHeight, m.middle()+widestHeight
	for range 50 {
		if middle := (low + high) / 2; 1-m.above(middle) < chance {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
