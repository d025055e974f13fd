package textio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
)

var pep440 = lazy.Regexp(`(?i)^v?(?:(\d+)!)?(\d+(?:\.\d+)*)` + `(?:[-_.]?(alpha|a|beta|b|preview|pre|c|rc)[-_.]?(\d*))?` +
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
