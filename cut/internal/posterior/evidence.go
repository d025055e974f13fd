package posterior

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/sampling"
	"github.com/sonde/sonde/internal/poset"
)

// Evidence is where runs have been made, arranged for weighing explanations. When a
// node turns out not to be runnable, a search makes it anew and adds the runs again.
type Evidence struct {
	Space
	Borders
	testable []bool // by node: what is worth testing
	tested   []testedNode
	runs     int
	classes  []class
	classOf  []int32   // by node; -1 where no origin can be
	share    []float64 // by node: its prior, as a share of all possible origins'
	// unexplained is the logarithm of the odds that a bad end has no origin above it.
	unexplained float64
}

// testedNode is a node that has been run, or is a bad end.
type testedNode struct {
	node   node
	runs   int
	badEnd bool
}

// class holds the possible origins that reach the same tested nodes, and so explain
// the runs equally well.
type class struct {
	reaches []int // places in Evidence.tested, ascending
	weight  float64
}

// newEvidence returns the evidence of no run. An origin with nothing testable
// downstream would never show, and is left out.
func newEvidence(space Space) *Evidence {
	e := &Evidence{
		Space: space, testable: space.worthTesting(),
		classes: []class{{weight: 1}}, classOf: make([]int32, space.Len()), share: make([]float64, space.Len()),
	}
	possible := e.Scope()
	for v, visible := range e.Upstream(append(e.Marked(e.testable), e.BadEnds...)...) {
		possible[v] = possible[v] && visible
	}
	total, above, explained := sumAt(e.Prior, e.Marked(possible)), e.Upstream(e.BadEnds...), 0.0
	for v := range e.classOf {
		if !possible[v] {
			e.classOf[v] = -1
		} else if e.share[v] = e.Prior[v] / total; above[v] {
			explained += e.share[v]
		}
	}
	e.unexplained = math.Log(endGivenWrongly * max(explained, leastShare))
	for _, end := range e.BadEnds {
		e.include(end).badEnd = true
	}
	e.Borders = e.findBorders()
	return e
}

func sumAt(values []float64, at []node) float64 { return sampling.Sum(poset.Pick(values, at)) }

// add notes one run of a node.
func (e *Evidence) add(v node) {
	e.include(v).runs++
	e.runs++
}

func (e *Evidence) placeOf(v node) int {
	return slices.IndexFunc(e.tested, func(t testedNode) bool { return t.node == v })
}

// include returns a node's entry. A new one splits the classes.
func (e *Evidence) include(at node) *testedNode {
	if i := e.placeOf(at); i >= 0 {
		return &e.tested[i]
	}
	upstream := e.Upstream(at)
	renumbered := make([]int32, 2*len(e.classes)) // one more than the new class
	var classes []class
	for v, old := range e.classOf {
		if old < 0 {
			continue
		}
		half := 2 * old
		if upstream[v] {
			half++
		}
		if renumbered[half] == 0 {
			reaches := e.classes[old].reaches
			if upstream[v] {
				reaches = append(slices.Clip(reaches), len(e.tested))
			}
			classes = append(classes, class{reaches: reaches})
			renumbered[half] = int32(len(classes))
		}
		e.classOf[v] = renumbered[half] - 1
		classes[e.classOf[v]].weight += e.share[v]
	}
	e.classes, e.tested = classes, append(e.tested, testedNode{node: at})
	return &e.tested[len(e.tested)-1]
}

// LeastTested returns, of some nodes, the first with the fewest runs, or poset.None.
func (e *Evidence) LeastTested(nodes []node) node {
	if len(nodes) == 0 {
		return none
	}
	runs := func(v node) int {
		if i := e.placeOf(v); i >= 0 {
			return e.tested[i].runs
		}
		return 0
	}
	return slices.MinFunc(nodes, func(a, b node) int { return runs(a) - runs(b) })
}

// covers reports whether class a reaches every tested node that class b does.
func (e *Evidence) covers(a, b int) bool {
	wider, narrower := e.classes[a].reaches, e.classes[b].reaches
	return len(wider) >= len(narrower) && !slices.ContainsFunc(narrower, func(place int) bool {
		_, found := slices.BinarySearch(wider, place)
		return !found
	})
}

// likeliestIn returns a node to stand for each of some classes.
func (e *Evidence) likeliestIn(classes []int) []node {
	best := slices.Repeat([]node{none}, len(e.classes))
	for v, c := range e.classOf {
		if c >= 0 && (best[c] == none || e.share[v] >= e.share[best[c]]) {
			best[c] = node(v)
		}
	}
	places := make([]node, len(classes))
	for i, c := range classes {
		places[i] = best[c]
	}
	return places
}
