package contexts

import "slices"

// planChecks returns panels in which each end of every cut edge meets each end
// of every other. If the edges were of neither context alone, each context
// would differ from them at some end, and a panel with both would show it.
func planChecks(ends [][]node, arity int) [][]node {
	var checks [][]node
	if arity == 3 {
		ends = pairUp(ends)
		for i, edge := range ends {
			for _, other := range slices.Concat(ends[i+1:]...) {
				checks = append(checks, append(slices.Clip(edge), other))
			}
		}
		return checks
	}
	all := slices.Concat(ends...)
	if len(ends) > 1 && len(all) <= arity {
		return [][]node{all}
	}
	if len(ends) == 1 {
		return nil
	}
	blocks := slices.Collect(slices.Chunk(all, arity/2))
	for i, block := range blocks {
		for _, other := range blocks[i+1:] {
			checks = append(checks, slices.Concat(block, other))
		}
	}
	return checks
}

// pairUp joins the edges that have only one end two by two, so that they fill
// their panels. The two meet in any panel that holds the pair.
func pairUp(ends [][]node) [][]node {
	if len(ends) < 3 {
		return ends
	}
	var pairs [][]node
	var single []node
	for _, edge := range ends {
		if len(edge) == 2 {
			pairs = append(pairs, edge)
		} else {
			single = append(single, edge[0])
		}
	}
	// The joined pairs go first, since the last group is never asked whole.
	joined := slices.Collect(slices.Chunk(single[:len(single)&^1], 2))
	if len(pairs) == 0 && len(single)%2 == 0 {
		return append(joined[:len(joined)-1], single[len(single)-2:len(single)-1], single[len(single)-1:])
	}
	if len(single)%2 == 1 {
		pairs = append(pairs, single[len(single)-1:])
	}
	return append(joined, pairs...)
}

// checkCount returns the most panels that planChecks returns for some chains.
func checkCount(chains, arity int) int {
	switch {
	case chains < 2:
		return 0
	case arity == 3:
		return chains * (chains - 1)
	case 2*chains <= arity:
		return 1
	}
	blocks := (2*chains + arity/2 - 1) / (arity / 2)
	return blocks * (blocks - 1) / 2
}
