package theory

import (
	"math/bits"
	"slices"
)

// rivals returns, for each concept nearest the target, the instances on which
// they differ. A teaching set must hold one of each; the others follow.
func rivals(concepts []uint64, target uint64, e *effort) (nearest []uint64) {
	var bySize [65][]uint64
	for _, concept := range concepts {
		size := bits.OnesCount64(concept ^ target)
		bySize[size] = append(bySize[size], concept^target)
	}
	for _, difference := range slices.Concat(bySize[1:]...) {
		if e.spend(4); !slices.ContainsFunc(nearest, func(near uint64) bool { return near&^difference == 0 }) {
			nearest = append(nearest, difference)
		}
	}
	return nearest
}

// hit extends chosen by at most room instances, none barred, to meet every set.
func hit(sets []uint64, chosen, barred uint64, room int, e *effort) (uint64, bool) {
	var narrowest, packed uint64
	disjoint := 0
	for _, set := range sets {
		if set&chosen != 0 {
			continue
		}
		if set &^= barred; set == 0 {
			return 0, false
		}
		if narrowest == 0 || bits.OnesCount64(set) < bits.OnesCount64(narrowest) {
			narrowest = set
		}
		if set&packed == 0 {
			packed, disjoint = packed|set, disjoint+1
		}
	}
	if narrowest == 0 || disjoint > room || !e.spend(len(sets)) {
		return chosen, narrowest == 0
	}
	for ; narrowest != 0; narrowest &= narrowest - 1 {
		instance := narrowest & -narrowest
		if found, ok := hit(sets, chosen|instance, barred, room-1, e); ok {
			return found, true
		}
		barred |= instance
	}
	return 0, false
}

// teachingSet returns the fewest instances whose labels only the target has.
func teachingSet(concepts []uint64, target uint64, e *effort) uint64 {
	sets := rivals(concepts, target, e)
	for room := 0; e.spend(0); room++ {
		if found, ok := hit(sets, 0, 0, room, e); ok {
			return found
		}
	}
	return 0
}

func teachingDimensions(concepts []uint64) (td, rtd *int) {
	e, hardest := newEffort(), 0
	for _, target := range concepts {
		hardest = max(hardest, bits.OnesCount64(teachingSet(concepts, target, e)))
	}
	td, e = ifAfforded(e, hardest), newEffort()
	room := 0
	for left := concepts; e.spend(0); {
		harder := slices.DeleteFunc(slices.Clone(left), func(target uint64) bool {
			_, easy := hit(rivals(left, target, e), 0, 0, room, e)
			return easy
		})
		if len(harder) == 0 {
			break
		}
		if len(harder) == len(left) {
			room++
		}
		left = harder
	}
	return td, ifAfforded(e, room)
}
