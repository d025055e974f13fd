package cut

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/sonde/sonde/internal/poset"
)

const maxWorlds = 4096

// worldCount returns how many worlds to imagine over an order: as many as keep
// a choice to some milliseconds, and never fewer than 256.
func worldCount(order *poset.Order, most int) int {
	return min(most, 64*max(4, (1<<21)/max(1, order.Size())))
}

// worlds is a sample of equally likely truths about a region, one a column. A
// test is informative if it splits them evenly.
type worlds struct {
	region
	count int
	bad   *poset.Matrix
	// The tests taken so far divide the worlds into cells that they cannot
	// tell apart. Both slices are nil while there is one cell.
	cellOf, cellSize []int32
	tally, touched   []int32 // scratch for gain
}

// singleFault returns worlds with one origin each, drawn from suspects in
// proportion to prior, which is by the whole order's numbers. Equally likely
// suspects get a world each if there is room, which makes the counts exact.
func singleFault(r region, suspects []node, prior []float64) *worlds {
	weights := pick(prior, r.global(suspects))
	count := worldCount(r.Order, maxWorlds)
	if even := slices.Min(weights) == slices.Max(weights); !even || len(suspects) > count {
		suspects = pick(suspects, stratified(weights, min(count, 64*len(suspects))))
	}
	w := &worlds{region: r, count: len(suspects), bad: r.NewMatrix(len(suspects))}
	for world, origin := range suspects {
		w.bad.Set(origin, world)
	}
	r.Spread(w.bad)
	return w
}

// stratified draws count indices in proportion to their weights, one from each
// equal slice of the total. The jitter avoids beating with a regular graph.
func stratified(weights []float64, count int) []node {
	jitter := rand.New(rand.NewPCG(uint64(len(weights)), uint64(count)))
	step := sum(weights) / float64(count)
	drawn := make([]node, count)
	at, reached := 0, weights[0]
	for i := range drawn {
		for target := (float64(i) + jitter.Float64()) * step; reached <= target && at < len(weights)-1; {
			at++
			reached += weights[at]
		}
		drawn[i] = node(at)
	}
	return drawn
}

func sum(values []float64) float64 {
	total := 0.0
	for _, value := range values {
		total += value
	}
	return total
}

// nLogN holds n·log2(n) for every size that a cell can have.
var nLogN = sync.OnceValue(func() []float64 {
	table := make([]float64, maxWorlds+1)
	for n := 2; n < len(table); n++ {
		table[n] = float64(n) * math.Log2(float64(n))
	}
	return table
})

// gain returns the bits that a test of v adds to the tests already taken.
func (w *worlds) gain(v node) float64 {
	table, failing := nLogN(), w.bad.Count(v)
	if w.cellOf == nil {
		return (table[w.count] - (table[failing] + table[w.count-failing])) / float64(w.count)
	}
	if failing == 0 || failing == w.count {
		return 0
	}
	w.touched = w.touched[:0]
	for i, word := range w.bad.Row(v) {
		for ; word != 0; word &= word - 1 {
			cell := w.cellOf[i*64+bits.TrailingZeros64(word)]
			if w.tally[cell]++; w.tally[cell] == 1 {
				w.touched = append(w.touched, cell)
			}
		}
	}
	total := 0.0
	for _, cell := range w.touched {
		size, part := w.cellSize[cell], w.tally[cell]
		total += table[size] - (table[part] + table[size-part])
		w.tally[cell] = 0
	}
	return total / float64(w.count)
}

// take notes that a node of the whole order is being tested.
func (w *worlds) take(global node) {
	v := w.local(global)
	if v == none {
		return
	}
	if w.cellOf == nil {
		w.cellOf, w.cellSize, w.tally = make([]int32, w.count), []int32{0}, make([]int32, w.count)
	}
	renumbered := make([]int32, 2*len(w.cellSize)) // one more than the new cell
	w.cellSize = w.cellSize[:0]
	for world, cell := range w.cellOf {
		half := 2 * cell
		if w.bad.Has(v, world) {
			half++
		}
		if renumbered[half] == 0 {
			w.cellSize = append(w.cellSize, 0)
			renumbered[half] = int32(len(w.cellSize))
		}
		w.cellOf[world] = renumbered[half] - 1
		w.cellSize[w.cellOf[world]]++
	}
}

// best returns the allowed node with the highest positive score, or none. Both
// allowed and the result use the whole order's numbers.
func (r region) best(allowed func(global node) bool, score func(local node) float64) node {
	chosen, highest := none, 0.0
	for v, global := range r.nodes {
		if allowed(global) {
			if value := score(node(v)); value > highest {
				chosen, highest = global, value
			}
		}
	}
	return chosen
}

// cheapestSplit returns the allowed test with the most gain for its price.
func (w *worlds) cheapestSplit(allowed func(node) bool, price []float64) node {
	return w.best(allowed, func(v node) float64 { return w.gain(v) / price[w.nodes[v]] })
}

// waste returns the share of worlds in which a test of v proves nothing that
// must be proven. Any exact search has to test each origin and each last good
// node; only its other tests are a matter of skill.
func (w *worlds) waste(v node) float64 {
	needed := 0
	for i, failing := range w.bad.Row(v) {
		origin, lastGood := failing, ^failing
		for _, parent := range w.Parents(v) {
			origin &^= w.bad.Row(parent)[i]
		}
		for _, child := range w.Children(v) {
			lastGood &= w.bad.Row(child)[i]
		}
		needed += bits.OnesCount64(origin | lastGood)
	}
	return 1 - float64(needed)/float64(w.count)
}
