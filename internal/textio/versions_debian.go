package textio

import (
	"cmp"
	"slices"
	"strings"
)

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
