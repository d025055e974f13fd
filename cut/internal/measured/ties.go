package measured

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// ties is what equal values say of the noise. They come of an exact number, but also of a noisy
// one that is rounded, and a bisection of that may well end without a run that gives it away.
type ties struct {
	// discount is the share that is left of the doubt about noise too fine to show.
	discount float64
	// unbroken says that there are some, and no sign of noise.
	unbroken bool
	// coarse says that the values differ by no more than rounding may make of noise.
	coarse bool
}

func (a *analysis) tiesIn(runs []run) ties {
	byPlace, values := make([]*float64, len(a.tested)), make([]float64, len(runs))
	repeats := 0
	for i, r := range runs {
		place := a.placeOf(r.node)
		if byPlace[place] != nil && *byPlace[place] != r.value {
			return ties{discount: 1}
		}
		if byPlace[place] != nil {
			repeats++
		}
		byPlace[place], values[i] = &r.value, r.value
	}
	if !a.isMonotone(byPlace) {
		return ties{discount: 1}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	gap, isGrid := gridOf(values)
	if !isGrid || len(values) > mostRoundedValues {
		tied := len(runs) - len(values)
		return ties{discount: max(leastDiscount, math.Pow(discountPerTie, float64(tied))), unbroken: tied > 0}
	}
	digits, units := math.Round(gap/lastDigit(values)), math.Round(max(-values[0], values[len(values)-1])/gap)
	coarse := digits == 1 || (digits <= widestTick && units <= fewTicks)
	return ties{max(leastDiscount, math.Pow(discountPerRepeat, float64(repeats))), len(runs) > len(values), coarse}
}

// isMonotone reports whether the values of the tested nodes only rise downstream, or only fall.
func (a *analysis) isMonotone(byPlace []*float64) bool {
	rises, falls := false, false
	for place, value := range byPlace {
		below := a.below(a.tested[place])
		for other, later := range byPlace {
			if _, isBelow := slices.BinarySearch(below, other); value != nil && later != nil && (isBelow || a.tested[place] == a.baseline) {
				rises, falls = rises || *later > *value, falls || *later < *value
			}
		}
	}
	return !rises || !falls
}

// gridOf returns the least gap between some ascending values, and whether all are multiples of it.
func gridOf(values []float64) (gap float64, isGrid bool) {
	gap = resolution(values, 0)
	return gap, gap > 0 && !slices.ContainsFunc(values, func(value float64) bool { return math.Abs(math.Remainder(value/gap, 1)) > 1e-6 })
}

// lastDigit returns the unit of the finest decimal that any of some values needs; 1 for whole numbers.
func lastDigit(values []float64) float64 {
	decimals := 0
	for _, value := range values {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(value, 'f', -1, 64), ".")
		decimals = max(decimals, len(fraction))
	}
	return math.Pow10(-decimals)
}
