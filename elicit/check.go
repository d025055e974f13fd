package elicit

import (
	"iter"
	"slices"

	"github.com/sonde/sonde/cover"
)

// ordering yields the questions that give each group an order, taking the known
// parents to be all.
func (l *Learner) ordering(t *table) iter.Seq[swap] {
	return func(yield func(swap) bool) {
		for key := range l.class.domains.contexts(t.parents) {
			g, where := t.groupOf(key), key
			if len(g.sites) > 0 {
				where = g.sites[len(g.sites)-1].context.on(t.relevant())
			}
			if !t.sort(where, g.ranking, yield) {
				return
			}
		}
	}
}

// checking yields the questions that show each group's order to need no further
// parent. Only neighbours in the order are compared: m-1 questions in a context,
// where sorting again takes about m log m.
func (l *Learner) checking(c *course) iter.Seq[swap] {
	t := c.table
	return func(yield func(swap) bool) {
		for key := range l.class.domains.contexts(t.parents) {
			g := t.groupOf(key)
			links := slices.DeleteFunc(g.ranking.links(), func(p pair) bool { return g.ranking.relation(p) == unknown })
			// The pair that lags goes first, so that one context is finished
			// before the next: if a parent turns up, its order is then known.
			slices.SortStableFunc(links, func(p, q pair) int { return len(g.witnesses(p)) - len(g.witnesses(q)) })
			for _, link := range links {
				for _, where := range l.uncovered(c, key, link) {
					if question := t.swap(where, link); !t.follows(question) && !yield(question) {
						return
					}
				}
			}
		}
	}
}

// witnesses returns the contexts in which a pair has been compared.
func (g *group) witnesses(p pair) (contexts []context) {
	for _, s := range g.sites {
		if s.ranking.relation(p) != unknown {
			contexts = append(contexts, s.context)
		}
	}
	return contexts
}

// alignments is how many witnesses a fresh covering array is tried against.
const alignments = 4

// uncovered returns few contexts that, with a pair's witnesses in a group, show
// every combination of values of as many suspects as there is room for.
func (l *Learner) uncovered(c *course, key context, p pair) (fewest []context) {
	t := c.table
	for _, r := range c.rows {
		if r.ranking.relation(p) == unknown && r.context.on(t.parents) == key {
			fewest = append(fewest, r.context)
		}
	}
	if len(fewest) <= 1 || t.suspects.Size() <= t.room {
		return fewest
	}
	witnesses := t.groupOf(key).witnesses(p)
	if t.room == 1 {
		return l.unseenValues(key, t.suspects, witnesses)
	}
	// Fewer columns, or a lower strength, than the course's own array: so this
	// request is within the limits too, and if not the rows will do.
	array, err := cover.Array(l.class.domains.of(t.suspects), t.room)
	if err != nil {
		return fewest
	}
	for _, witness := range witnesses[:min(len(witnesses), alignments)] {
		aligned := slices.DeleteFunc(l.align(array, t.suspects, witness.on(t.relevant())), func(where context) bool {
			return t.implied(where, p) != unknown
		})
		if len(aligned) < len(fewest) {
			fewest = aligned
		}
	}
	return fewest
}

// align renames the values in each column of an array so that its first row is
// the given context.
func (l *Learner) align(array [][]int, columns set, first context) []context {
	contexts := make([]context, len(array))
	for i, row := range array {
		offsets := contextOf(columns, row)
		contexts[i] = first
		for column := range columns.All() {
			contexts[i] = contexts[i].with(column, (first.value(column)+offsets.value(column))%l.class.domains[column])
		}
	}
	return contexts
}

// unseenValues returns the fewest contexts that show each value of each column
// that the witnesses lack.
func (l *Learner) unseenValues(key context, columns set, witnesses []context) (contexts []context) {
	for column := range columns.All() {
		var seen set
		for _, witness := range witnesses {
			seen = seen.With(witness.value(column))
		}
		next := 0
		for value := range l.class.domains[column] {
			if seen.Has(value) {
				continue
			}
			if next == len(contexts) {
				contexts = append(contexts, key)
			}
			contexts[next] = contexts[next].with(column, value)
			next++
		}
	}
	return contexts
}
