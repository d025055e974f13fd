package textio

import (
	"cmp"
	"slices"

	"github.com/sonde/sonde/internal/lazy"
)

// described matches what git describe prints: a tag, the commits since, and the last of them.
var described = lazy.Regexp(`^(.+)-(\d+)-g([0-9a-f]{4,})(?:-dirty)?$`)

func isDescribed(version string) bool { return described().MatchString(version) }

// describedReadings orders versions by their tags, and then by the commits since.
func describedReadings(values []string) []Reading {
	type place struct{ tag, since string }
	places, commits := map[string]place{}, map[place]string{}
	var tags []string
	for _, value := range values {
		at := place{tag: value}
		if part := described().FindStringSubmatch(value); part != nil {
			if at = (place{part[1], part[2]}); cmp.Or(commits[at], part[3]) != part[3] {
				return nil // they lie on different branches
			}
			commits[at] = part[3]
		}
		places[value], tags = at, append(tags, at.tag)
	}
	readings := versionReadings(slices.Compact(slices.Sorted(slices.Values(tags))))
	for i, byTag := range readings {
		readings[i].Compare = func(a, b string) int {
			return cmp.Or(byTag.Compare(places[a].tag, places[b].tag), compareDigits(places[a].since, places[b].since))
		}
	}
	return readings
}
