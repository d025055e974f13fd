package textio

import (
	"cmp"
	goversion "go/version"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/sonde/sonde/internal/lazy"
)

// scheme is one ecosystem's way of writing and ordering versions.
type scheme struct {
	name    string
	accepts func(version string) bool
	// order returns how to compare some versions that it accepts.
	order func(versions []string) comparison
	// owns reports whether a version is written as in no other scheme, and hints
	// whether it suggests this one, which would otherwise accept almost anything.
	owns, hints func(version string) bool
}

func matches(expression string) func(string) bool {
	compiled := lazy.Regexp(expression)
	return func(text string) bool { return compiled().MatchString(text) }
}

func never(string) bool  { return false }
func always(string) bool { return true }

var schemes = []scheme{
	{"semver", isSemver, parsed(asSemver, semver.Compare), never, always},
	{"pep440", func(v string) bool { return pep440().MatchString(v) }, parsed(parsePEP440, pythonVersion.compare),
		matches(`\d-r\d+$`), always}, // Alpine's revisions run as Python's post-releases
	{"go", func(v string) bool { return goversion.IsValid(withGo(v)) }, parsed(withGo, goversion.Compare), matches(`^go\d`), never},
	{"debian", matches(`^(\d+:)?\d[A-Za-z0-9.+~-]*$`), parsed(parseDebian, compareDebian),
		matches(`~|^\d+:|ubuntu|[+.]dfsg|\+deb\d`), matches(`-\d[^-]*$|^\d+\.\d+\.\d+[a-z]$`)},
	{"maven", matches(`(?i)^v?\d+(\.\d+)*([.-]?(` + mavenWords + `)([.-]?\d+)?|[.-]?[abm]\d+)*$`), parsed(parseMaven, mavenVersion.compare),
		matches(`SNAPSHOT|\.(Final|RELEASE|GA)$|[.-](M|CR|SP)\d`), matches(`(?i)snapshot|final|release|ga$|sp|cr|milestone|m\d`)},
}

var (
	// numberedBuild matches the builds of Java and Flutter, which count though semver says that they do not.
	numberedBuild = matches(`^[vV]?\d+(\.\d+)+\+\d+$`)
	// mayFollowRelease matches what semver or Python puts before a release, and its authors often after.
	mayFollowRelease = matches(`(?i)\d[abc]$|\d-(p|pl|patch|hotfix|hf|fix|update|u|rev|post|build)[.-]?\d*$|\d-\d+-[a-z]+$`)
)

// parsed compares by a key, which it works out once for each version.
func parsed[Key any](parse func(string) Key, compare func(a, b Key) int) func([]string) comparison {
	return func(versions []string) comparison {
		keys := make(map[string]Key, len(versions))
		for _, version := range versions {
			keys[version] = parse(version)
		}
		return func(a, b string) int { return compare(keys[a], keys[b]) }
	}
}

func withoutV(version string) string {
	if len(version) > 1 && (version[0] == 'v' || version[0] == 'V') {
		return version[1:]
	}
	return version
}

func asSemver(version string) string { return "v" + withoutV(version) }
func isSemver(version string) bool   { return semver.IsValid(asSemver(version)) }

func withGo(version string) string { return "go" + strings.TrimPrefix(version, "go") }

// compareDigits compares whole numbers of any length. An empty one is 0.
func compareDigits(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// comparePadded compares two lists as if the shorter went on with zero values.
func comparePadded[T any](a, b []T, compare func(a, b T) int) int {
	length := max(len(a), len(b))
	padded := func(list []T) []T { return append(slices.Clip(list), make([]T, length-len(list))...) }
	return slices.CompareFunc(padded(a), padded(b), compare)
}

// compareReleases compares dotted numbers, of which 1.0 and 1.0.0 are the same.
func compareReleases(a, b string) int {
	return comparePadded(strings.Split(withoutV(a), "."), strings.Split(withoutV(b), "."), compareDigits)
}

// stage is a step on the way to a release, which is level 0, or after it.
type stage struct {
	level  int
	number string
}

func (s stage) compare(other stage) int {
	return cmp.Or(cmp.Compare(s.level, other.level), compareDigits(s.number, other.number))
}
