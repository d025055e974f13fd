package poset

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/internal/testkit"
	"pgregory.net/rapid"
)

func TestCondenseKeepsReachability(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		graph := testkit.DrawGraph(t, 1, 40)
		below, c := testkit.Below(graph), Condense(graph)
		closure := c.Closure()
		for from := range graph.Len() {
			for to := range graph.Len() {
				reaches, returns := below[from]>>to&1 == 1, below[to]>>from&1 == 1
				if closure.Has(c.NodeOf(to), int(c.NodeOf(from))) != reaches || (c.NodeOf(to) == c.NodeOf(from)) != (reaches && returns) {
					t.Fatalf("vertices %d and %d are related wrongly", from, to)
				}
			}
		}
	})
}

func checkPartition(t *rapid.T, order *Order, marked []bool, chains [][]Node) {
	t.Helper()
	closure := order.Closure()
	for _, chain := range chains {
		for i := 1; i < len(chain); i++ {
			if !closure.Has(chain[i], int(chain[i-1])) {
				t.Fatalf("%v is not a chain", chain)
			}
		}
	}
	if covered := slices.Sorted(slices.Values(slices.Concat(chains...))); !slices.Equal(covered, order.Marked(marked)) {
		t.Fatalf("the chains hold %v, not %v", covered, order.Marked(marked))
	}
}

// A partition into chains and an antichain of one size prove each other optimal.
func TestCoverProvesItself(t *testing.T) {
	testkit.Check(t, 1000, func(t *rapid.T) {
		order := Condense(testkit.DrawGraph(t, 1, 120)).Order
		marked := slices.Repeat([]bool{true}, order.Len())
		if rapid.Bool().Draw(t, "only some") {
			marked = rapid.SliceOfN(rapid.Bool(), order.Len(), order.Len()).Draw(t, "marked")
		}
		cover, closure := order.MinimumCover(marked), order.Closure()
		checkPartition(t, order, marked, cover.Chains)
		if len(cover.Antichain) != len(cover.Chains) {
			t.Fatalf("%d chains, but an antichain of %d", len(cover.Chains), len(cover.Antichain))
		}
		for _, u := range cover.Antichain {
			for _, v := range cover.Antichain {
				if !marked[u] || u != v && closure.Has(u, int(v)) {
					t.Fatalf("%v is not an antichain of marked nodes", cover.Antichain)
				}
			}
		}
		cheap := order.CheapChains(marked, cover)
		checkPartition(t, order, marked, cheap)
		if SearchCost(cheap) > SearchCost(cover.Chains) {
			t.Fatalf("the cheap chains cost %d, the cover %d", SearchCost(cheap), SearchCost(cover.Chains))
		}
	})
}

func TestCheapChainsImproveOnMostCovers(t *testing.T) {
	const covers = 400
	random, improved := rand.New(rand.NewPCG(2, 2)), 0
	for trial := range covers {
		order := Condense(testkit.Random(random, 1+random.IntN(120), 3*random.Float64(), trial%5 == 0)).Order
		marked := make([]bool, order.Len())
		for v := range marked {
			marked[v] = trial%2 == 0 || random.IntN(3) > 0
		}
		if cover := order.MinimumCover(marked); SearchCost(order.CheapChains(marked, cover)) < SearchCost(cover.Chains) {
			improved++
		}
	}
	if improved < covers/2 {
		t.Errorf("CheapChains improved on only %d of %d covers", improved, covers)
	}
}

func TestLongPath(t *testing.T) {
	order := Condense(testkit.Line(300_000)).Order
	if cover := order.MinimumCover(slices.Repeat([]bool{true}, order.Len())); len(cover.Chains) != 1 {
		t.Errorf("a path has %d chains", len(cover.Chains))
	}
}
