package elicit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet"
)

// maxSelfDirected bounds the outcomes over which SelfDirected predicts.
const maxSelfDirected = 1 << 20

// SelfDirected learns a complete net by predicting comparisons in an order of its
// own choosing. Reveal is shown each with the predicted answer, A or B, and
// returns the true one. There are at most (values − 1) mistakes for each statement
// of the net, which is the bound of the paper's Theorem 4.
//
// It takes contexts by how many attributes leave their first value. A surprise
// then shows that all of those are parents, so each row surprises only once.
func SelfDirected(spec *cpnet.Net, reveal func(question Question, predicted Answer) Answer) (net *cpnet.Net, mistakes int, err error) {
	m, err := newMenu(spec, feasible, 0)
	if err != nil {
		return nil, 0, err
	}
	outcomes := 1
	for _, size := range m.domains {
		if outcomes *= size; outcomes > maxSelfDirected {
			return nil, 0, fmt.Errorf("more than the limit of %d outcomes", maxSelfDirected)
		}
	}
	// isWorse predicts that a value is worse than another, and reports whether it is.
	isWorse := func(attribute int, where context, value, other int) bool {
		question := Question{A: m.assignment(where.with(attribute, other)), B: m.assignment(where.with(attribute, value))}
		right := reveal(question, A) == A
		if !right {
			mistakes++
		}
		return right
	}
	var statements []cpnet.Statement
	for attribute := range m.asked().All() {
		var parents set
		learnt := map[context][]int{}
		for _, where := range slices.SortedStableFunc(m.domains.contexts(m.allowed[attribute]), func(a, b context) int {
			return cmp.Compare(a.differences(context{}).Size(), b.differences(context{}).Size())
		}) {
			guess := learnt[where.on(parents)]
			if guess == nil {
				guess = newRanking(m.domains[attribute]).bestFirst()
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
				parents |= where.differences(context{})
			}
		}
		for key := range m.domains.contexts(parents) {
			known, order := newRanking(m.domains[attribute]), learnt[key]
			for i := 1; i < len(order); i++ {
				known.raise(order[i-1], order[i])
			}
			statements = append(statements, m.statements(attribute, parents, key, known)...)
		}
	}
	return m.net(statements, 0), mistakes, nil
}
