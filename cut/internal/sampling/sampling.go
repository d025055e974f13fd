// Package sampling draws from discrete distributions that are given as weights.
package sampling

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Sum adds values from first to last. A vectorised sum would round otherwise, and
// break ties between tests differently from one processor to another.
func Sum(values []float64) float64 {
	total := 0.0
	for _, value := range values {
		total += value
	}
	return total
}

// Normalise turns logarithms of odds into probabilities, in place.
func Normalise(logOdds []float64) {
	highest := slices.Max(logOdds)
	for i := range logOdds {
		logOdds[i] = math.Exp(logOdds[i] - highest)
	}
	total := Sum(logOdds)
	for i := range logOdds {
		logOdds[i] /= total
	}
}

// Odds returns the odds that a logarithm stands for, capped so that they can be multiplied.
func Odds(logOdds float64) float64 { return math.Exp(min(mostLogOdds, logOdds)) }

// Stratified draws count indices in proportion to their weights, one from each
// equal slice of the total. The jitter avoids beating with a regular graph.
func Stratified(weights []float64, count int) []int32 {
	jitter := rand.New(rand.NewPCG(uint64(len(weights)), uint64(count)))
	step := Sum(weights) / float64(count)
	drawn := make([]int32, count)
	at, reached := 0, weights[0]
	for i := range drawn {
		for target := (float64(i) + jitter.Float64()) * step; reached <= target && at < len(weights)-1; {
			at++
			reached += weights[at]
		}
		drawn[i] = int32(at)
	}
	return drawn
}

// Size returns how many hypotheses to draw, up to most, over a graph with some
// number of nodes and edges: fewer as the graph grows, at 64 to a word.
func Size(nodesAndEdges, most int) int {
	return min(most, 64*max(leastWords, wordsInAPass/max(1, nodesAndEdges)))
}
