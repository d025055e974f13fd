package rank

import (
	"iter"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/dominance"
)

// firstOfTies returns the outcome that stands for all those that plain ties join
// to one. Such a tie changes no other attribute's row.
func firstOfTies(plain []*dominance.Moves, outcome []int) []int {
	first := slices.Clone(outcome)
	for attribute, m := range plain {
		if m.HasTies {
			first[attribute] = m.Tied[m.At(outcome)+outcome[attribute]].First()
		}
	}
	return first
}

// improvements is the graph of an acyclic net's outcomes that are the first of their ties.
type improvements struct {
	numbering
	moves []*dominance.Moves
	// tiedChildren holds, by attribute, those that depend on it and have ties.
	tiedChildren [][]int
}

func newImprovements(plain []*dominance.Moves, numbers numbering) *improvements {
	g := &improvements{numbers, plain, make([][]int, len(plain))}
	for attribute, m := range plain {
		for _, parent := range m.Parents {
			if m.HasTies {
				g.tiedChildren[parent] = append(g.tiedChildren[parent], attribute)
			}
		}
	}
	return g
}

// above yields the outcomes to which ties, and then one improving flip, lead.
func (g *improvements) above(index int) iter.Seq[int] {
	return func(yield func(int) bool) {
		both := make([]int, 2*len(g.moves))
		from, to := g.load(index, both[:len(g.moves)]), both[len(g.moves):]
		copy(to, from)
		for attribute, m := range g.moves {
			at := m.At(from)
			for value := range m.Better[at+from[attribute]].All() {
				if to[attribute] = value; m.Tied[at+value].First() != value {
					continue
				}
				if !g.spread(g.tiedChildren[attribute], from, to, index+(value-from[attribute])*g.strides[attribute], yield) {
					return
				}
			}
			to[attribute] = from[attribute]
		}
	}
}

// spread yields an outcome for each value that the children could take, by a tie,
// before their parent's flip: after it, those may be tied no more.
func (g *improvements) spread(children []int, from, to []int, index int, yield func(int) bool) bool {
	if len(children) == 0 {
		return yield(index)
	}
	child, m := children[0], g.moves[children[0]]
	var firsts set
	for value := range m.Tied[m.At(from)+from[child]].All() {
		firsts = firsts.With(m.Tied[m.At(to)+value].First())
	}
	for value := range firsts.All() {
		if !g.spread(children[1:], from, to, index+(value-from[child])*g.strides[child], yield) {
			return false
		}
	}
	return true
}
