package theory

import (
	"math/bits"
	"slices"
)

// shatter visits the shattered sets, by their size and their smallest cell, and
// goes on to the supersets of those for which visit returns true.
func shatter(cells [][]uint64, candidates uint64, e *effort, visit func(size, smallest, candidates int) bool) {
	smallest := len(cells[0])
	for _, cell := range cells {
		candidates, smallest = candidates&spaceOf(cell).open, min(smallest, len(cell))
		e.spend(2 * len(cell))
	}
	if !visit(bits.Len(uint(len(cells)))-1, smallest, bits.OnesCount64(candidates)) {
		return
	}
	finer := make([][]uint64, 2*len(cells))
	for ; candidates != 0 && e.spend(0); candidates &= candidates - 1 {
		for i, cell := range cells {
			finer[2*i], finer[2*i+1] = split(cell, candidates&-candidates)
		}
		shatter(finer, candidates&(candidates-1), e, visit)
	}
}

func vcDimension(concepts []uint64) *int {
	e, largest := newEffort(), 0
	e.left *= vcdEffortFactor
	shatter([][]uint64{slices.Clone(concepts)}, ^uint64(0), e, func(size, smallest, candidates int) bool {
		largest = max(largest, size)
		return size+min(candidates, bits.Len(uint(smallest))-1) > largest
	})
	return ifAfforded(e, largest)
}

// extremal relies on a class shattering at least as many sets as it has concepts,
// and exactly as many only if it is extremal.
func extremal(concepts []uint64) *bool {
	e, shattered := newEffort(), 0
	shatter([][]uint64{slices.Clone(concepts)}, ^uint64(0), e, func(int, int, int) bool {
		shattered++
		return shattered <= len(concepts)
	})
	return ifAfforded(e, shattered == len(concepts))
}

// maximal reports whether every further concept would raise the VC dimension of
// a class that is not maximum.
func maximal(concepts []uint64, instances, vcd int) *bool {
	everything := ^uint64(0) >> (64 - instances)
	// If a class holds each concept's opposite, its missing patterns come in
	// pairs, and one concept cannot complete a set.
	if !slices.ContainsFunc(concepts, func(concept uint64) bool { return !has(concepts, everything&^concept) }) {
		return new(false)
	}
	e := newEffort()
	for added := uint64(0); added <= everything && e.spend(addedConceptCost); added++ {
		if has(concepts, added) {
			continue
		}
		raised := false
		shatter([][]uint64{append(slices.Clone(concepts), added)}, everything, e, func(size, smallest, candidates int) bool {
			raised = raised || size > vcd
			return !raised && size+min(candidates, bits.Len(uint(smallest))-1) > vcd
		})
		if !raised {
			return ifAfforded(e, false)
		}
	}
	return ifAfforded(e, true)
}
