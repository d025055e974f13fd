package problem

import "slices"

// Label is what is known of a node.
type Label uint8

// The labels.
const (
	Undecided Label = iota
	Good
	Bad
)

// String returns the label's name in lower case.
func (l Label) String() string { return [...]string{"undecided", "good", "bad"}[l] }

// Fact is a verdict on a vertex. In a search for a fix it has been turned round,
// so that being bad is always what flows downstream.
type Fact struct {
	Vertex int
	// Label is Undecided if the test was skipped.
	Label Label
	// Given marks what was stated beforehand, and shown by no test of this search.
	Given bool
}

// Skipped reports whether the vertex could not be tested.
func (f Fact) Skipped() bool { return f.Label == Undecided }

// CountSkips returns how many of some facts are skips.
func CountSkips(facts []Fact) int {
	skips := 0
	for _, fact := range facts {
		if fact.Skipped() {
			skips++
		}
	}
	return skips
}

// Conflict is facts that no bad set fits: a bad vertex at or upstream of a good one.
type Conflict struct {
	Bad, Good Fact
	// Again is set for a window: a bad vertex downstream of the good one.
	Again *Fact
}

// FactsAround returns the verdicts on some nodes, then those on their parents.
func (p *Problem) FactsAround(nodes []node, facts []Fact) []Fact {
	around := slices.Clone(nodes)
	for _, v := range nodes {
		for _, parent := range p.Parents(v) {
			if !slices.Contains(around, parent) {
				around = append(around, parent)
			}
		}
	}
	var found []Fact
	for _, v := range around {
		for _, fact := range facts {
			if p.NodeOf(fact.Vertex) == v && !fact.Skipped() {
				found = append(found, fact)
			}
		}
	}
	return found
}
