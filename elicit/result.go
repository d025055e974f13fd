package elicit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/inquiry"
)

// Result is what an interview has found so far.
type Result struct {
	Status inquiry.Status `json:"status"`
	// Questions counts the facts told.
	Questions int `json:"questions"`
	// WorstCase is that of the Plan, raised by Unsure answers and by facts that
	// were not asked for and did not help.
	WorstCase int `json:"worst_case"`
	// Net states only comparisons that were made or follow from them.
	Net *cpnet.Net `json:"net"`
	// Best is the net's best outcome, without the attributes whose best values are
	// not known. It is nil for a cyclic net that has none.
	Best cpnet.Assignment `json:"best,omitempty"`
	// Condition says in words what the net's exactness rests on.
	Condition string `json:"condition"`
	// Unverified names the attributes whose statements hold where they were
	// asked, but may be incomplete or have conditions that are not yet found. Net
	// carries the same mark. There are none if the status is Complete.
	Unverified []string `json:"unverified"`
	// Unknown lists the statements that are missing, wholly or in part. Net
	// cannot tell them from ties.
	Unknown []Gap `json:"unknown"`
	// Check is set if Options.Check was.
	Check *Check `json:"check,omitempty"`
	// Reviews counts those of the questions that showed a whole net.
	Reviews int `json:"reviews,omitempty"`
	Tolerance
	// Conflict is set if the status is Contradiction.
	Conflict *Conflict `json:"conflict,omitempty"`
}

// Gap is a statement that is not fully known.
type Gap struct {
	Attribute string           `json:"attribute"`
	When      cpnet.Assignment `json:"when,omitempty"`
	// Pairs lists the values that the net does not compare there.
	Pairs [][2]string `json:"pairs"`
}

// Result returns the net as far as it is known.
func (l *Learner) Result() Result {
	progress, unverified := l.Progress(), l.unverified()
	result := Result{
		Status: progress.Status, Questions: progress.Answered, WorstCase: max(l.answersFor(l.limit()), progress.Answered+progress.Remaining),
		Condition: l.condition(), Unverified: l.names(unverified), Unknown: []Gap{}, Check: l.checkResult(), Tolerance: l.tolerance(),
	}
	if progress.Status == inquiry.Contradiction {
		result.Conflict = l.Conflict()
	}
	var statements []cpnet.Statement
	for _, c := range l.courses {
		t := c.table
		if l.given.Has(t.attribute) {
			continue
		}
		for key := range l.class.domains.contexts(t.parents) {
			known := t.groupOf(key).undisputed()
			statements = append(statements, l.statements(t.attribute, t.parents, key, known)...)
			result.Unknown = append(result.Unknown, l.gaps(t.attribute, t.parents, key, known)...)
		}
	}
	result.Net = l.net(statements, unverified)
	result.Best = l.knownBest(result.Net, func(attribute int, outcome context) bool {
		known, value := l.known.tables[attribute].groupOf(outcome).undisputed(), outcome.value(attribute)
		return l.given.Has(attribute) || !slices.ContainsFunc(known.unknownPairs(), func(p pair) bool { return p.values().Has(value) })
	})
	return result
}

// knownBest returns a net's best outcome without the attributes whose values
// there are guesses, and without those that depend on such.
func (m *menu) knownBest(net *cpnet.Net, known func(attribute int, outcome context) bool) cpnet.Assignment {
	best, err := net.Feasible().Best(nil)
	if err != nil {
		return nil
	}
	values, _ := m.spec.Outcome(best) // no allowed outcome has a value that the menu lacks
	outcome := contextOf(^set(0), values)
	var guessed set
	for attribute := range m.domains.varying().All() {
		if !known(attribute, outcome) {
			guessed = guessed.With(attribute)
		}
	}
	for before := set(0); before != guessed; {
		before = guessed
		for attribute := range best {
			if slices.ContainsFunc(net.Parents(attribute), guessed.Has) {
				guessed = guessed.With(attribute)
			}
		}
	}
	return slices.DeleteFunc(best, func(setting cpnet.Setting) bool { return guessed.Has(m.position(setting.Attribute)) })
}

// gaps returns the one Gap of a ranking, or none if it is complete.
func (m *menu) gaps(attribute int, parents set, key context, known ranking) []Gap {
	a := m.spec.Attributes()[attribute]
	gap := Gap{Attribute: a.Name, When: m.when(parents, key)}
	for _, p := range known.unknownPairs() {
		gap.Pairs = append(gap.Pairs, [2]string{a.Values[p.a], a.Values[p.b]})
	}
	if gap.Pairs == nil {
		return nil
	}
	return []Gap{gap}
}

// undisputed returns the part of a group's order that no site goes against.
func (g *group) undisputed() ranking {
	if !g.torn {
		return g.ranking
	}
	agreed := newRanking(len(g.ranking))
	for p := range agreed.pairs() {
		wider := slices.Clone(agreed)
		wider.add(p, g.ranking.relation(p))
		if !slices.ContainsFunc(g.sites, func(s *site) bool { _, found := s.ranking.dispute(wider); return found }) {
			agreed = wider
		}
	}
	return agreed
}

func (m *menu) when(parents set, key context) (when cpnet.Assignment) {
	all := m.assignment(key)
	for parent := range parents.All() {
		when = append(when, all[parent])
	}
	return when
}

func order(attribute cpnet.Attribute, tiers []set) cpnet.Order {
	order := make(cpnet.Order, len(tiers))
	for i, tier := range tiers {
		for value := range tier.All() {
			order[i] = append(order[i], attribute.Values[value])
		}
	}
	return order
}

func (l *Learner) condition() string {
	conditions := []string{"every answer was right"}
	switch {
	case l.poll == nil:
	case l.poll.maxWrong == 0:
		conditions[0] = "no two of three votes on a question were wrong"
	default:
		conditions[0] = fmt.Sprintf("at most %d answers near any one question were wrong", l.poll.maxWrong)
	}
	if slices.ContainsFunc(slices.Collect(l.asked().All()), func(attribute int) bool { return l.class.maxParents < l.class.others(attribute).Size() }) {
		conditions = append(conditions, "nothing depends on "+l.tooMany())
	}
	if l.class.trustsAcyclic && l.class.maxParents > 0 {
		conditions = append(conditions, "the dependencies form no cycle")
	}
	if last := len(conditions) - 1; last > 0 {
		conditions[last] = "and " + conditions[last]
	}
	return "exact if " + strings.Join(conditions, ", ")
}

// tooMany completes "depends on".
func (l *Learner) tooMany() string {
	switch l.class.maxParents {
	case 0:
		return "another attribute"
	case 1:
		return "more than 1 other attribute"
	}
	return fmt.Sprintf("more than %d other attributes", l.class.maxParents)
}
