package theory

import (
	"math/bits"
	"slices"
)

// swap is an instance: is value better than the one that outcome has?
type swap struct {
	outcome          []int
	attribute, value int
}

// combinations lists the outcomes that vary in some attributes and are 0 elsewhere.
func combinations(sizes []int, attributes uint64) [][]int {
	outcomes := [][]int{make([]int, len(sizes))}
	for attribute, size := range sizes {
		for _, outcome := range outcomes {
			for value := 1; value < size && attributes>>attribute&1 == 1; value++ {
				outcomes = append(outcomes, slices.Clone(outcome))
				outcomes[len(outcomes)-1][attribute] = value
			}
		}
	}
	return outcomes
}

// swapsOf lists the instances, or returns nil if there are too many.
func swapsOf(sizes []int) (swaps []swap) {
	outcomes := 1
	for _, size := range sizes {
		if outcomes *= size; outcomes > maxInstances {
			return nil
		}
	}
	for _, outcome := range combinations(sizes, ^uint64(0)) {
		for attribute, present := range outcome {
			for value := range present {
				swaps = append(swaps, swap{outcome, attribute, value})
			}
		}
	}
	if len(swaps) > maxInstances {
		return nil
	}
	return swaps
}

// permutations lists every way to give places to some values.
func permutations(values int) [][]int {
	if values == 0 {
		return [][]int{{}}
	}
	var all [][]int
	for _, shorter := range permutations(values - 1) {
		for at := range values {
			all = append(all, slices.Insert(slices.Clone(shorter), at, values-1))
		}
	}
	return all
}

// tablesOn returns the labels that each table on some parents gives an
// attribute's instances, or nil if there are more than most.
func tablesOn(sizes []int, attribute int, parents uint64, swaps []swap, most int) []uint64 {
	tables, orders := []uint64{0}, permutations(sizes[attribute])
	for _, context := range combinations(sizes, parents) {
		if len(tables)*len(orders) > most {
			return nil
		}
		var longer []uint64
		for _, place := range orders {
			var row uint64
			for i, s := range swaps {
				applies := s.attribute == attribute
				for parent, value := range context {
					applies = applies && (parents>>parent&1 == 0 || s.outcome[parent] == value)
				}
				if applies && place[s.value] < place[s.outcome[attribute]] {
					row |= 1 << i
				}
			}
			for _, table := range tables {
				longer = append(longer, table|row)
			}
		}
		tables = longer
	}
	return tables
}

// enumerate returns every complete acyclic net as a concept, or nil if there are
// more than most. It adds one attribute at a time, in every order.
func enumerate(sizes []int, mostParents int, swaps []swap, most int) []uint64 {
	if slices.Max(sizes) > 9 || len(sizes) > 6 {
		return nil
	}
	netsOn := make([][]uint64, 1<<len(sizes))
	netsOn[0] = []uint64{0}
	for placed := uint64(1); placed < 1<<len(sizes); placed++ {
		var nets []uint64
		for last := range sizes {
			earlier := placed &^ (1 << last)
			for parents := range placed + 1 {
				if earlier == placed || parents&^earlier != 0 || bits.OnesCount64(parents) != min(mostParents, bits.OnesCount64(earlier)) {
					continue
				}
				if nets = extend(nets, netsOn[earlier], tablesOn(sizes, last, parents, swaps, most), most); nets == nil {
					return nil
				}
			}
		}
		netsOn[placed] = nets
	}
	return netsOn[len(netsOn)-1]
}

// extend adds to nets each smaller net with each table, or returns nil if that
// makes more than most.
func extend(nets, smaller, tables []uint64, most int) []uint64 {
	if tables == nil || len(smaller)*len(tables) > most {
		return nil
	}
	for _, net := range smaller {
		for _, table := range tables {
			nets = append(nets, net|table)
		}
	}
	slices.Sort(nets)
	if nets = slices.Compact(nets); len(nets) > most {
		return nil
	}
	return nets
}
