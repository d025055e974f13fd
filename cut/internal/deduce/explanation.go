package deduce

import (
	"math/bits"
	"slices"
)

// FailureSet holds some of up to MaxFailures failures, by their place in a list.
type FailureSet uint64

// MaxFailures is the most failures that one explanation can hold.
const MaxFailures = 64

// Explains returns, for each node, those of some failures that a fault there would explain.
func (r *OpenRegion) Explains(failures []node) []FailureSet {
	sets := make([]FailureSet, r.Len())
	for i, failure := range failures {
		sets[failure] = 1 << i
	}
	for v := node(r.Len()) - 1; v >= 0; v-- {
		for _, parent := range r.Parents(v) {
			sets[parent] |= sets[v]
		}
	}
	return sets
}

// Explanation is some failures, with the nodes at which one fault would cause them all.
type Explanation struct {
	Failures, Suspects []node
}

// Explain accounts for failures by few faults: a greedy set cover.
func (r *OpenRegion) Explain(all []node) []Explanation {
	var explanations []Explanation
	for failures := range slices.Chunk(all, MaxFailures) {
		explains := r.Explains(failures)
		for left := ^FailureSet(0) >> (MaxFailures - len(failures)); left != 0; {
			var most FailureSet
			for _, set := range explains {
				if bits.OnesCount64(uint64(set&left)) > bits.OnesCount64(uint64(most)) {
					most = set & left
				}
			}
			found := Explanation{Suspects: r.Select(func(v node) bool { return explains[v]&most == most })}
			for i, failure := range failures {
				if most>>i&1 == 1 {
					found.Failures = append(found.Failures, failure)
				}
			}
			explanations, left = append(explanations, found), left&^most
		}
	}
	return explanations
}
