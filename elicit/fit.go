package elicit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sonde/sonde/cpnet"
)

// Fitted is the net that best explains some answers.
type Fitted struct {
	// Net marks as unverified the attributes with missing or evenly split answers,
	// or with a dependency that is neither shown nor ruled out.
	Net *cpnet.Net `json:"net"`
	// Answers counts those that were not Unsure.
	Answers int `json:"answers"`
	// Disagreements holds the answers that the net goes against.
	Disagreements []Comparison `json:"disagreements"`
	// Optimal says that no acyclic net within the bound, whose dependencies have the
	// odds, does better. Beyond 18 attributes or 8 values, the search is not
	// exhaustive.
	Optimal bool `json:"optimal"`
	// Unknown lists the statements on which the answers say too little.
	Unknown []Gap `json:"unknown"`
	// Dependencies weighs those of the net, and the likely ones that it leaves out.
	Dependencies []Evidence `json:"dependencies"`
}

const (
	exactAttributes, exactValues = 18, 8
	maxParentSets                = 200_000
)

// Fit returns the acyclic net, with at most the given number of parents, that
// best explains some answers. They may come from many people, and be wrong. A
// dependency needs [StrongOdds] against being made of slips, unless the net then
// agrees with every answer.
func Fit(spec *cpnet.Net, answers []Comparison, parents int) (Fitted, error) {
	m, err := newMenu(spec, feasible, 0)
	if err == nil && slices.ContainsFunc(answers, func(c Comparison) bool { return m.lacks(c.Question) }) {
		m, err = newWideMenu(spec, 0)
	}
	if err != nil {
		return Fitted{}, err
	}
	if parents < 0 {
		return Fitted{}, fmt.Errorf("the number of parents cannot be %d", parents)
	}
	facts, tallies := make([]fact, len(answers)), make([]map[swap]votes, len(m.domains))
	for attribute := range tallies {
		tallies[attribute] = map[swap]votes{}
	}
	for i, answer := range answers {
		if facts[i], err = m.fact(answer.Question, answer.Answer); err != nil {
			return Fitted{}, fmt.Errorf("answer %d: %w", answer.Number, err)
		}
		if facts[i].relation == unknown {
			continue
		}
		counts := tallies[facts[i].attribute][facts[i].swap]
		counts[facts[i].relation]++
		tallies[facts[i].attribute][facts[i].swap] = counts
	}
	chosen, scales, err := m.chooseParents(tallies, parents)
	if err != nil {
		return Fitted{}, err
	}
	fitted := Fitted{
		Disagreements: []Comparison{}, Unknown: []Gap{}, Dependencies: []Evidence{},
		Optimal: len(m.domains) <= exactAttributes && slices.Max(m.domains) <= exactValues,
	}
	orders := make([]map[context]ranking, len(m.domains))
	var statements []cpnet.Statement
	var unverified set
	for attribute := range m.asked().All() {
		tally, above := tallies[attribute], chosen[attribute].parents
		orders[attribute], _ = bestOrders(m.domains[attribute], tally, above)
		for key := range m.domains.contexts(above) {
			if orders[attribute][key] == nil {
				orders[attribute][key] = newRanking(m.domains[attribute])
			}
			statements = append(statements, m.statements(attribute, above, key, orders[attribute][key])...)
			fitted.Unknown = append(fitted.Unknown, m.gaps(attribute, above, key, orders[attribute][key])...)
		}
		evidence := m.evidence(attribute, tally, above, parents, scales[attribute])
		fitted.Dependencies = append(fitted.Dependencies, evidence...)
		inDoubt := func(e Evidence) bool { return !e.Kept || e.Odds < StrongOdds }
		if slices.ContainsFunc(evidence, inDoubt) || !m.isSettled(attribute, tally, above, parents) {
			unverified = unverified.With(attribute)
		}
	}
	fitted.Net = m.net(statements, unverified)
	for i, f := range facts {
		if f.relation == unknown {
			continue
		}
		known := orders[f.attribute][f.context.on(chosen[f.attribute].parents)]
		if m.given.Has(f.attribute) {
			known = m.stated(f.attribute, f.context)
		}
		if fitted.Answers++; cmp.Or(known.relation(f.pair), tied) != f.relation {
			fitted.Disagreements = append(fitted.Disagreements, answers[i])
		}
	}
	return fitted, nil
}

// votes counts the answers to a question, by relation.
type votes [tied + 1]int

// parentChoice is a set of parents, with the number of answers that its best
// table goes against, and of the rows that have answers.
type parentChoice struct {
	parents           set
	wrong, rows, cost int
}

func (m *menu) choice(attribute int, tally map[swap]votes, parents set) parentChoice {
	const perDisagreement = cpnet.MaxAttributes * cpnet.MaxAttributes
	orders, wrong := bestOrders(m.domains[attribute], tally, parents)
	return parentChoice{parents, wrong, len(orders), wrong*perDisagreement + parents.Size()}
}

// chooseParents first finds the net that goes against the fewest answers. That
// shows how common slips are, and so what a dependency has to explain.
func (m *menu) chooseParents(tallies []map[swap]votes, most int) (chosen []parentChoice, scales []scale, err error) {
	choices, answers, slips := make([][]parentChoice, len(m.domains)), 0, 0
	for attribute := range choices {
		if choices[attribute], err = m.parentChoices(attribute, tallies[attribute], most); err != nil {
			return nil, nil, err
		}
	}
	chosen, scales = acyclicChoice(choices), make([]scale, len(m.domains))
	for attribute := range m.asked().All() {
		slips += chosen[attribute].wrong
		for _, counts := range tallies[attribute] {
			answers += counts.against(unknown)
		}
	}
	for attribute := range m.asked().All() {
		scales[attribute] = scale{answers, slips - chosen[attribute].wrong, m.domains[attribute], m.allowed[attribute].Size()}
		if slips > 0 {
			choices[attribute] = scales[attribute].supported(choices[attribute])
		}
	}
	return acyclicChoice(choices), scales, nil
}

// parentChoices lists an attribute's possible parents, priced by the answers that
// they go against and then by their number.
func (m *menu) parentChoices(attribute int, tally map[swap]votes, most int) ([]parentChoice, error) {
	if !m.asked().Has(attribute) {
		var stated set
		for _, parent := range m.spec.Parents(attribute) {
			stated = stated.With(parent)
		}
		// The second choice only keeps the search whole if the spec is cyclic.
		return []parentChoice{{parents: stated}, {cost: 1 << 40}}, nil
	}
	choices := []parentChoice{{}}
	for i := 0; i < len(choices); i++ {
		parents := choices[i].parents
		choices[i] = m.choice(attribute, tally, parents)
		for next := range m.allowed[attribute].All() {
			if choices[i].wrong > 0 && parents.Size() < most && set(0).With(next) > parents {
				choices = append(choices, parentChoice{parents: parents.With(next)})
			}
		}
		if len(choices) > maxParentSets {
			return nil, fmt.Errorf("more than the limit of %d sets of parents to try; allow fewer parents", maxParentSets)
		}
	}
	return choices, nil
}

// bestOrders returns, for each combination of some parents, what the answers
// support of the order that fits them best, and how many answers go against those.
func bestOrders(values int, tally map[swap]votes, parents set) (orders map[context]ranking, wrong int) {
	orders = map[context]ranking{}
	for key, cell := range cellVotes(tally, parents) {
		tierOf, known := bestTiers(values, cell), newRanking(values)
		for _, p := range slices.SortedFunc(maps.Keys(cell), func(p, q pair) int { return cmp.Or(p.b-q.b, p.a-q.a) }) {
			how := [...]relation{better, tied, worse}[1+cmp.Compare(tierOf[p.a], tierOf[p.b])]
			if wrong += cell[p].against(how); cell[p][how] > 0 {
				known.add(p, how)
			}
		}
		orders[key] = known
	}
	return orders, wrong
}

// cellVotes sums the votes under each combination of some parents.
func cellVotes(tally map[swap]votes, parents set) map[context]map[pair]votes {
	cells := map[context]map[pair]votes{}
	for s, counts := range tally {
		key := s.context.on(parents)
		if cells[key] == nil {
			cells[key] = map[pair]votes{}
		}
		sum := cells[key][s.pair]
		for how, count := range counts {
			sum[how] += count
		}
		cells[key][s.pair] = sum
	}
	return cells
}

func (v votes) against(how relation) int { return v[better] + v[worse] + v[tied] - v[how] }

// bestTiers returns each value's place, 0 being best, in a weak order that goes
// against the fewest votes. It builds the best order of every subset of the
// values or, if there are many, sorts them by their margins.
func bestTiers(values int, cell map[pair]votes) []int {
	tierOf := make([]int, values)
	if values > exactValues {
		for p, counts := range cell {
			margin := cmp.Compare(counts[better], counts[worse])
			tierOf[p.a], tierOf[p.b] = tierOf[p.a]-margin, tierOf[p.b]+margin
		}
		return tierOf
	}
	costs, lastTier := make([]int, 1<<values), make([]set, 1<<values)
	for placed := set(1); placed < 1<<values; placed++ {
		for tier := placed; tier != 0; tier = (tier - 1) & placed {
			cost := costs[placed&^tier]
			for p, counts := range cell {
				switch {
				case !placed.Has(p.a) || !placed.Has(p.b):
				case tier.Has(p.a) && tier.Has(p.b):
					cost += counts.against(tied)
				case tier.Has(p.b):
					cost += counts.against(better)
				case tier.Has(p.a):
					cost += counts.against(worse)
				}
			}
			if tier == placed || cost <= costs[placed] {
				costs[placed], lastTier[placed] = cost, tier
			}
		}
	}
	for placed := set(1)<<values - 1; placed != 0; placed &^= lastTier[placed] {
		for value := range lastTier[placed].All() {
			tierOf[value] = placed.Size()
		}
	}
	return tierOf
}

// acyclicChoice gives each attribute one of its choices so that there is no
// cycle, by finding an order in which each takes its parents from those before.
func acyclicChoice(choices [][]parentChoice) []parentChoice {
	for _, some := range choices {
		slices.SortStableFunc(some, func(a, b parentChoice) int { return a.cost - b.cost })
	}
	within := func(attribute int, earlier set) parentChoice {
		return choices[attribute][slices.IndexFunc(choices[attribute], func(c parentChoice) bool { return c.parents&^earlier == 0 })]
	}
	all := ^set(0) >> (64 - len(choices))
	// Without the exact search, the last place goes to the attribute whose
	// children lose least by it.
	last := func(left set) int {
		return slices.MinFunc(slices.Collect(left.All()), func(a, b int) int {
			loss := 0
			for other := range left.All() {
				loss += within(other, left.Without(a)).cost - within(other, left.Without(b)).cost
			}
			return loss
		})
	}
	if len(choices) <= exactAttributes {
		costs, lasts := make([]int, all+1), make([]int8, all+1)
		for placed := set(1); placed <= all; placed++ {
			for attribute := range placed.All() {
				if cost := costs[placed.Without(attribute)] + within(attribute, placed).cost; attribute == placed.First() || cost < costs[placed] {
					costs[placed], lasts[placed] = cost, int8(attribute)
				}
			}
		}
		last = func(left set) int { return int(lasts[left]) }
	}
	chosen := make([]parentChoice, len(choices))
	for left := all; left != 0; {
		attribute := last(left)
		chosen[attribute], left = within(attribute, left), left.Without(attribute)
	}
	return chosen
}
