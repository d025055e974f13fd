package textio

import (
	"cmp"
	goversion "go/version"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"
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

// pattern compiles an expression when it is first needed.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func matches(expression string) func(string) bool {
	compiled := pattern(expression)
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

var pep440 = pattern(`(?i)^v?(?:(\d+)!)?(\d+(?:\.\d+)*)` + `(?:[-_.]?(alpha|a|beta|b|preview|pre|c|rc)[-_.]?(\d*))?` +
	`(?:-(\d+)|[-_.]?(post|rev|r)[-_.]?(\d*))?` + `(?:[-_.]?(dev)[-_.]?(\d*))?` + `(?:\+([a-z0-9]+(?:[-_.][a-z0-9]+)*))?$`)

type pythonVersion struct {
	epoch, release string
	pre, post, dev stage
	local          []string
}

func parsePEP440(version string) pythonVersion {
	part := pep440().FindStringSubmatch(strings.ToLower(version))
	v := pythonVersion{epoch: part[1], release: part[2]}
	v.local = strings.FieldsFunc(part[10], func(r rune) bool { return strings.ContainsRune("-_.", r) })
	if part[5] != "" || part[6] != "" {
		v.post = stage{1, part[5] + part[7]}
	}
	if part[8] != "" {
		v.dev = stage{-1, part[9]}
	}
	switch pre := part[3]; {
	case strings.HasPrefix(pre, "a"):
		v.pre = stage{-3, part[4]}
	case strings.HasPrefix(pre, "b"):
		v.pre = stage{-2, part[4]}
	case pre != "":
		v.pre = stage{-1, part[4]}
	case v.dev.level < 0 && v.post.level == 0: // 1.0.dev1 comes before 1.0a1
		v.pre.level = -4
	}
	return v
}

func (v pythonVersion) compare(other pythonVersion) int {
	// In a local version, numbers come after words.
	segments := func(a, b string) int {
		switch aIsNumber, bIsNumber := strings.Trim(a, digits) == "", strings.Trim(b, digits) == ""; {
		case aIsNumber && bIsNumber:
			return compareDigits(a, b)
		case aIsNumber:
			return 1
		case bIsNumber:
			return -1
		}
		return strings.Compare(a, b)
	}
	return cmp.Or(compareDigits(v.epoch, other.epoch), compareReleases(v.release, other.release),
		v.pre.compare(other.pre), v.post.compare(other.post), v.dev.compare(other.dev), slices.CompareFunc(v.local, other.local, segments))
}

const digits = "0123456789"

// parseDebian returns the epoch, the upstream version and the revision.
func parseDebian(version string) []string {
	var epoch, revision string
	if before, after, found := strings.Cut(version, ":"); found {
		epoch, version = before, after
	}
	if at := strings.LastIndex(version, "-"); at >= 0 {
		version, revision = version[:at], version[at+1:]
	}
	return []string{epoch, version, revision}
}

// compareDebian follows deb-version(7).
func compareDebian(a, b []string) int { return slices.CompareFunc(a, b, compareDebianPart) }

func compareDebianPart(a, b string) int {
	// A tilde comes before the end, and letters before the other signs.
	weight := func(c byte) int {
		switch {
		case c == '~':
			return -1
		case c == 0 || c >= 'A':
			return int(c)
		}
		return int(c) + 256
	}
	cut := func(text string) (signs []byte, number, rest string) {
		start := strings.IndexAny(text+"0", digits)
		rest = strings.TrimLeft(text[start:], digits)
		return []byte(text[:start]), text[start : len(text)-len(rest)], rest
	}
	for a != "" || b != "" {
		aSigns, aNumber, aRest := cut(a)
		bSigns, bNumber, bRest := cut(b)
		signs := comparePadded(aSigns, bSigns, func(x, y byte) int { return cmp.Compare(weight(x), weight(y)) })
		if order := cmp.Or(signs, compareDigits(aNumber, bNumber)); order != 0 {
			return order
		}
		a, b = aRest, bRest
	}
	return 0
}

const mavenWords = `alpha|beta|milestone|rc|cr|snapshot|ga|final|release|sp`

var (
	mavenQualifier = pattern(`(` + mavenWords + `|[abm])[.-]?(\d*)`)
	mavenLevels    = map[string]int{
		"alpha": -5, "a": -5, "beta": -4, "b": -4, "milestone": -3, "m": -3, "rc": -2, "cr": -2, "snapshot": -1, "sp": 1,
	}
)

// mavenVersion is a release with the qualifiers that Maven knows.
type mavenVersion struct {
	release    string
	qualifiers []stage
}

func parseMaven(version string) mavenVersion {
	version = strings.ToLower(withoutV(version))
	rest := strings.TrimLeft(version, digits+".")
	v := mavenVersion{release: strings.TrimSuffix(version, rest)}
	for _, part := range mavenQualifier().FindAllStringSubmatch(rest, -1) {
		v.qualifiers = append(v.qualifiers, stage{mavenLevels[part[1]], part[2]})
	}
	return v
}

func (v mavenVersion) compare(other mavenVersion) int {
	return cmp.Or(compareReleases(v.release, other.release), comparePadded(v.qualifiers, other.qualifiers, stage.compare))
}

// CompareNaturally orders any text as people do, with runs of digits as numbers. It is a guess, fit only for suggestions.
func CompareNaturally(a, b string) int { return compareDebianPart(a, b) }
