package poset

import (
	"math/bits"
	"slices"
)

// SearchCost returns the tests that binary searches of the chains take at
// worst: the sum of ceil(log2(length+1)).
func SearchCost(chains [][]Node) int {
	cost := 0
	for _, chain := range chains {
		cost += bits.Len(uint(len(chain)))
	}
	return cost
}

// tuningLimit is the largest product of an order's size and width for which
// CheapChains looks beyond the cover that it is given.
const tuningLimit = 4_000_000

// mostTunedNodes keeps the closure that CheapChains then needs, which is quadratic, to 32 MB.
const mostTunedNodes = 1 << 14

// CheapChains returns a partition of the marked nodes whose SearchCost is
// small, and no more than that of cover. The cost is concave in the lengths,
// so a few long chains and many short ones often beat the fewest chains.
func (o *Order) CheapChains(marked []bool, cover Cover) [][]Node {
	if len(cover.Chains) < 2 || o.Size()*len(cover.Chains) > tuningLimit || o.Len() > mostTunedNodes {
		return cover.Chains
	}
	ancestors := o.Closure()
	best := rebalance(cover.Chains, ancestors)
	rest := slices.Clone(marked)
	var longest [][]Node
	for nextTry := 1; len(longest) < len(cover.Chains); {
		chain := o.longestChain(rest)
		if len(chain) < 3 {
			break
		}
		for _, v := range chain {
			rest[v] = false
		}
		if longest = append(longest, chain); len(longest) == nextTry {
			nextTry += (nextTry + 1) / 2
			chains := rebalance(slices.Concat(longest, o.MinimumCover(rest).Chains), ancestors)
			if SearchCost(chains) < SearchCost(best) {
				best = chains
			}
		}
	}
	return best
}

// rebalance shortens chains to just under a power of two wherever the nodes
// taken off fit into others at no cost.
func rebalance(chains [][]Node, ancestors *Matrix) [][]Node {
	chains = slices.Clone(chains)
	slices.SortStableFunc(chains, func(a, b []Node) int { return excess(a) - excess(b) })
	for donor := range chains {
		for len(chains[donor]) > 0 {
			after := shorten(chains, donor, ancestors)
			if after == nil {
				break
			}
			chains = after
		}
	}
	return slices.DeleteFunc(chains, func(chain []Node) bool { return len(chain) == 0 })
}

// excess returns how many nodes a chain must lose to cost one test less.
func excess(chain []Node) int { return len(chain) - (1<<bits.Len(uint(len(chain)))-1)/2 }

// shorten returns the chains with the donor's excess moved away, or nil if it
// does not fit elsewhere.
func shorten(chains [][]Node, donor int, ancestors *Matrix) [][]Node {
	chains = slices.Clone(chains)
	left := excess(chains[donor])
	var kept []Node
	for i, v := range chains[donor] {
		if left > len(chains[donor])-i {
			return nil
		}
		if left > 0 && adopt(chains, donor, v, ancestors) {
			left--
		} else {
			kept = append(kept, v)
		}
	}
	if left > 0 {
		return nil
	}
	chains[donor] = kept
	return chains
}

// adopt puts v into a copy of some chain that has room for it.
func adopt(chains [][]Node, donor int, v Node, ancestors *Matrix) bool {
	for i, chain := range chains {
		if full := len(chain)&(len(chain)+1) == 0; full || i == donor {
			continue
		}
		at, _ := slices.BinarySearch(chain, v)
		if (at == 0 || ancestors.Has(v, int(chain[at-1]))) && (at == len(chain) || ancestors.Has(chain[at], int(v))) {
			chains[i] = slices.Insert(slices.Clip(chain), at, v)
			return true
		}
	}
	return false
}
