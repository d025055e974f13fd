package posterior

import (
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/cut/internal/sampling"
)

// decide sets what follows from the confidences: whether to stop, and what to report.
func (b *Belief[P]) decide() {
	sc := b.scorer
	// Nothing is blamed without a run to show for it, if it can have one.
	unshown := func(s Suspect) bool { return sc.testable[s.last()] && !sc.LooksBad(s.last()) }
	b.Done = b.Confidence >= sc.Confidence && sc.runs > 0
	if i := slices.IndexFunc(b.Suspects, unshown); b.Done && i >= 0 {
		b.Done, b.check = false, b.Suspects[i].last()
	}
	b.Blocked = len(sc.First) == 0 || b.Done && len(b.Suspects) == 1 && sc.ClearsNothing(b.Suspects[0].Nodes)
	for i, s := range b.Suspects {
		b.Suspects[i].Sure = s.Confidence >= sc.Confidence && !unshown(s) && !b.Blocked
	}
}

// ClearsNothing reports whether several suspects are all that could be origins above
// them, or above a bad end.
func (e *Evidence) ClearsNothing(suspects []node) bool {
	if len(suspects) == 1 {
		return false
	}
	above := e.Upstream(slices.Concat(e.BadEnds, suspects)...)
	return len(suspects) == len(e.Select(func(v node) bool { return above[v] && e.classOf[v] >= 0 }))
}

// complete reports whether the search is over and has met its goal.
func (b *Belief[P]) complete() bool { return b.Done && !b.Blocked }

// candidates returns the fewest nodes that hold, at the confidence asked for, the
// origin that most needs a test.
func (b *Belief[P]) candidates() int {
	count, left := 0, b.scorer.Confidence*sampling.Sum(b.focus.mass)
	for _, part := range slices.Backward(slices.Sorted(slices.Values(b.focus.mass))) {
		if left <= 0 {
			break
		}
		count, left = count+1, left-part
	}
	return count
}

// classify labels the nodes as they are if the sure suspects are right.
// More says that further origins are possible.
func (b *Belief[P]) classify() (labels []problem.Label, more bool) {
	e := b.scorer.Evidence
	var possible, certain []node
	for _, s := range b.Suspects {
		if s.Sure {
			possible = append(possible, s.Nodes...)
			if len(s.Nodes) == 1 || e.Runnable[s.last()] {
				certain = append(certain, s.last())
			}
		}
	}
	cleared, maybeBad := e.Upstream(slices.Concat(e.GoodEnds, possible)...), e.Downstream(possible...)
	searched, shows := b.complete() && b.exhaustive && !b.reversed, e.Upstream(e.Marked(e.testable)...)
	labels = make([]problem.Label, e.Len())
	for v, isBad := range e.Downstream(certain...) {
		switch {
		case isBad:
			labels[v] = problem.Bad
		case maybeBad[v]:
		case cleared[v] || searched && e.classOf[v] >= 0 && shows[v]:
			labels[v] = problem.Good
		default:
			more = true
		}
	}
	return labels, more
}
