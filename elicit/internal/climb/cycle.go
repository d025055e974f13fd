package climb

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// step is an answer, read as a way from one outcome to a better one.
type step struct {
	to pref.Context
	by pref.Belief
}

// steps holds the answers by the outcome from which they lead. Ties are left
// out, since in an acyclic net too they can close a circle.
type steps map[pref.Context][]step

// add records an answer. If an outcome is then better than itself, it returns the
// fewest answers that show it.
func (s steps) add(b pref.Belief) (cycle []pref.Belief) {
	high, low := b.Context.With(b.Attribute, b.Pair.A), b.Context.With(b.Attribute, b.Pair.B)
	switch b.Relation {
	case pref.Tied:
		return nil
	case pref.Worse:
		high, low = low, high
	}
	s[low] = append(s[low], step{high, b})
	ways := map[pref.Context][]pref.Belief{high: {b}}
	for queue := []pref.Context{high}; len(queue) > 0 && ways[low] == nil; queue = queue[1:] {
		for _, next := range s[queue[0]] {
			if ways[next.to] == nil {
				ways[next.to], queue = append(slices.Clip(ways[queue[0]]), next.by), append(queue, next.to)
			}
		}
	}
	return ways[low]
}
