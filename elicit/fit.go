package elicit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sonde/sonde/cpnet"
)

// Fitted is the net that goes against the fewest of some answers.
type Fitted struct {
	Net *cpnet.Net `json:"net"`
	// Answers counts those that were not Unsure.
	Answers int `json:"answers"`
	// Disagreements holds the answers that the net goes against.
	Disagreements []Comparison `json:"disagreements"`
	// Optimal says that no acyclic net within the bound does better. Beyond 18
	// attributes or 8 values, the search is not exhaustive.
	Optimal bool `json:"optimal"`
	// Unknown lists the statements on which the answers say too little.
	Unknown []Gap `json:"unknown"`
}

const (
	exactAttributes, exactValues = 18, 8
	maxParentSets                = 200_000
)

// Fit returns the acyclic net, with at most the given number of parents, that
// best fits some answers. They may come from many people, and be wrong. Of nets
// that fit equally well it takes one with the fewest parents.
func Fit(spec *cpnet.Net, answers []Comparison, parents int) (Fitted, error) {
	m, err := newMenu(spec, 0)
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
		counts := tallies[facts[i].attribute][facts[i].swap]
		counts[facts[i].relation]++
		tallies[facts[i].attribute][facts[i].swap] = counts
	}
	choices := make([][]parentChoice, len(m.domains))
	for attribute := range choices {
		if choices[attribute], err = m.parentChoices(attribute, tallies[attribute], parents); err != nil {
			return Fitted{}, err
		}
	}
	fitted := Fitted{Disagreements: []Comparison{}, Unknown: []Gap{}, Optimal: len(m.domains) <= exactAttributes && slices.Max(m.domains) <= exactValues}
	chosen, orders := acyclicChoice(choices), make([]map[context]ranking, len(m.domains))
	var statements []cpnet.Statement
	for attribute := range m.asked().All() {
		orders[attribute], _ = bestOrders(m.domains[attribute], tallies[attribute], chosen[attribute])
		for key := range m.domains.contexts(chosen[attribute]) {
			known := orders[attribute][key]
			if known == nil {
				known = newRanking(m.domains[attribute])
			}
			statements = append(statements, m.statements(attribute, chosen[attribute], key, known)...)
			fitted.Unknown = append(fitted.Unknown, m.gaps(attribute, chosen[attribute], key, known)...)
		}
	}
	fitted.Net = m.net(statements)
	for i, f := range facts {
		if f.relation == unknown {
			continue
		}
		known := orders[f.attribute][f.context.on(chosen[f.attribute])]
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

// parentChoice is a set of parents with its cost: the answers that its best
// table goes against, and then its size.
type parentChoice struct {
	parents set
	cost    int
}

// parentChoices lists an attribute's possible parents, cheapest first.
func (m *menu) parentChoices(attribute int, tally map[swap]votes, most int) ([]parentChoice, error) {
	if !m.asked().Has(attribute) {
		var stated set
		for _, parent := range m.spec.Parents(attribute) {
			stated = stated.With(parent)
		}
		// The second choice only keeps the search whole if the spec is cyclic.
		return []parentChoice{{stated, 0}, {0, 1 << 40}}, nil
	}
	const perDisagreement = cpnet.MaxAttributes * cpnet.MaxAttributes
	choices := []parentChoice{{}}
	for i := 0; i < len(choices); i++ {
		parents := choices[i].parents
		_, wrong := bestOrders(m.domains[attribute], tally, parents)
		choices[i].cost = wrong*perDisagreement + parents.Size()
		for next := range m.allowed[attribute].All() {
			if wrong > 0 && parents.Size() < most && set(0).With(next) > parents {
				choices = append(choices, parentChoice{parents: parents.With(next)})
			}
		}
		if len(choices) > maxParentSets {
			return nil, fmt.Errorf("more than the limit of %d sets of parents to try; allow fewer parents", maxParentSets)
		}
	}
	slices.SortStableFunc(choices, func(a, b parentChoice) int { return a.cost - b.cost })
	return choices, nil
}

// bestOrders returns, for each combination of some parents, what the answers
// support of the order that fits them best, and how many answers go against those.
func bestOrders(values int, tally map[swap]votes, parents set) (orders map[context]ranking, wrong int) {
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
	orders = map[context]ranking{}
	for key, cell := range cells {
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
func acyclicChoice(choices [][]parentChoice) []set {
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
	chosen := make([]set, len(choices))
	for left := all; left != 0; {
		attribute := last(left)
		chosen[attribute], left = within(attribute, left).parents, left.Without(attribute)
	}
	return chosen
}
