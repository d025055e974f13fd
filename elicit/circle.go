package elicit

import "slices"

// step is an answer, read as a way from one outcome to a better one.
type step struct {
	to context
	by belief
}

// steps holds the answers by the outcome from which they lead. Ties are left
// out, since in an acyclic net too they can close a circle.
type steps map[context][]step

// add records an answer. If an outcome is then better than itself, it returns the
// fewest answers that show it.
func (s steps) add(b belief) (circle []belief) {
	high, low := b.context.with(b.attribute, b.pair.a), b.context.with(b.attribute, b.pair.b)
	switch b.relation {
	case tied:
		return nil
	case worse:
		high, low = low, high
	}
	s[low] = append(s[low], step{high, b})
	ways := map[context][]belief{high: {b}}
	for queue := []context{high}; len(queue) > 0 && ways[low] == nil; queue = queue[1:] {
		for _, next := range s[queue[0]] {
			if ways[next.to] == nil {
				ways[next.to], queue = append(slices.Clip(ways[queue[0]]), next.by), append(queue, next.to)
			}
		}
	}
	return ways[low]
}
