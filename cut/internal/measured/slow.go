package measured

import (
	"math"
	"slices"
)

// On a busy machine a third of the runs may be held up, each by a little or a lot. That is more than
// the search for outliers finds, and as ordinary noise it would swamp what the undisturbed runs show.

// heldUp marks the runs beyond the ordinary noise on the side of a long tail, given every run's height.
// It returns nil if the noise has no such tail. The limit is the same for all nodes, so it favours no hypothesis.
func (a *analysis) heldUp(runs []run, heights []float64) []bool {
	fitted, levels := a.likeliestFit(), make([]float64, len(a.tested))
	for place := range levels {
		levels[place] = fitted.estimate(at(place)).mean
	}
	for _, side := range []float64{1, -1} {
		residuals, furthest := make([]float64, len(runs)), math.Inf(-1)
		for i, r := range runs {
			level := levels[a.placeOf(r.node)]
			residuals[i], furthest = side*(heights[i]-level), max(furthest, side*level)
		}
		if limit, found := tailOf(residuals, a.resolution); found {
			marks := make([]bool, len(runs))
			for i, height := range heights {
				marks[i] = side*height > furthest+limit
			}
			return marks
		}
	}
	return nil
}

// tailOf returns where ordinary residuals end, if many lie far above the rest. It sorts them.
func tailOf(residuals []float64, resolution float64) (limit float64, found bool) {
	slices.Sort(residuals)
	half, start := len(residuals)/2, 0
	for i := range len(residuals) - half {
		if residuals[i+half]-residuals[i] < residuals[start+half]-residuals[start] {
			start = i
		}
	}
	// The densest half has the mode, and the runs below that are undisturbed.
	mode, squares, below := residuals[start+half/2], 0.0, float64(start+half/2+1)
	for _, residual := range residuals[:int(below)] {
		squares += (residual - mode) * (residual - mode)
	}
	deviation := math.Sqrt(squares / below)
	inTail, _ := slices.BinarySearch(residuals, mode+tailFrom*deviation)
	far := float64(len(residuals) - inTail)
	return mode + ordinaryUpTo*deviation, deviation > resolution && far >= max(leastInTail, tailShare*float64(len(residuals)))
}
