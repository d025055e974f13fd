package survey

import (
	"cmp"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Fitted is the net that best explains some facts. Package elicit's Fitted says what the fields mean.
type Fitted struct {
	Net     *cpnet.Net
	Answers int
	// Disagreements holds positions among the facts.
	Disagreements []int
	Optimal       bool
	Unknown       []space.Gap
	Dependencies  []Evidence
}

// fitter fits nets over one space.
type fitter struct{ *space.Space }

// Fit returns the acyclic net, with at most some number of parents, that best explains some facts.
func Fit(over *space.Space, facts []pref.Fact, parents int) (Fitted, error) {
	sp, tallies := fitter{over}, make([]map[pref.Swap]votes, len(over.Domains))
	for attribute := range tallies {
		tallies[attribute] = map[pref.Swap]votes{}
	}
	for _, f := range facts {
		if f.Relation != pref.Unknown {
			counts := tallies[f.Attribute][f.Swap]
			counts[f.Relation]++
			tallies[f.Attribute][f.Swap] = counts
		}
	}
	chosen, scorers, err := sp.chooseParents(tallies, parents)
	if err != nil {
		return Fitted{}, err
	}
	fitted := Fitted{Optimal: len(sp.Domains) <= exactAttributes && slices.Max(sp.Domains) <= exactValues}
	orders := make([]map[pref.Context]pref.Ranking, len(sp.Domains))
	var statements []cpnet.Statement
	var unverified set
	for attribute := range sp.Asked().All() {
		tally, above := tallies[attribute], chosen[attribute].parents
		orders[attribute], _ = bestOrders(sp.Domains[attribute], tally, above)
		for key := range sp.Domains.Contexts(above) {
			if orders[attribute][key] == nil {
				orders[attribute][key] = pref.NewRanking(sp.Domains[attribute])
			}
			statements = append(statements, sp.Statements(attribute, above, key, orders[attribute][key])...)
			fitted.Unknown = append(fitted.Unknown, sp.Gaps(attribute, above, key, orders[attribute][key])...)
		}
		evidence := sp.evidence(attribute, tally, above, parents, scorers[attribute])
		fitted.Dependencies = append(fitted.Dependencies, evidence...)
		inDoubt := func(e Evidence) bool { return !e.Kept || e.Odds < StrongOdds }
		if slices.ContainsFunc(evidence, inDoubt) || !sp.isSettled(attribute, tally, above, parents) {
			unverified = unverified.With(attribute)
		}
	}
	fitted.Net = sp.Net(statements, unverified)
	for i, f := range facts {
		if f.Relation == pref.Unknown {
			continue
		}
		known := orders[f.Attribute][f.Context.On(chosen[f.Attribute].parents)]
		if sp.Given.Has(f.Attribute) {
			known = sp.Stated(f.Attribute, f.Context)
		}
		if fitted.Answers++; cmp.Or(known.Relation(f.Pair), pref.Tied) != f.Relation {
			fitted.Disagreements = append(fitted.Disagreements, i)
		}
	}
	return fitted, nil
}
