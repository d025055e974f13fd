package interview

import (
	"math"

	"github.com/sonde/sonde/cover"
	"github.com/sonde/sonde/elicit/internal/cpt"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// Tolerance returns how many unsure and wrong answers near any one question the paper's Theorem 6 mends.
func (l *Interview) Tolerance() (unsure, wrong int) {
	if l.poll != nil {
		return 0, l.poll.MaxWrong
	}
	return max(0, l.Domains.Varying().Size()-2-2*l.class.maxParents), 0
}

// answersFor returns the most answers that a number of facts can take, with the checks.
func (l *Interview) answersFor(facts int) int {
	return facts*l.votesEach() + l.repeated + l.options.Check
}

// Plan returns the interview's cost as it stood before the first fact or, once
// they are told, after those of Options.Carried.
func (l *Interview) Plan() (lowerBound, worstCase int) {
	// If nothing depends on anything, each neighbouring pair must still be seen
	// in the rows of a covering array. And an answer gives at most one bit.
	checks, bits := 0, 0.0
	for attribute := range l.Asked().All() {
		values := l.class.domains[attribute]
		checks += (values - 1) * cover.LowerBound(l.class.domains.Of(l.class.others(attribute)), l.class.maxParents)
		for i := 2; i <= values; i++ {
			bits += math.Log2(float64(i))
		}
	}
	return max(checks, int(math.Ceil(bits-1e-9))), l.answersFor(l.promise.total)
}

// WorstCase is that of the plan, raised by unsure answers and by facts that were not asked for and did not help.
func (l *Interview) WorstCase() int {
	return max(l.answersFor(l.limit()), len(l.told)+l.Progress().Remaining)
}

// promise limits the number of facts, for answers that are not unsure.
type promise struct {
	total int
	// each limits the facts on each attribute. It is loose enough to rarely
	// bind; it is there so that what can remain falls as attributes finish.
	each []int
}

// renew promises the facts so far plus the most that the fixed schedules can cost.
func (l *Interview) renew() {
	l.promise = promise{total: l.answered() + l.reserve()}
	for _, c := range l.updatedSchedules() {
		reserve := l.reserveOf(c)
		l.promise.each = append(l.promise.each, len(c.table.Told)+reserve+(reserve+slackShare-1)/slackShare)
	}
}

// searchCost is the worst case of one search for a parent among some suspects.
func (l *Interview) searchCost(attribute, suspects int) int {
	if l.class.maxParents >= l.class.others(attribute).Size() {
		return 0 // every context is a row, so the rows show the parents
	}
	return pref.Halvings(suspects)
}

// reserveOf is the most that one attribute's fixed schedule can still cost.
func (l *Interview) reserveOf(c *schedule) int {
	current, later := c.searches()
	each := l.searchCost(c.table.Attribute, c.table.Suspects.Size())
	return c.cost + min(current, each) + later*each
}

// reserve is the most that all fixed schedules can still cost. It is less than
// their sum where an acyclic net cannot give every attribute all its parents.
func (l *Interview) reserve() int {
	sum, certain, edges := 0, 0, l.class.mostEdges()
	each := 0
	for attribute := range l.Asked().All() {
		each = max(each, l.searchCost(attribute, l.class.others(attribute).Size()))
	}
	for _, c := range l.updatedSchedules() {
		current, _ := c.searches()
		sum += l.reserveOf(c)
		certain += c.cost + min(current, each)
		edges -= c.table.Parents.Size() + min(current, 1)
	}
	return min(sum, certain+max(edges, 0)*each)
}

// unsureAllowance is what the unsure answers on an attribute add to the promise. Each
// pays for itself, for neighbours of which one is sure to agree with it on the
// parents, and for going round it by the other values.
func (l *Interview) unsureAllowance(t *cpt.Table) int {
	return len(t.Unsure) * (1 + (l.class.maxParents + 1) + (t.Values - 2))
}

// limit is the promise, raised by the unsure answers so far.
func (l *Interview) limit() int {
	limit := l.promise.total
	for _, t := range l.known.tables {
		limit += l.unsureAllowance(t)
	}
	return limit
}

// spare is the number of questions that the promise leaves beyond the reserve.
func (l *Interview) spare() int {
	return max(0, l.limit()-l.answered()-l.reserve())
}

// spareOf is the number that one attribute may take of them.
func (l *Interview) spareOf(c *schedule) int {
	if c.finished() || !c.basis.infers {
		return 0
	}
	return max(0, l.promise.each[c.table.Attribute]+l.unsureAllowance(c.table)-len(c.table.Told)-l.reserveOf(c))
}

// remaining is the most questions that can still be asked.
func (l *Interview) remaining() int {
	sum := 0
	for _, c := range l.updatedSchedules() {
		sum += l.reserveOf(c) + l.spareOf(c)
	}
	return min(sum, l.reserve()+l.spare())
}
