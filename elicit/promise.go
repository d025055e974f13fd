package elicit

import (
	"math"

	"github.com/sonde/sonde/cover"
)

// Plan says what an interview will cost, before any question.
type Plan struct {
	// LowerBound is what some net costs any method.
	LowerBound int `json:"lower_bound"`
	// WorstCase is a promise: no answers make the interview longer, except that
	// each Unsure adds what mending it may cost.
	WorstCase int `json:"worst_case"`
	Tolerance
}

// Tolerance says how many faulty answers Theorem 6 of the paper lets an interview
// mend, among the questions that differ from any one in a single attribute.
// Both are 0 where the theorem does not apply, as with most small specs.
type Tolerance struct {
	// UnsureAnswers needs more than 2K+2 attributes, for K parents.
	UnsureAnswers int `json:"tolerates_unsure"`
	// WrongAnswers needs Options.TolerateWrong, and at least 2K+4 attributes.
	WrongAnswers int `json:"tolerates_wrong"`
}

func (l *Learner) tolerance() Tolerance {
	tolerance := Tolerance{UnsureAnswers: max(0, l.domains.varying().Size()-2-2*l.class.maxParents)}
	if l.poll != nil {
		tolerance = Tolerance{WrongAnswers: l.poll.maxWrong}
	}
	return tolerance
}

// votesEach returns the most answers that one fact can take.
func (l *Learner) votesEach() int {
	if l.poll == nil {
		return 1
	}
	return l.poll.mostVotes()
}

// answersFor returns the most answers that a number of facts can take, with the checks.
func (l *Learner) answersFor(facts int) int {
	return facts*l.votesEach() + l.repeated + l.options.Check
}

// Plan returns the interview's cost as it stood before the first fact or, once
// they are told, after those of Options.Carried.
func (l *Learner) Plan() Plan {
	// If nothing depends on anything, each neighbouring pair must still be seen
	// in the rows of a covering array. And an answer gives at most one bit.
	checks, bits := 0, 0.0
	for attribute := range l.asked().All() {
		values := l.class.domains[attribute]
		checks += (values - 1) * cover.LowerBound(l.class.domains.of(l.class.others(attribute)), l.class.maxParents)
		for i := 2; i <= values; i++ {
			bits += math.Log2(float64(i))
		}
	}
	return Plan{LowerBound: max(checks, int(math.Ceil(bits-1e-9))), WorstCase: l.answersFor(l.promise.total), Tolerance: l.tolerance()}
}

// promise limits the number of facts, for answers that are not Unsure.
type promise struct {
	total int
	// each limits the facts on each attribute. It is loose enough to rarely
	// bind; it is there so that what can remain falls as attributes finish.
	each []int
}

// renew promises the facts so far plus the most that the fixed courses can cost.
func (l *Learner) renew() {
	l.promise = promise{total: l.answered() + l.reserve()}
	for _, c := range l.updatedCourses() {
		reserve := l.reserveOf(c)
		l.promise.each = append(l.promise.each, len(c.table.told)+reserve+(reserve+3)/4)
	}
}

// searchCost is the worst case of one search for a parent among some suspects.
func (l *Learner) searchCost(attribute, suspects int) int {
	if l.class.maxParents >= l.class.others(attribute).Size() {
		return 0 // every context is a row, so the rows show the parents
	}
	return halvings(suspects)
}

// reserveOf is the most that one attribute's fixed course can still cost.
func (l *Learner) reserveOf(c *course) int {
	current, later := c.searches()
	each := l.searchCost(c.table.attribute, c.table.suspects.Size())
	return c.cost + min(current, each) + later*each
}

// reserve is the most that all fixed courses can still cost. It is less than
// their sum where an acyclic net cannot give every attribute all its parents.
func (l *Learner) reserve() int {
	sum, certain, edges := 0, 0, l.class.mostEdges()
	each := 0
	for attribute := range l.asked().All() {
		each = max(each, l.searchCost(attribute, l.class.others(attribute).Size()))
	}
	for _, c := range l.updatedCourses() {
		current, _ := c.searches()
		sum += l.reserveOf(c)
		certain += c.cost + min(current, each)
		edges -= c.table.parents.Size() + min(current, 1)
	}
	return min(sum, certain+max(edges, 0)*each)
}

// mending is what the Unsure answers on an attribute add to the promise. Each
// pays for itself, for neighbours of which one is sure to agree with it on the
// parents, and for going round it by the other values.
func (l *Learner) mending(t *table) int {
	return len(t.unsure) * (1 + (l.class.maxParents + 1) + (t.values - 2))
}

// limit is the promise, raised by the Unsure answers so far.
func (l *Learner) limit() int {
	limit := l.promise.total
	for _, t := range l.known.tables {
		limit += l.mending(t)
	}
	return limit
}

// spare is the number of questions that the promise leaves beyond the reserve.
func (l *Learner) spare() int {
	return max(0, l.limit()-l.answered()-l.reserve())
}

// spareOf is the number that one attribute may take of them.
func (l *Learner) spareOf(c *course) int {
	if c.finished() || !c.basis.infers {
		return 0
	}
	return max(0, l.promise.each[c.table.attribute]+l.mending(c.table)-len(c.table.told)-l.reserveOf(c))
}

// remaining is the most questions that can still be asked.
func (l *Learner) remaining() int {
	sum := 0
	for _, c := range l.updatedCourses() {
		sum += l.reserveOf(c) + l.spareOf(c)
	}
	return min(sum, l.reserve()+l.spare())
}
