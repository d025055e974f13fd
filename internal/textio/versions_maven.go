package textio

import (
	"cmp"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
)

const mavenWords = `alpha|beta|milestone|rc|cr|snapshot|ga|final|release|sp`

var (
	mavenQualifier = lazy.Regexp(`(` + mavenWords + `|[abm])[.-]?(\d*)`)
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
