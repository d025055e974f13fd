package interview

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/cpt"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// givenUp reports whether to stop asking about a swap's pair in its group.
func givenUp(t *cpt.Table, s pref.Swap) bool {
	tries := patience
	for _, unsure := range t.Unsure {
		if unsure.Pair == s.Pair && unsure.Context.Differences(s.Context)&t.Parents == 0 {
			tries--
		}
	}
	return tries <= 0 && tries+triesPerWitness*len(t.GroupOf(s.Context).Witnesses(s.Pair)) <= 0
}

// standIn returns a question that differs in one attribute from one that was
// answered unsure, and helps to imply its answer. A change that cannot matter
// settles it at once. Otherwise it takes a change of more suspects than there is
// room for parents, since one of them is then sure to be idle.
func (l *Interview) standIn(t *cpt.Table, candidate pref.Swap) (pref.Swap, bool) {
	changes := slices.Collect((l.Domains.Varying().Without(t.Attribute) &^ t.Relevant()).All())
	if t.Suspects.Size() > t.Room {
		changes = slices.AppendSeq(changes, t.Suspects.All())
	}
	var hypothetical []pref.Swap
	for _, attribute := range changes {
		var neighbours []pref.Swap
		for value := range l.class.domains[attribute] {
			if neighbour := t.Swap(candidate.Context.With(attribute, value), candidate.Pair); !t.WasUnsure(neighbour) {
				neighbours = append(neighbours, neighbour)
			}
		}
		// A second value of the same attribute would add nothing.
		if slices.ContainsFunc(neighbours, t.Follows) {
			continue
		}
		if at := slices.IndexFunc(neighbours, func(s pref.Swap) bool { return !l.Forbids(l.schedules[t.Attribute].detour(s)) }); at >= 0 {
			return neighbours[at], true
		}
		hypothetical = append(hypothetical, neighbours...)
	}
	if hypothetical == nil {
		return pref.Swap{}, false
	}
	return hypothetical[0], true
}

// guaranteeHolds reports whether an attribute's unsure answers are still few
// enough for Theorem 6: the stand-ins are then its LIM strategy, and are sure to
// decide each question.
func (l *Interview) guaranteeHolds(t *cpt.Table) bool {
	most, _ := l.Tolerance()
	return most > 0 && !slices.ContainsFunc(t.Unsure, func(centre pref.Swap) bool {
		neighbours := 0
		for _, other := range t.Unsure {
			if other.Pair == centre.Pair && other.Context.Differences(centre.Context).Size() == 1 {
				neighbours++
			}
		}
		return neighbours > most
	})
}
