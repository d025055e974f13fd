package cut

import (
	"fmt"
	"slices"
)

// obstacle says why a search that has nothing left to ask has not met its goal,
// or returns "" if it has. Only skips do that: what the options call untestable
// was never part of the goal. Found returns the origins as they stand.
func (p *problem) obstacle(sightings []sighting, labels []label, found func() []Origin) string {
	if !slices.ContainsFunc(labels, func(mark label) bool { return mark != undecided }) {
		return "no vertex could be tested"
	}
	if countSkips(sightings) == 0 {
		return ""
	}
	var verdicts, skips []sighting
	for _, seen := range sightings {
		if seen.verdict == Skip {
			skips = append(skips, seen)
		} else if !seen.given {
			verdicts = append(verdicts, seen)
		}
	}
	verdicts = append(verdicts, p.known...)
	isEnd := func(seen sighting) bool {
		return slices.ContainsFunc(p.ends, func(end sighting) bool { return end.vertex == seen.vertex })
	}
	origins := found()
	inDoubt := slices.ContainsFunc(skips, func(seen sighting) bool { return labels[p.NodeOf(seen.vertex)] == undecided })
	exact := slices.ContainsFunc(origins, func(origin Origin) bool { return !origin.Suspects })
	switch {
	case len(verdicts) == 0 && (inDoubt || p.options.Verify):
		return "every test was skipped"
	case inDoubt && !exact && !slices.ContainsFunc(verdicts, func(seen sighting) bool { return !isEnd(seen) }):
		return "every test but those of the ends was skipped"
	case inDoubt && len(origins) == 0:
		return "an origin may be among the vertices whose tests were skipped"
	case len(origins) > 0 && p.options.Verify:
		return p.uncheckedEnd(verdicts, skips)
	}
	return ""
}

// uncheckedEnd keeps a test that always passes, or always fails, from blaming
// the vertex beside an end that could not be checked.
func (p *problem) uncheckedEnd(verdicts, skips []sighting) string {
	for _, end := range p.ends {
		skipped := slices.ContainsFunc(skips, func(seen sighting) bool { return seen.vertex == end.vertex })
		if skipped && !slices.ContainsFunc(verdicts, func(seen sighting) bool { return seen.verdict == end.verdict }) {
			return fmt.Sprintf("the %s end could not be tested, and no other test was %[1]s", p.turn(end.verdict))
		}
	}
	return ""
}
