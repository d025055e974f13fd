package measured

import (
	"math"
	"slices"

	"github.com/sonde/sonde/internal/poset"
)

// This file decides whether a search that is sure enough may end, and how.

// total returns what is known of the change from the baseline to the end.
func (j *judgement) total() mixture { return j.outlook.estimate(between(j.start(), j.end)) }

// rest is total, less the suspects' steps.
func (j *judgement) rest() mixture {
	whole := between(j.start(), j.end)
	rest := j.outlook.estimate(whole)
	for _, f := range j.suspects {
		for i := range rest {
			rest[i].mean -= f.height * whole(f.change)
		}
	}
	return rest
}

// unshown returns the nodes that must be run before a suspect is named. Nothing is blamed without
// a run to show for it, if it can have one, nor on numbers that rounding may have made.
func (j *judgement) unshown(f *finding) []node {
	nodes, wanted := slices.Clone(f.suspect.Nodes[len(f.suspect.Nodes)-1:]), 1
	if j.ties.coarse {
		nodes, wanted = append(nodes, j.Parents(f.suspect.Nodes[0])...), coarseRuns
	}
	return slices.DeleteFunc(nodes, func(v node) bool {
		return !j.Testable(v) || j.runsOf(v) >= wanted || (v != j.baseline && slices.Contains(j.GoodEnds, v))
	})
}

// checks returns the nodes that must be run before a search that is sure enough can end.
func (j *judgement) checks() (nodes []node) {
	for _, f := range j.suspects {
		nodes = append(nodes, j.unshown(f)...)
	}
	end := j.LeastTested(slices.DeleteFunc([]node{j.tested[j.start()], j.tested[j.end]}, func(v node) bool { return !j.Testable(v) }))
	switch {
	case len(nodes) > 0 || end == poset.None:
	case len(j.suspects) == 0:
		if j.runsOf(end) < 2 || j.shape() == Unsettled {
			return []node{end}
		}
	case j.runsOf(end) < endRuns: // an end that is off may be an outlier, or show a further change
		if chance, hint := j.partial(); hint > partialDoubted && chance < partialFrom {
			return []node{end}
		}
	}
	return nodes
}

// partial returns the chance that the suspects leave a part of the total unexplained that is worth telling.
// Hint is the share of the fits that estimate such a part, and do not merely leave room for one.
func (j *judgement) partial() (chance, hint float64) {
	rest, least := j.rest(), max(math.Abs(j.smallest(j.sign)), leastRest*math.Abs(j.suspects[0].height))
	for _, part := range rest {
		if math.Abs(part.mean) >= least {
			hint += part.share
		}
	}
	if j.ties.unbroken { // what the fits take for noise at an end is then likely to repeat
		for i, place := range j.places {
			if (place == j.start() || place == j.end) && math.Abs(j.heights[i]-j.likeliestFit().estimate(at(place)).mean) >= least/2 {
				hint = 1
			}
		}
	}
	return rest.beyond(least) + rest.beyond(-least), hint
}

func (a *analysis) runsOf(v node) int {
	if place := a.placeOf(v); place >= 0 {
		return a.runs[place]
	}
	return 0
}

// shape says how the level goes from the baseline to the end.
func (j *judgement) shape() Shape {
	if len(j.suspects) > 0 {
		return Stepped
	}
	total, allowed := j.total(), 1-j.Confidence
	isClear := func(side float64) bool {
		return total.beyond(j.smallest(side)) >= 0.5 && total.beyond(j.smallest(side)/4) >= 1-allowed
	}
	switch {
	case isClear(j.sign):
		return Gradual
	case isClear(-j.sign):
		return Reversed
	case slices.ContainsFunc(j.sides(), func(side float64) bool { return total.beyond(j.smallest(side)) > allowed }):
		return Unsettled
	}
	return Unchanged
}

// obstacle says why the search cannot meet its goal, or is "".
func (j *judgement) obstacle(done bool, runs int) string {
	switch {
	case !done && runs >= mostRuns:
		return "the noise is too great for a change of this size"
	case !done:
	case len(j.suspects) == 1 && j.ClearsNothing(j.suspects[0].suspect.Nodes):
		return "nothing between the ends could be measured"
	case len(j.suspects) == 0 && j.lacksAnEnd():
		return "an end could not be measured, and the change may be there"
	}
	return ""
}

// lacksAnEnd reports whether a node in scope cannot be run, and has no run above it or none below.
func (j *judgement) lacksAnEnd() bool {
	run := slices.DeleteFunc(slices.Clone(j.tested), func(v node) bool { return j.runsOf(v) == 0 })
	below, above, cleared := j.Downstream(run...), j.Upstream(run...), j.Upstream(j.GoodEnds...)
	wanted := j.Upstream(j.BadEnds...)
	for v, runnable := range j.Runnable {
		inScope := !cleared[v] && (wanted[v] || j.Origins != 1 || len(j.BadEnds) == 0)
		if inScope && !runnable && (!above[v] || !below[v]) {
			return true
		}
	}
	return len(j.GoodEnds) > 0 && !j.HasGoodEnd
}
