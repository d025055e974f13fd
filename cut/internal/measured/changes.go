package measured

import (
	"math"
	"slices"
)

// change is a rise or a fall in the level, of a size to be learnt. It is a step at one of the
// nodes of a class, a ramp that is spread over many nodes, or the level at the start.
type change struct {
	// class is a step's, and is otherwise noClass.
	class int
	// from and to are the first and the last node of a ramp, in the order's numbering.
	from, to node
	// reach holds, for each tested node, the share of the change that has come by then.
	reach []float64
	// parts holds a ramp's share in each class, and nodes how many it is spread over.
	parts []float64
	nodes float64
	// prior is its chance, given that there is one more change.
	prior float64
}

const noClass = -1

func (c *change) isStep() bool { return c.class != noClass }

func (c *change) isRamp() bool { return c.parts != nil }

func (c *change) equals(other *change) bool {
	return c.class == other.class && c.from == other.from && c.to == other.to
}

// only returns the weights of an estimate of one change's size.
func only(c *change) func(*change) float64 {
	return func(other *change) float64 {
		if other == c {
			return 1
		}
		return 0
	}
}

// within returns the weights of an estimate of all that the nodes of a class bring.
func within(class int) func(*change) float64 {
	return func(c *change) float64 {
		switch {
		case c.isRamp():
			return c.parts[class]
		case c.class == class:
			return 1
		}
		return 0
	}
}

// at returns the weights of an estimate of the level at a tested node.
func at(place int) func(*change) float64 { return func(c *change) float64 { return c.reach[place] } }

// between returns the weights of an estimate of the change from one tested node to another.
func between(first, second int) func(*change) float64 {
	return func(c *change) float64 { return c.reach[second] - c.reach[first] }
}

// newSteps returns a step in each class.
func (a *analysis) newSteps() []*change {
	steps := make([]*change, a.Classes())
	for class := range steps {
		reaches, share := a.Class(class)
		steps[class] = &change{class: class, reach: make([]float64, len(a.tested)), prior: share * (1 - rampShare)}
		for _, place := range reaches {
			steps[class].reach[place] = 1
		}
	}
	return steps
}

// rampsAround returns ramps of each width, up to the whole graph, that have a node near their middle.
// On a coarse view any of them looks like a step there.
func (a *analysis) rampsAround(centre node) (ramps []*change) {
	size := float64(a.Len())
	widths := max(1, math.Log2(size)-1)
	for width := 3.0; width < 3*size; width *= 2 {
		for _, shift := range []float64{-0.25, 0, 0.25} {
			from := math.Round(float64(centre) + (shift-0.5)*width + 0.5)
			ramp := a.newRamp(node(max(0, from)), node(min(size, from+width)-1))
			ramp.prior = rampShare / widths * min(1, width/size) / 3
			if same := slices.IndexFunc(ramps, ramp.equals); same >= 0 {
				ramps[same].prior += ramp.prior
			} else if ramp.reach != nil {
				ramps = append(ramps, ramp)
			}
		}
	}
	return ramps
}

// newRamp returns a ramp to which each possible origin in a range adds as much. With fewer than two, it has no reach.
func (a *analysis) newRamp(from, to node) *change {
	ramp, counts, total := &change{class: noClass, from: from, to: to}, make([]float64, a.Classes()), 0.0
	for v := from; v <= to; v++ {
		if class, _ := a.ClassOf(v); class >= 0 {
			counts[class], total = counts[class]+1, total+1
		}
	}
	if total < 2 {
		return ramp
	}
	ramp.reach, ramp.parts, ramp.nodes = make([]float64, len(a.tested)), counts, total
	for class := range counts {
		reaches, _ := a.Class(class)
		ramp.parts[class] /= total
		for _, place := range reaches {
			ramp.reach[place] += ramp.parts[class]
		}
	}
	return ramp
}

// members returns the nodes of a class, ascending.
func (a *analysis) members(class int) []node {
	return a.Select(func(v node) bool { c, _ := a.ClassOf(v); return c == class })
}

// middleOf returns the node that halves a class.
func (a *analysis) middleOf(class int) node {
	members := a.members(class)
	return members[len(members)/2]
}
