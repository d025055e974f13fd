package window

import (
	"math/bits"
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
)

// state is what a search makes of the facts so far.
type state struct {
	deduce.Inference
	// standing holds the facts that the inference rests on.
	standing   []problem.Fact
	unverified []int // the vertices of ends
	// segments holds the undecided parts of the chains, in the order of testing.
	segments  []segment
	remaining int
}

// segment is neighbouring nodes of a chain that need testing.
type segment struct {
	nodes []node
	// anchored says that all are above, or all below, a bad node.
	anchored bool
}

func (s *Search) state() *state {
	if s.cached != nil {
		return s.cached
	}
	standing := slices.DeleteFunc(slices.Clone(s.facts), func(fact problem.Fact) bool { return s.Withdrawn(fact, s.skipped) })
	now := &state{Inference: deduce.Window.Infer(s.Problem, standing), standing: standing, unverified: s.Unverified(s.facts, s.skipped)}
	s.cached, now.remaining = now, len(now.unverified)
	for _, chain := range s.chains {
		var above, below, loose []node
		for _, v := range chain {
			switch {
			case now.Labels[v] != problem.Undecided || s.VertexToTest(v, s.skipped) < 0:
				now.add(loose, false)
				loose = nil
			case now.AboveBad[v]:
				above = append(above, v)
			case now.BelowBad[v]:
				below = append(below, v)
			default:
				loose = append(loose, v)
			}
		}
		now.add(loose, false)
		now.add(above, true)
		now.add(below, true)
	}
	// Anchored segments go first: a bad node found there anchors loose ones.
	slices.SortStableFunc(now.segments, func(a, b segment) int {
		switch {
		case a.anchored && !b.anchored:
			return -1
		case b.anchored && !a.anchored:
			return 1
		}
		return len(b.nodes) - len(a.nodes)
	})
	return now
}

// add notes a segment, unless it is empty, and what it costs at worst.
func (now *state) add(nodes []node, anchored bool) {
	if len(nodes) == 0 {
		return
	}
	now.segments = append(now.segments, segment{nodes, anchored})
	if anchored {
		now.remaining += bits.Len(uint(len(nodes)))
	} else {
		now.remaining += len(nodes)
	}
}
