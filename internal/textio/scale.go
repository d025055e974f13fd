package textio

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/naming"
)

type comparison = func(a, b string) int

// Reading is one way to order the values of a column.
type Reading struct {
	// Name is one of [ReadingNames], or empty for words, dates and the like.
	Name string
	// Compare takes any two of those values.
	Compare func(a, b string) int
	// Obvious is false if the user should be shown the order.
	Obvious bool
}

// The readings that are of no one ecosystem.
const (
	AsNumbers  = "numbers"
	AsVersions = "versions"
)

// ReadingNames lists what [ScaleAs] takes.
func ReadingNames() []string {
	names := []string{AsNumbers, AsVersions}
	for _, s := range schemes {
		names = append(names, s.name)
	}
	return names
}

// scales lists words from low to high; those joined by "|" are alike.
var scales = [][]string{
	{"none", "vlow|verylow", "low", "med|medium|mid|moderate", "high", "vhigh|veryhigh"},
	{"nano", "micro", "tiny|xs", "small|s", "med|medium|m", "big|large|l", "xlarge|xl|huge"},
	{"no|off|false|n", "yes|on|true|y"},
}

var (
	digitRun     = lazy.Regexp(`\d+`)
	dotted       = matches(`^[vV]?\d+(\.\d+)*$`)
	decimal      = lazy.Regexp(`\d+(\.\d+)*`)
	quantity     = lazy.Regexp(`^(\d+(?:\.\d+)?) ?(more|\+)?$`)
	dottedDate   = matches(`^\d\d?[.-]\d\d?[.-](1[89]|2[01])\d\d$`)
	shortDate    = matches(`^[0-3]\d[.-][0-3]\d[.-]\d\d$`)
	padded       = matches(`\b0\d`)
	thousands    = matches(`^[1-9]\d{0,2}(\.\d{3})*$`)
	isoDate      = matches(`^\d{4}-\d\d?(-\d\d?)?$`)
	clockTime    = matches(`^\d\d?(:\d\d)+$`)
	commaVersion = matches(`^\d+(,\d\d?)?$`)
	// Only a version has a tenth minor release, and only a number a zero after its point.
	paddedTen   = matches(`^[1-9]\d*\.[123]0$`)
	onePlace    = matches(`\.\d$`)
	leadingZero = matches(`\.0\d`)
	// versioned matches the names of things that come in versions and not in amounts.
	versioned = matches(`(?i)^[^a-z]*(v|c?python|py|pypy|ruby|php|go|golang|node|nodejs|java|jdk|scala|kotlin|rustc?|lua|gcc|g\+\+|` +
		`clang|llvm|cuda|cmake|glibc|linux|kubernetes|postgres|postgresql|numpy)[^a-z]*$|` +
		`(^|[^a-z])ver([^a-z]|$)|(^|[^n])version|(^|[^a-z])release$`)
)

func all(values []string, holds func(string) bool) bool {
	return !slices.ContainsFunc(values, func(value string) bool { return !holds(value) })
}

func isNumber(value string) bool {
	_, ok := Number(value)
	return ok
}

func byNumber(a, b string) int {
	first, _ := Number(a)
	second, _ := Number(b)
	return cmp.Compare(first, second)
}

// NamesVersions reports whether a heading says that its column holds versions.
func NamesVersions(heading string) bool { return versioned(heading) && Heading(heading) != "v" }

// Scale returns the ways in which the distinct values under a heading can be ordered:
// none if it cannot tell, and several, which disagree, if nothing says which is meant.
// It knows numbers, versions, and words such as low and high.
func Scale(heading string, values []string) []Reading {
	switch {
	case len(values) == 0, !NamesVersions(heading) && isLocal(values):
		return nil
	case all(values, isNumber) && all(values, dotted):
		return decimalsOrVersions(values, NamesVersions(heading))
	case all(values, commaVersion) && NamesVersions(heading): // 3,10 is not 3,1
		return []Reading{{AsVersions, byDigitRuns, false}}
	case all(values, isNumber):
		return []Reading{{AsNumbers, byNumber, true}}
	case all(values, func(value string) bool { return quantity().MatchString(value) || value == "more" }):
		return []Reading{{Compare: by(func(value string) float64 {
			match := quantity().FindStringSubmatch(value)
			if match == nil {
				return 1e300
			}
			number, _ := Number(match[1])
			return number + float64(min(1, len(match[2])))/1e6
		})}}
	case all(values, isoDate), all(values, clockTime):
		return []Reading{{Compare: byDigitRuns}}
	}
	for _, scale := range scales {
		rank := func(value string) int {
			return slices.IndexFunc(scale, func(alike string) bool { return slices.Contains(strings.Split(alike, "|"), Heading(value)) })
		}
		if all(values, func(value string) bool { return rank(value) >= 0 }) {
			return []Reading{{Compare: by(rank)}}
		}
	}
	for _, f := range frames(values) {
		inner := f.strip(values)
		if all(inner, isNumber) && all(inner, dotted) {
			return f.around(decimalsOrVersions(inner, NamesVersions(heading) || versioned(f.prefix)))
		}
		if f.prefix == "" && all(inner, isNumber) { // such as -5C
			return f.around([]Reading{{AsNumbers, byNumber, false}})
		}
		if readings := versionReadings(inner); readings != nil {
			return f.around(readings)
		}
	}
	// Timestamps, and names such as 2x4 and 2x16, differ only in their numbers.
	if shape := digitRun().ReplaceAllString(values[0], "0"); !strings.Contains(shape, "/") &&
		all(values, func(value string) bool { return digitRun().ReplaceAllString(value, "0") == shape }) {
		runs, numbers := Reading{AsVersions, byDigitRuns, false}, Reading{AsNumbers, byDecimals, false}
		if NamesVersions(heading) || agree(values, runs, numbers) {
			return []Reading{runs}
		}
		return []Reading{numbers, runs}
	}
	return nil
}

// isLocal reports whether values that look like versions may be dates or numbers whose
// order depends on the country, such as 02.03.22 and 1.000.000.
func isLocal(values []string) bool {
	return slices.ContainsFunc(values, dottedDate) || all(values, shortDate) && slices.ContainsFunc(values, padded) ||
		all(values, thousands) && !all(values, isNumber) && slices.ContainsFunc(values, padded)
}

// ScaleAs is [Scale] for values of which the user has named the reading.
func ScaleAs(name string, values []string) ([]Reading, error) {
	if !slices.Contains(ReadingNames(), name) {
		return nil, naming.Unknown("order", name, slices.Values(ReadingNames()))
	}
	if slices.ContainsFunc(values, isDescribed) { // the scheme is that of the tags
		readings := Scale("", values)
		if at := slices.IndexFunc(readings, func(r Reading) bool { return r.Name == name }); at >= 0 {
			return readings[at : at+1], nil
		}
	}
	accepts := isNumber
	for _, f := range frames(values) {
		inner := f.strip(values)
		switch at := slices.IndexFunc(schemes, func(s scheme) bool { return s.name == name }); {
		case at >= 0:
			if accepts = schemes[at].accepts; all(inner, accepts) {
				return f.around([]Reading{{name, schemes[at].order(inner), false}}), nil
			}
		case name == AsVersions:
			if accepts = dotted; versionReadings(inner) != nil {
				return f.around(versionReadings(inner)), nil
			}
		case all(inner, isNumber):
			return f.around([]Reading{{name, byNumber, true}}), nil
		}
	}
	for _, reading := range Scale("", values) {
		if reading.Name == name {
			return []Reading{reading}, nil
		}
	}
	odd := values[max(0, slices.IndexFunc(values, func(value string) bool { return !accepts(value) }))]
	return nil, fmt.Errorf("values such as %q cannot be read as %s", odd, name)
}

// decimalsOrVersions reads values such as 3.8 and 3.11, which may have been named as versions.
func decimalsOrVersions(values []string, named bool) []Reading {
	numbers, versions := Reading{AsNumbers, byNumber, false}, Reading{AsVersions, compareReleases, false}
	isNumbers := slices.ContainsFunc(values, leadingZero)
	isVersions := named || !isNumbers && slices.ContainsFunc(values, paddedTen) && slices.ContainsFunc(values, onePlace)
	switch {
	case agree(values, numbers, versions):
		// Beside 500, the point in 2.500 may mark thousands.
		numbers.Obvious = !all(values, thousands) || agree(values, numbers, Reading{Compare: byDigitsAlone})
		return []Reading{numbers}
	case isNumbers == isVersions:
		return []Reading{numbers, versions}
	case isVersions:
		return []Reading{versions}
	}
	return []Reading{numbers}
}

// versionReadings orders versions by each scheme that they may be of.
func versionReadings(values []string) (readings []Reading) {
	if all(values, dotted) {
		return []Reading{{AsVersions, compareReleases, false}}
	}
	if slices.ContainsFunc(values, isDescribed) {
		return describedReadings(values)
	}
	if all(values, numberedBuild) {
		return []Reading{{AsVersions, parsed(parsePEP440, pythonVersion.compare)(values), false}}
	}
	possible := slices.DeleteFunc(slices.Clone(schemes), func(s scheme) bool { return !all(values, s.accepts) })
	if at := slices.IndexFunc(possible, func(s scheme) bool { return slices.ContainsFunc(values, s.owns) }); at >= 0 {
		return []Reading{{possible[at].name, possible[at].order(values), false}}
	}
	if !slices.ContainsFunc(values, startsDotted) {
		return nil // such as 7b and 500m
	}
	// Python writes no hyphen, so beside one a plus starts build metadata, which does not count.
	isBuild := all(values, isSemver) && slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, "-") })
	for _, s := range possible {
		if !slices.ContainsFunc(values, s.hints) {
			continue
		}
		reading := Reading{s.name, s.order(values), false}
		rival := reading
		if s.name == "pep440" && isBuild {
			withoutBuild := func(version string) pythonVersion {
				release, _, _ := strings.Cut(version, "+")
				return parsePEP440(release)
			}
			rival.Compare = parsed(withoutBuild, pythonVersion.compare)(values)
		}
		if !slices.ContainsFunc(readings, func(other Reading) bool { return agree(values, other, rival) }) {
			readings = append(readings, reading)
		}
	}
	if len(readings) == 1 && slices.ContainsFunc(values, mayFollowRelease) {
		parse := func(version string) []string { return parseDebian(withoutV(version)) }
		if after := (Reading{"debian", parsed(parse, compareDebian)(values), false}); !agree(values, readings[0], after) {
			readings = append(readings, after)
		}
	}
	return readings
}

// Dispute returns two values that one reading puts in rising order, or else takes for
// the same, and the other does not. It prefers two that they put in opposite orders.
func Dispute(values []string, one, other Reading) (low, high string, found bool) {
	sorted := slices.SortedStableFunc(slices.Values(values), one.Compare)
	for i := 1; i < len(sorted); i++ {
		first, second := one.Compare(sorted[i-1], sorted[i]), other.Compare(sorted[i-1], sorted[i])
		if first < 0 && second > 0 {
			return sorted[i-1], sorted[i], true
		}
		if (first == 0) != (second == 0) {
			low, high, found = sorted[i-1], sorted[i], true
		}
	}
	return low, high, found
}

func agree(values []string, one, other Reading) bool {
	_, _, found := Dispute(values, one, other)
	return !found
}

func by[T cmp.Ordered](key func(string) T) comparison {
	return func(a, b string) int { return cmp.Compare(key(a), key(b)) }
}

func byDigitRuns(a, b string) int {
	return slices.CompareFunc(digitRun().FindAllString(a, -1), digitRun().FindAllString(b, -1), compareDigits)
}

func byDigitsAlone(a, b string) int {
	return compareDigits(strings.ReplaceAll(a, ".", ""), strings.ReplaceAll(b, ".", ""))
}

// byDecimals is byDigitRuns, but that a run with one point is a number.
func byDecimals(a, b string) int {
	return slices.CompareFunc(decimal().FindAllString(a, -1), decimal().FindAllString(b, -1), func(x, y string) int {
		if strings.Count(x, ".") == 1 && strings.Count(y, ".") == 1 {
			return byNumber(x, y)
		}
		return compareReleases(x, y)
	})
}

// Direction reports whether some distinct values, as they are listed, rise and whether
// they fall, in any reading. Values with no order of their own may do either.
func Direction(heading string, values []string) (rise, fall bool) {
	readings := Scale(heading, values)
	for _, reading := range readings {
		rise = rise || slices.IsSortedFunc(values, reading.Compare)
		fall = fall || slices.IsSortedFunc(values, func(a, b string) int { return reading.Compare(b, a) })
	}
	return rise || readings == nil, fall || readings == nil
}
