package problem

import (
	"fmt"
	"slices"
)

// Obstacle says why a search that has nothing left to ask has not met its goal,
// or returns "" if it has. Only skips do that: what the settings call untestable
// was never part of the goal. Found returns the origins as they stand.
func (p *Problem) Obstacle(facts []Fact, labels []Label, found func() []Origin) string {
	if !slices.ContainsFunc(labels, func(mark Label) bool { return mark != Undecided }) {
		return "no vertex could be tested"
	}
	if CountSkips(facts) == 0 {
		return ""
	}
	var verdicts, skips []Fact
	for _, fact := range facts {
		if fact.Skipped() {
			skips = append(skips, fact)
		} else if !fact.Given {
			verdicts = append(verdicts, fact)
		}
	}
	verdicts = append(verdicts, p.Known...)
	isEnd := func(fact Fact) bool {
		return slices.ContainsFunc(p.Ends, func(end Fact) bool { return end.Vertex == fact.Vertex })
	}
	origins := found()
	inDoubt := slices.ContainsFunc(skips, func(fact Fact) bool { return labels[p.NodeOf(fact.Vertex)] == Undecided })
	exact := slices.ContainsFunc(origins, func(origin Origin) bool { return !origin.Suspects })
	switch {
	case len(verdicts) == 0 && (inDoubt || p.Verify):
		return "every test was skipped"
	case inDoubt && !exact && !slices.ContainsFunc(verdicts, func(fact Fact) bool { return !isEnd(fact) }):
		return "every test but those of the ends was skipped"
	case inDoubt && len(origins) == 0:
		return "an origin may be among the vertices whose tests were skipped"
	case len(origins) > 0 && p.Verify:
		return p.uncheckedEnd(verdicts, skips)
	}
	return ""
}

// uncheckedEnd keeps a test that always passes, or always fails, from blaming
// the vertex beside an end that could not be checked.
func (p *Problem) uncheckedEnd(verdicts, skips []Fact) string {
	for _, end := range p.Ends {
		skipped := slices.ContainsFunc(skips, func(fact Fact) bool { return fact.Vertex == end.Vertex })
		if skipped && !slices.ContainsFunc(verdicts, func(fact Fact) bool { return fact.Label == end.Label }) {
			return fmt.Sprintf("the %s end could not be tested, and no other test was %[1]s", p.Turn(end.Label))
		}
	}
	return ""
}
