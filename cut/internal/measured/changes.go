package measured

import "slices"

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
	class, _ := a.ClassOf(a.baseline)
	if class >= 0 && !slices.ContainsFunc(a.members(class), func(v node) bool { return v != a.baseline && a.Testable(v) }) {
		steps[class].prior = 0 // the others are measured against it, and no run can come before
	}
	return steps
}

// members returns the nodes of a class, ascending.
func (a *analysis) members(class int) []node {
	return a.Select(func(v node) bool { c, _ := a.ClassOf(v); return c == class })
}

// middleOf returns the node that halves a class.
func (a *analysis) middleOf(class int) node {
	members := a.members(class)
	return members[(len(members)-1)/2]
}
