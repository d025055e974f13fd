package exact

// Strategy is a way of choosing the next test.
type Strategy uint8

// The strategies, as in package cut.
const (
	Auto Strategy = iota
	Chains
	Edges
)

// chooser proposes the tests of one round, in the whole order's numbers.
type chooser interface {
	// next returns the best allowed test beside those taken, or none.
	next(allowed func(node) bool) node
	// take notes that a node is being tested.
	take(v node)
}

func (s *Search) chooser(now *state, b *budget) chooser {
	switch {
	case s.strategy == Edges:
		return shortestPath{s.Knowledge, now}
	case s.strategy == Chains:
		return midpoints{b}
	case now.target != nil:
		return s.newBisection(now.OpenRegion, *now.target, s.Likely)
	}
	return s.newGreedy(now.OpenRegion)
}

// midpoints is the algorithm of section 3.2: a binary search on each chain.
type midpoints struct{ budget *budget }

func (m midpoints) next(func(node) bool) node { return m.budget.midpoint() }

func (midpoints) take(node) {}
