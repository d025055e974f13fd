package textio

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// scales lists words from low to high; those joined by "|" are alike.
var scales = [][]string{
	{"none", "vlow|verylow", "low", "med|medium|mid|moderate", "high", "vhigh|veryhigh"},
	{"nano", "micro", "tiny|xs", "small|s", "med|medium|m", "big|large|l", "xlarge|xl|huge"},
	{"no|off|false|n", "yes|on|true|y"},
}

var (
	digitRun   = regexp.MustCompile(`\d+`)
	dotted     = regexp.MustCompile(`^v?\d+(\.\d+)*$`)
	quantity   = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(more|\+)?$`)
	paddedTen  = regexp.MustCompile(`^[1-9]\d*\.[1-9]\d?0$`)
	dottedDate = regexp.MustCompile(`^\d\d?[.-]\d\d?[.-]\d{4}$`)
)

// Scale returns how to compare some distinct values, or nil if that cannot be
// told. It knows numbers, versions, and words such as low and high. Obvious is
// false if the user should be shown the order.
func Scale(values []string) (compare func(a, b string) int, obvious bool) {
	all := func(holds func(string) bool) bool {
		return !slices.ContainsFunc(values, func(value string) bool { return !holds(value) })
	}
	isNumber := func(value string) bool { _, ok := Number(value); return ok }
	switch {
	case slices.ContainsFunc(values, dottedDate.MatchString):
		return nil, false
	// Among 3.9 and 3.11, 3.10 is a version: a number would be written 3.1, or all to two places.
	case all(dotted.MatchString) && (!all(isNumber) || slices.ContainsFunc(values, paddedTen.MatchString) && mixedPlaces(values)):
		return byDigitRuns, false
	case all(isNumber):
		compare = by(func(value string) float64 { number, _ := Number(value); return number })
		return compare, !all(dotted.MatchString) || slices.IsSortedFunc(slices.SortedFunc(slices.Values(values), compare), byDigitRuns)
	case all(func(value string) bool { return quantity.MatchString(value) || value == "more" }):
		return by(func(value string) float64 {
			match := quantity.FindStringSubmatch(value)
			if match == nil {
				return 1e300
			}
			number, _ := Number(match[1])
			return number + float64(min(1, len(match[2])))/1e6
		}), false
	}
	for _, scale := range scales {
		rank := func(value string) int {
			return slices.IndexFunc(scale, func(alike string) bool { return slices.Contains(strings.Split(alike, "|"), Heading(value)) })
		}
		if all(func(value string) bool { return rank(value) >= 0 }) {
			return by(rank), false
		}
	}
	// Dates, and names such as gcc-9 and gcc-12, differ only in their numbers.
	if shape := digitRun.ReplaceAllString(values[0], "0"); !strings.Contains(shape, "/") &&
		all(func(value string) bool { return digitRun.ReplaceAllString(value, "0") == shape }) {
		return byDigitRuns, false
	}
	return nil, false
}

func by[T cmp.Ordered](key func(string) T) func(a, b string) int {
	return func(a, b string) int { return cmp.Compare(key(a), key(b)) }
}

func mixedPlaces(values []string) bool {
	places := func(value string) int { _, fraction, _ := strings.Cut(value, "."); return len(fraction) }
	return slices.ContainsFunc(values, func(value string) bool { return places(value) != places(values[0]) })
}

func byDigitRuns(a, b string) int {
	return slices.CompareFunc(digitRun.FindAllString(a, -1), digitRun.FindAllString(b, -1), func(x, y string) int {
		x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
		return cmp.Or(len(x)-len(y), strings.Compare(x, y))
	})
}

// OutOfOrder reports whether some distinct values have an order of their own,
// and are listed neither by it nor against it.
func OutOfOrder(values []string) bool {
	compare, _ := Scale(values)
	backwards := slices.Clone(values)
	slices.Reverse(backwards)
	follows := func(compare func(a, b string) int) bool {
		return slices.IsSortedFunc(values, compare) || slices.IsSortedFunc(backwards, compare)
	}
	// Versions such as 3.9 and 3.11 can pass for numbers.
	return compare != nil && !follows(compare) && !(dotted.MatchString(values[0]) && follows(byDigitRuns))
}
