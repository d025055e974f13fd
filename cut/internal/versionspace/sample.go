// Package versionspace samples the cuts that fit the verdicts so far, and scores a
// test by how evenly it splits them. Each cut is one bit of every node's row, so
// that one pass over the graph spreads them all.
package versionspace

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/sonde/sonde/cut/internal/sampling"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Sample is some equally likely cuts of a region.
type Sample struct {
	poset.Region
	count int
	bad   *poset.Matrix // a column to a cut
	// The tests taken so far divide the cuts into cells that they cannot
	// tell apart. Both slices are nil while there is one cell.
	cellOf, cellSize []int32
	tally, touched   []int32 // scratch for Gain
}

// SingleFault returns cuts with one origin each, drawn from local suspects in
// proportion to prior, which is by global number, or nil. Equally likely suspects get a
// cut each if there is room.
func SingleFault(r poset.Region, suspects []node, prior []float64) *Sample {
	weights := slices.Repeat([]float64{1}, len(suspects))
	if prior != nil {
		weights = poset.Pick(prior, r.Global(suspects))
	}
	return SingleFaultByWeight(r, suspects, weights)
}

// SingleFaultByWeight is SingleFault with a weight for each suspect.
func SingleFaultByWeight(r poset.Region, suspects []node, weights []float64) *Sample {
	count := sampling.Size(r.Size(), maxSingleFaults)
	if even := slices.Min(weights) == slices.Max(weights); !even || len(suspects) > count {
		suspects = poset.Pick(suspects, sampling.Stratified(weights, min(count, drawsPerSuspect*len(suspects))))
	}
	s := &Sample{Region: r, count: len(suspects), bad: r.NewMatrix(len(suspects))}
	for column, origin := range suspects {
		s.bad.Set(origin, column)
	}
	r.Spread(s.bad)
	return s
}

// nLogN holds n·log2(n) for every size that a cell can have.
var nLogN = sync.OnceValue(func() []float64 {
	table := make([]float64, max(maxSingleFaults, maxManyFaults)+1)
	for n := 2; n < len(table); n++ {
		table[n] = float64(n) * math.Log2(float64(n))
	}
	return table
})

// Gain returns the bits that a test of local node v adds to the tests already taken.
func (s *Sample) Gain(v node) float64 {
	table, failing := nLogN(), s.bad.Count(v)
	if s.cellOf == nil {
		return (table[s.count] - (table[failing] + table[s.count-failing])) / float64(s.count)
	}
	if failing == 0 || failing == s.count {
		return 0
	}
	s.touched = s.touched[:0]
	for i, word := range s.bad.Row(v) {
		for ; word != 0; word &= word - 1 {
			cell := s.cellOf[i*64+bits.TrailingZeros64(word)]
			if s.tally[cell]++; s.tally[cell] == 1 {
				s.touched = append(s.touched, cell)
			}
		}
	}
	total := 0.0
	for _, cell := range s.touched {
		size, part := s.cellSize[cell], s.tally[cell]
		total += table[size] - (table[part] + table[size-part])
		s.tally[cell] = 0
	}
	return total / float64(s.count)
}

// Take notes that a node of the whole order is being tested.
func (s *Sample) Take(global node) {
	v := s.Local(global)
	if v == poset.None {
		return
	}
	if s.cellOf == nil {
		s.cellOf, s.cellSize, s.tally = make([]int32, s.count), []int32{0}, make([]int32, s.count)
	}
	renumbered := make([]int32, 2*len(s.cellSize)) // one more than the new cell
	s.cellSize = s.cellSize[:0]
	for column, cell := range s.cellOf {
		half := 2 * cell
		if s.bad.Has(v, column) {
			half++
		}
		if renumbered[half] == 0 {
			s.cellSize = append(s.cellSize, 0)
			renumbered[half] = int32(len(s.cellSize))
		}
		s.cellOf[column] = renumbered[half] - 1
		s.cellSize[s.cellOf[column]]++
	}
}

// CheapestSplit returns the allowed test with the most gain for its price, or
// poset.None. All is by global number.
func (s *Sample) CheapestSplit(allowed func(node) bool, price []float64) node {
	return s.Best(allowed, func(v node) float64 { return s.Gain(v) / price[s.Nodes[v]] })
}

// Waste returns the share of cuts in which a test of local node v proves nothing
// that must be proven. Any exact search has to test each origin and each last good
// node; only its other tests are a matter of skill.
func (s *Sample) Waste(v node) float64 {
	needed := 0
	for i, failing := range s.bad.Row(v) {
		origin, lastGood := failing, ^failing
		for _, parent := range s.Parents(v) {
			origin &^= s.bad.Row(parent)[i]
		}
		for _, child := range s.Children(v) {
			lastGood &= s.bad.Row(child)[i]
		}
		needed += bits.OnesCount64(origin | lastGood)
	}
	return 1 - float64(needed)/float64(s.count)
}
