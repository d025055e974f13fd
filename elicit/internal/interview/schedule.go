package interview

import (
	"iter"
	"slices"

	"github.com/sonde/sonde/elicit/internal/cpt"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
)

// schedule is the fixed way to finish one attribute: sort its values in every row
// of a covering array, and find each parent by a binary search between two
// contexts that disagree. This is Algorithm 2 of the paper with that search
// added; as printed, it wants two rows that differ in one attribute, which a
// covering array need not have.
//
// What the schedule still costs is known at every moment, falls with each of its
// own questions and rises with no answer. Every promise rests on that.
type schedule struct {
	space *space.Space
	table *cpt.Table
	array []pref.Context
	// skipsImplied lets a row take what the facts in other contexts imply.
	skipsImplied bool

	// The rest is worked out from the table, as it stood at basis.
	basis        basis
	rows         []row
	cost         int // of the rows
	disagreement cpt.Disagreement
}

type basis struct {
	parents, suspects set
	infers            bool
	told              int
}

// row is a context of the array, with what is known there.
type row struct {
	cpt.Observation
	cost int
}

// update catches up with the table.
func (c *schedule) update() {
	t := c.table
	// Only inference can fill in for an answer that was not given.
	now := basis{t.Parents, t.Suspects, c.skipsImplied || len(t.Unsure) > 0, len(t.Told)}
	if c.rows != nil && c.basis == now {
		return
	}
	news := t.Told[c.basis.told:]
	if c.basis.told = now.told; c.rows == nil || c.basis != now {
		c.layRows()
		news = t.Told
	}
	c.basis, c.cost = now, 0
	for i := range c.rows {
		r := &c.rows[i]
		if r.cost > 0 && slices.ContainsFunc(news, func(where pref.Context) bool { return t.MayShareOrder(where, r.Context) }) {
			if s := t.ObservedAt[r.Context]; s != nil {
				r.Ranking.Merge(s.Ranking)
			}
			if now.infers {
				t.Infer(r.Context, r.Ranking)
			}
			r.cost = r.Ranking.Cost()
		}
		c.cost += r.cost
	}
	c.disagreement = c.narrowestDisagreement()
}

func (c *schedule) layRows() {
	c.rows = make([]row, 0, len(c.array))
	laid := make(map[pref.Context]bool)
	for _, context := range c.array {
		if context = c.projected(context); !laid[context] {
			laid[context] = true
			unsorted := cpt.Observation{Context: context, Ranking: pref.NewRanking(c.table.Values)}
			c.rows = append(c.rows, row{unsorted, pref.SortCost(c.table.Values)})
		}
	}
}

// projected holds at their base values the attributes that cannot matter.
func (c *schedule) projected(context pref.Context) pref.Context {
	if c.skipsImplied {
		return context.On(c.table.Relevant())
	}
	return context
}

// narrowestDisagreement looks among the rows as well as the observations, since observations alone
// can order three values in a circle without any two of them disagreeing.
func (c *schedule) narrowestDisagreement() cpt.Disagreement {
	t := c.table
	if !t.Unexplained {
		return cpt.Disagreement{}
	}
	observations := slices.Clone(t.Observations)
	for i := range c.rows {
		observations = append(observations, &c.rows[i].Observation)
	}
	return cpt.NarrowestDisagreement(t, observations, t.Suspects)
}

// finished reports whether the attribute's parents and orders are all known.
func (c *schedule) finished() bool { return c.cost == 0 && !c.table.Unexplained }

// searches returns the most that the search now under way can still cost, and
// how many more searches may follow it.
func (c *schedule) searches() (current, later int) {
	switch {
	case c.finished():
		return 0, 0
	case c.disagreement.Between == 0:
		return 0, c.table.Room
	}
	return pref.Halvings(c.disagreement.Between.Size()), c.table.Room - 1
}

// sorting yields the questions that complete some rows, each row's binary
// insertion first.
func (c *schedule) sorting(rows []row) iter.Seq[pref.Swap] {
	return func(yield func(pref.Swap) bool) {
		for _, r := range rows {
			if r.cost > 0 && !c.table.Sort(r.Context, r.Ranking, yield) {
				return
			}
		}
	}
}

// halving returns the question that halves the disagreement, if there is one. Among the
// ways to halve it, it looks for one whose answer is not implied, and then for one
// that is not forbidden.
func (c *schedule) halving() (pref.Swap, bool) {
	between := slices.Collect(c.disagreement.Between.All())
	var question pref.Swap
	open := false
	for _, ends := range [][2]pref.Context{{c.disagreement.From, c.disagreement.To}, {c.disagreement.To, c.disagreement.From}} {
		for start := range between {
			var half set
			for i := range len(between) / 2 {
				half = half.With(between[(start+i)%len(between)])
			}
			next := c.table.Swap(c.projected(ends[0].Taking(half, ends[1])), c.disagreement.Pair)
			implied := c.table.Follows(next)
			if !implied && !c.space.Forbids(c.detour(next)) {
				return next, len(between) > 1
			}
			if !open {
				question, open = next, !implied
			}
		}
		if c.space.Forbidden == nil {
			break
		}
	}
	return question, len(between) > 1
}

// detour returns a question that tells the same as s and, if it can, is not forbidden.
func (c *schedule) detour(s pref.Swap) pref.Swap {
	if detour := c.space.Avoiding(s, ^c.table.Relevant()); !c.table.WasUnsure(detour) {
		return detour
	}
	return s
}

// advances reports whether every answer to a question lowers the cost of a row.
func (c *schedule) advances(s pref.Swap) bool {
	at := slices.IndexFunc(c.rows, func(r row) bool { return r.Context == s.Context })
	if at < 0 {
		return false
	}
	for how := pref.Better; how <= pref.Tied; how++ {
		after := slices.Clone(c.rows[at].Ranking)
		if after.Add(s.Pair, how); after.Cost() >= c.rows[at].cost {
			return false
		}
	}
	return true
}
