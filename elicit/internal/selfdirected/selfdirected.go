// Package selfdirected learns a net by predicting swaps in an order of its own choosing.
//
// It takes contexts by how many attributes leave their first value. A surprise then shows that
// all of those are parents, so each row surprises only once.
package selfdirected

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// maxOutcomes bounds the outcomes, since a prediction is made in every context.
const maxOutcomes = 1 << 20

// Learn returns the net, and how many predictions were wrong. It always predicts that the
// first outcome is the better, and reveal says whether that is so.
func Learn(sp *space.Space, reveal func(first, second cpnet.Assignment) bool) (net *cpnet.Net, mistakes int, err error) {
	outcomes := 1
	for _, size := range sp.Domains {
		if outcomes *= size; outcomes > maxOutcomes {
			return nil, 0, fmt.Errorf("more than the limit of %d outcomes", maxOutcomes)
		}
	}
	// isWorse predicts that a value is worse than another, and reports whether it is.
	isWorse := func(attribute int, where pref.Context, value, other int) bool {
		right := reveal(sp.Assignment(where.With(attribute, other)), sp.Assignment(where.With(attribute, value)))
		if !right {
			mistakes++
		}
		return right
	}
	var statements []cpnet.Statement
	for attribute := range sp.Asked().All() {
		var parents set
		learnt := map[pref.Context][]int{}
		for _, where := range slices.SortedStableFunc(sp.Domains.Contexts(sp.Candidates[attribute]), func(a, b pref.Context) int {
			return cmp.Compare(a.Differences(pref.Context{}).Size(), b.Differences(pref.Context{}).Size())
		}) {
			guess := learnt[where.On(parents)]
			if guess == nil {
				guess = pref.NewRanking(sp.Domains[attribute]).BestFirst()
			}
			var order []int
			for _, value := range guess {
				at := 0
				for at < len(order) && isWorse(attribute, where, value, order[at]) {
					at++
				}
				order = slices.Insert(order, at, value)
			}
			if learnt[where] = order; !slices.Equal(order, guess) {
				parents |= where.Differences(pref.Context{})
			}
		}
		for key := range sp.Domains.Contexts(parents) {
			known, order := pref.NewRanking(sp.Domains[attribute]), learnt[key]
			for i := 1; i < len(order); i++ {
				known.Raise(order[i-1], order[i])
			}
			statements = append(statements, sp.Statements(attribute, parents, key, known)...)
		}
	}
	return sp.Net(statements, 0), mistakes, nil
}
