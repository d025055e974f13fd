package elicit

import "slices"

// patience is how often a pair that was never decided may be answered Unsure,
// under the same values of the known parents, before it is left unknown. Each
// context in which it was decided earns two more tries.
const patience = 4

// hopeless reports whether to stop asking about a swap's pair in its group.
func (t *table) hopeless(s swap) bool {
	tries := patience
	for _, unsure := range t.unsure {
		if unsure.pair == s.pair && unsure.context.differences(s.context)&t.parents == 0 {
			tries--
		}
	}
	return tries <= 0 && tries+2*len(t.groupOf(s.context).witnesses(s.pair)) <= 0
}

// standIn returns a question that differs in one attribute from one that was
// answered Unsure, and helps to imply its answer. A change that cannot matter
// settles it at once. Otherwise it takes a change of more suspects than there is
// room for parents, since one of them is then sure to be idle.
func (l *Learner) standIn(t *table, wish swap) (swap, bool) {
	changes := slices.Collect((l.domains.varying().Without(t.attribute) &^ t.relevant()).All())
	if t.suspects.Size() > t.room {
		changes = slices.AppendSeq(changes, t.suspects.All())
	}
	var hypothetical []swap
	for _, attribute := range changes {
		var neighbours []swap
		for value := range l.class.domains[attribute] {
			if neighbour := t.swap(wish.context.with(attribute, value), wish.pair); !t.wasUnsure(neighbour) {
				neighbours = append(neighbours, neighbour)
			}
		}
		// A second value of the same attribute would add nothing.
		if slices.ContainsFunc(neighbours, t.follows) {
			continue
		}
		if at := slices.IndexFunc(neighbours, func(s swap) bool { return !l.forbids(l.courses[t.attribute].detour(s)) }); at >= 0 {
			return neighbours[at], true
		}
		hypothetical = append(hypothetical, neighbours...)
	}
	if hypothetical == nil {
		return swap{}, false
	}
	return hypothetical[0], true
}

// guaranteeHolds reports whether an attribute's Unsure answers are still few
// enough for Theorem 6: the stand-ins are then its LIM strategy, and are sure to
// decide each question.
func (l *Learner) guaranteeHolds(t *table) bool {
	most := l.tolerance().UnsureAnswers
	return most > 0 && !slices.ContainsFunc(t.unsure, func(centre swap) bool {
		neighbours := 0
		for _, other := range t.unsure {
			if other.pair == centre.pair && other.context.differences(centre.context).Size() == 1 {
				neighbours++
			}
		}
		return neighbours > most
	})
}
