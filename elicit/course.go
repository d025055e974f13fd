package elicit

import (
	"iter"
	"slices"
)

// course is the fixed way to finish one attribute: sort its values in every row
// of a covering array, and find each parent by a binary search between two
// contexts that disagree. This is Algorithm 2 of the paper with that search
// added; as printed, it wants two rows that differ in one attribute, which a
// covering array need not have.
//
// What the course still costs is known at every moment, falls with each of its
// own questions and rises with no answer. Every promise rests on that.
type course struct {
	menu  *menu
	table *table
	array []context
	// frugal lets a row take what the facts in other contexts imply.
	frugal bool

	// The rest is worked out from the table, as it stood at basis.
	basis basis
	rows  []row
	cost  int // of the rows
	rift  rift
}

type basis struct {
	parents, suspects set
	infers            bool
	told              int
}

// row is a context of the array, with what is known there.
type row struct {
	site
	cost int
}

// rift is two contexts that agree on the known parents and compare a pair
// differently. One of the suspects between them is a parent.
type rift struct {
	from, to context
	pair     pair
	between  set // empty if there is no rift
}

// update catches up with the table.
func (c *course) update() {
	t := c.table
	// Only inference can fill in for an answer that was not given.
	now := basis{t.parents, t.suspects, c.frugal || len(t.unsure) > 0, len(t.told)}
	if c.rows != nil && c.basis == now {
		return
	}
	news := t.told[c.basis.told:]
	if c.basis.told = now.told; c.rows == nil || c.basis != now {
		c.layRows()
		news = t.told
	}
	c.basis, c.cost = now, 0
	for i := range c.rows {
		r := &c.rows[i]
		if r.cost > 0 && slices.ContainsFunc(news, func(where context) bool { return t.mayShareOrder(where, r.context) }) {
			if s := t.siteAt[r.context]; s != nil {
				r.ranking.merge(s.ranking)
			}
			if now.infers {
				t.infer(r.context, r.ranking)
			}
			r.cost = r.ranking.cost()
		}
		c.cost += r.cost
	}
	c.rift = c.narrowestRift()
}

func (c *course) layRows() {
	c.rows = make([]row, 0, len(c.array))
	laid := make(map[context]bool)
	for _, context := range c.array {
		if context = c.plain(context); !laid[context] {
			laid[context] = true
			c.rows = append(c.rows, row{site{context, newRanking(c.table.values)}, sortCost(c.table.values)})
		}
	}
}

// plain holds at their base values the attributes that cannot matter.
func (c *course) plain(context context) context {
	if c.frugal {
		return context.on(c.table.relevant())
	}
	return context
}

// narrowestRift looks among the rows as well as the sites, since sites alone
// can order three values in a circle without any two of them disagreeing.
func (c *course) narrowestRift() rift {
	t := c.table
	if !t.torn {
		return rift{}
	}
	sites := slices.Clone(t.sites)
	for i := range c.rows {
		sites = append(sites, &c.rows[i].site)
	}
	return narrowestAmong(t, sites, t.suspects)
}

// narrowestAmong returns the rift with the fewest suspects between some sites.
func narrowestAmong(t *table, sites []*site, suspects set) (narrowest rift) {
	sites = slices.DeleteFunc(slices.Clone(sites), func(s *site) bool { return !t.groupOf(s.context).torn })
	for i, to := range sites {
		for _, from := range sites[:i] {
			apart := from.context.differences(to.context)
			between := apart & suspects
			if apart&t.parents != 0 || narrowest.between != 0 && between.Size() >= narrowest.between.Size() {
				continue
			}
			if p, found := from.ranking.dispute(to.ranking); found {
				narrowest = rift{from.context, to.context, p, between}
			}
		}
	}
	return narrowest
}

// finished reports whether the attribute's parents and orders are all known.
func (c *course) finished() bool { return c.cost == 0 && !c.table.torn }

// searches returns the most that the search now under way can still cost, and
// how many more searches may follow it.
func (c *course) searches() (current, later int) {
	switch {
	case c.finished():
		return 0, 0
	case c.rift.between == 0:
		return 0, c.table.room
	}
	return halvings(c.rift.between.Size()), c.table.room - 1
}

// sorting yields the questions that complete some rows, each row's binary
// insertion first.
func (c *course) sorting(rows []row) iter.Seq[swap] {
	return func(yield func(swap) bool) {
		for _, r := range rows {
			if r.cost > 0 && !c.table.sort(r.context, r.ranking, yield) {
				return
			}
		}
	}
}

// sort yields the next question of a binary insertion and then, in case that
// cannot be asked, the other open ones. It returns false if yield did.
func (t *table) sort(c context, known ranking, yield func(swap) bool) bool {
	next, most := known.insertion()
	if most > 0 && !yield(t.swap(c, next)) {
		return false
	}
	for _, p := range known.unknownPairs() {
		if p != next && !yield(t.swap(c, p)) {
			return false
		}
	}
	return true
}

// halving returns the question that halves the rift, if there is one. Among the
// ways to halve it, it looks for one whose answer is not implied, and then for one
// that is not forbidden.
func (c *course) halving() (swap, bool) {
	between := slices.Collect(c.rift.between.All())
	var question swap
	open := false
	for _, ends := range [][2]context{{c.rift.from, c.rift.to}, {c.rift.to, c.rift.from}} {
		for start := range between {
			var half set
			for i := range len(between) / 2 {
				half = half.With(between[(start+i)%len(between)])
			}
			next := c.table.swap(c.plain(ends[0].taking(half, ends[1])), c.rift.pair)
			implied := c.table.follows(next)
			if !implied && !c.menu.forbids(c.detour(next)) {
				return next, len(between) > 1
			}
			if !open {
				question, open = next, !implied
			}
		}
		if c.menu.bans == nil {
			break
		}
	}
	return question, len(between) > 1
}

// detour returns a question that tells the same as s and, if it can, is not forbidden.
func (c *course) detour(s swap) swap {
	if detour := c.menu.avoiding(s, ^c.table.relevant()); !c.table.wasUnsure(detour) {
		return detour
	}
	return s
}

// advances reports whether every answer to a question lowers the cost of a row.
func (c *course) advances(s swap) bool {
	at := slices.IndexFunc(c.rows, func(r row) bool { return r.context == s.context })
	if at < 0 {
		return false
	}
	for how := better; how <= tied; how++ {
		after := slices.Clone(c.rows[at].ranking)
		if after.add(s.pair, how); after.cost() >= c.rows[at].cost {
			return false
		}
	}
	return true
}
