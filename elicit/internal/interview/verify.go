package interview

import (
	"iter"
	"slices"

	"github.com/sonde/sonde/cover"
	"github.com/sonde/sonde/elicit/internal/cpt"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// ordering yields the questions that give each group an order, taking the known
// parents to be all.
func (l *Interview) ordering(t *cpt.Table) iter.Seq[pref.Swap] {
	return func(yield func(pref.Swap) bool) {
		for key := range l.class.domains.Contexts(t.Parents) {
			g, where := t.GroupOf(key), key
			if len(g.Observations) > 0 {
				where = g.Observations[len(g.Observations)-1].Context.On(t.Relevant())
			}
			if !t.Sort(where, g.Ranking, yield) {
				return
			}
		}
	}
}

// checking yields the questions that show each group's order to need no further
// parent. Only neighbours in the order are compared: m-1 questions in a context,
// where sorting again takes about m log m.
func (l *Interview) checking(c *schedule) iter.Seq[pref.Swap] {
	t := c.table
	return func(yield func(pref.Swap) bool) {
		for key := range l.class.domains.Contexts(t.Parents) {
			g := t.GroupOf(key)
			open := func(p pref.Pair) bool { return g.Ranking.Relation(p) == pref.Unknown }
			adjacent := slices.DeleteFunc(g.Ranking.AdjacentPairs(), open)
			// The pair that lags goes first, so that one context is finished
			// before the next: if a parent turns up, its order is then known.
			slices.SortStableFunc(adjacent, func(p, q pref.Pair) int { return len(g.Witnesses(p)) - len(g.Witnesses(q)) })
			for _, neighbours := range adjacent {
				for _, where := range l.uncovered(c, key, neighbours) {
					if question := t.Swap(where, neighbours); !t.Follows(question) && !yield(question) {
						return
					}
				}
			}
		}
	}
}

// uncovered returns few contexts that, with a pair's witnesses in a group, show
// every combination of values of as many suspects as there is room for.
func (l *Interview) uncovered(c *schedule, key pref.Context, p pref.Pair) (fewest []pref.Context) {
	t := c.table
	for _, r := range c.rows {
		if r.Ranking.Relation(p) == pref.Unknown && r.Context.On(t.Parents) == key {
			fewest = append(fewest, r.Context)
		}
	}
	if len(fewest) <= 1 || t.Suspects.Size() <= t.Room {
		return fewest
	}
	witnesses := t.GroupOf(key).Witnesses(p)
	if t.Room == 1 {
		return l.unseenValues(key, t.Suspects, witnesses)
	}
	// Fewer columns, or a lower strength, than the schedule's own array: so this
	// request is within the limits too, and if not the rows will do.
	array, err := cover.Array(l.class.domains.Of(t.Suspects), t.Room)
	if err != nil {
		return fewest
	}
	for _, witness := range witnesses[:min(len(witnesses), alignments)] {
		aligned := slices.DeleteFunc(l.align(array, t.Suspects, witness.On(t.Relevant())), func(where pref.Context) bool {
			return t.Implied(where, p) != pref.Unknown
		})
		if len(aligned) < len(fewest) {
			fewest = aligned
		}
	}
	return fewest
}

// align renames the values in each column of an array so that its first row is
// the given context.
func (l *Interview) align(array [][]int, columns set, first pref.Context) []pref.Context {
	contexts := make([]pref.Context, len(array))
	for i, row := range array {
		offsets := pref.ContextOf(columns, row)
		contexts[i] = first
		for column := range columns.All() {
			contexts[i] = contexts[i].With(column, (first.Value(column)+offsets.Value(column))%l.class.domains[column])
		}
	}
	return contexts
}

// unseenValues returns the fewest contexts that show each value of each column
// that the witnesses lack.
func (l *Interview) unseenValues(key pref.Context, columns set, witnesses []pref.Context) (contexts []pref.Context) {
	for column := range columns.All() {
		var seen set
		for _, witness := range witnesses {
			seen = seen.With(witness.Value(column))
		}
		next := 0
		for value := range l.class.domains[column] {
			if seen.Has(value) {
				continue
			}
			if next == len(contexts) {
				contexts = append(contexts, key)
			}
			contexts[next] = contexts[next].With(column, value)
			next++
		}
	}
	return contexts
}
