package measured

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// run is one measurement.
type run struct {
	node  node
	value float64
}

// scale turns values into the heights on which steps add up and noise is even. Those are
// logarithms if every value is positive, since noise then mostly grows with the level.
type scale struct {
	logarithmic bool
	// origin is the value at height 0, and unit the size of a height of 1 where there are no logarithms.
	origin, unit float64
}

// scaleOf returns the scale of some runs. Its origin is the median of those at the baseline.
func scaleOf(runs []run, baseline node, smallest Smallest) scale {
	s := scale{logarithmic: smallest.Amount == 0} // an amount is the same at every level
	for _, r := range runs {
		s.logarithmic, s.unit = s.logarithmic && r.value > 0, max(s.unit, math.Abs(r.value))
	}
	s.origin = runs[0].value
	if level, isRun := medianAt(runs, baseline); isRun {
		s.origin = level
	}
	if s.unit == 0 {
		s.unit = 1
	}
	return s
}

func (s scale) height(value float64) float64 {
	if s.logarithmic {
		return math.Log(value) - math.Log(s.origin)
	}
	return value/s.unit - s.origin/s.unit
}

func (s scale) value(height float64) float64 {
	if s.logarithmic {
		value := math.Exp(min(math.Log(s.origin)+height, largestLogarithm))
		return tidy(value, value)
	}
	return tidy(s.origin+height*s.unit, s.unit)
}

// tidy drops the digits that are rounding errors in numbers of some magnitude, so that an exact one reads as it was told.
func tidy(value, magnitude float64) float64 {
	if value == 0 || magnitude == 0 {
		return value
	}
	decimals := keptDigits - 1 + int(math.Floor(math.Log10(math.Abs(value)))-math.Floor(math.Log10(magnitude)))
	if decimals < 0 {
		return 0
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', min(decimals, keptDigits-1), 64), 64)
	return rounded
}

// least returns the height of the smallest change that matters, upwards or, for a negative sign, downwards.
func (s scale) least(smallest Smallest, sign float64) float64 {
	if s.logarithmic {
		return max(math.Abs(math.Log1p(max(sign*smallest.Share, leastHeight-1))), leastHeight)
	}
	base := cmp.Or(math.Abs(s.origin), s.unit) // of 0, any share is nothing
	return max(max(smallest.Amount, smallest.Share*base)/s.unit, leastHeight)
}

// medianAt returns the median of a node's runs, if it has any.
func medianAt(runs []run, v node) (level float64, isRun bool) {
	var values []float64
	for _, r := range runs {
		if r.node == v {
			values = append(values, r.value)
		}
	}
	if values == nil {
		return 0, false
	}
	return median(values), true
}

// median sorts the values. It returns NaN for none.
func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	return values[(len(values)-1)/2]/2 + values[len(values)/2]/2
}

// resolution returns the least gap between heights that differ, or otherwise if none do.
// A coarse timer gives ties that say nothing of noise finer than that.
func resolution(heights []float64, otherwise float64) float64 {
	sorted, least := slices.Compact(slices.Sorted(slices.Values(heights))), math.Inf(1)
	if len(sorted) == 1 {
		return otherwise
	}
	for i := range sorted[1:] {
		least = min(least, sorted[i+1]-sorted[i])
	}
	return max(least, leastHeight)
}

// blatant marks the runs that lie so far from the many others of their node that they are outliers
// under any hypothesis. Setting them aside at once keeps a long search quick.
func blatant(runs []run, heights []float64, resolution float64) []bool {
	byNode, centre := map[node][]float64{}, map[node]float64{}
	for i, r := range runs {
		byNode[r.node] = append(byNode[r.node], heights[i])
	}
	var deviations []float64
	for v, own := range byNode {
		if len(own) >= manyRuns {
			centre[v] = median(own)
			for _, height := range own {
				deviations = append(deviations, math.Abs(height-centre[v]))
			}
		}
	}
	marks := make([]bool, len(runs))
	if len(deviations) < 3*manyRuns {
		return marks
	}
	far := blatantDeviations * max(median(deviations), resolution)
	for i, r := range runs {
		middle, many := centre[r.node]
		marks[i] = many && math.Abs(heights[i]-middle) > far
	}
	return marks
}
