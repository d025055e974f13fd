package theory

import (
	"math/bits"
	"slices"
)

// game decides whether a learner can finish within a budget. What has been
// decided of a space is kept as the range in which its cost lies.
type game struct {
	*effort
	known map[space][2]int
	// play decides a position that is not yet known.
	play func(concepts []uint64, moves []move, budget int) bool
}

// move is an instance, with the size of the smaller part that it splits off.
type move struct {
	instance uint64
	minority int
}

func (g *game) within(concepts []uint64, budget int) bool {
	if len(concepts) == 1 || budget <= 0 {
		return len(concepts) == 1
	}
	position := spaceOf(concepts)
	bounds, seen := g.known[position]
	if !seen {
		bounds = [2]int{1, bits.OnesCount64(position.open)}
	}
	if g.spend(len(concepts)); budget < bounds[0] || budget >= bounds[1] || !g.spend(visitCost+len(concepts)*bounds[1]/2) {
		return budget >= bounds[0]
	}
	var moves []move
	for open := position.open; open != 0; open &= open - 1 {
		with, shift := 0, bits.TrailingZeros64(open)
		for _, concept := range concepts {
			with += int(concept >> shift & 1)
		}
		moves = append(moves, move{open & -open, min(with, len(concepts)-with)})
	}
	slices.SortStableFunc(moves, func(a, b move) int { return b.minority - a.minority })
	won := g.play(concepts, moves, budget)
	if won {
		bounds[1] = budget
	} else {
		bounds[0] = budget + 1
	}
	g.known[position] = bounds
	return won
}

// least returns the smallest budget, from a lower bound up, that is enough.
func (g *game) least(concepts []uint64, budget int) *int {
	for concepts = slices.Clone(concepts); !g.within(concepts, budget); {
		budget++
	}
	return ifAfforded(g.effort, budget)
}

func newGame() *game { return &game{effort: newEffort(), known: map[space][2]int{}} }

// parts splits concepts by a move, the smaller part first.
func parts(concepts []uint64, m move) (smaller, larger []uint64) {
	without, with := split(concepts, m.instance)
	if len(with) < len(without) {
		return with, without
	}
	return without, with
}

// halvingSuffices reports whether predicting with the majority stays within a
// number of mistakes.
func halvingSuffices(concepts []uint64, mistakes int) bool {
	return bits.Len(uint(len(concepts)))-1 <= mistakes
}

// mistakeBound is Littlestone's dimension: whichever instance comes, one of its
// labels must leave less to lose.
func mistakeBound(concepts []uint64, atLeast int) *int {
	g := newGame()
	g.play = func(concepts []uint64, moves []move, budget int) bool {
		return !slices.ContainsFunc(moves, func(m move) bool {
			if m.minority < 1<<budget {
				return false
			}
			smaller, larger := parts(concepts, m)
			return !g.within(smaller, budget-1) && !g.within(larger, budget-1)
		})
	}
	return g.least(concepts, atLeast)
}

func queryBound(concepts []uint64, atLeast int) *int {
	g := newGame()
	g.play = func(concepts []uint64, moves []move, budget int) bool {
		return slices.ContainsFunc(moves, func(m move) bool {
			if bits.Len(uint(len(concepts)-m.minority-1)) >= budget {
				return false
			}
			smaller, larger := parts(concepts, m)
			return g.within(larger, budget-1) && g.within(smaller, budget-1)
		})
	}
	return g.least(concepts, atLeast)
}

// selfDirected needs no going back: fewer concepts never cost more, so any
// prediction whose failure is affordable is as good as another.
func selfDirected(concepts []uint64, atLeast int) *int {
	g := newGame()
	g.play = func(concepts []uint64, moves []move, budget int) bool {
		if halvingSuffices(concepts, budget) {
			return true
		}
		for _, m := range slices.Backward(moves) {
			if smaller, larger := parts(concepts, m); g.within(smaller, budget-1) {
				return g.within(larger, budget)
			}
		}
		return slices.ContainsFunc(moves, func(m move) bool {
			smaller, larger := parts(concepts, m)
			return g.within(larger, budget-1) && g.within(smaller, budget)
		})
	}
	return g.least(concepts, atLeast)
}
