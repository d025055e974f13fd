package elicit

import (
	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/selfdirected"
	"github.com/sonde/sonde/elicit/internal/space"
)

// SelfDirected learns a complete net by predicting comparisons in an order of its
// own choosing. Reveal is shown each with the predicted answer, A or B, and
// returns the true one. There are at most (values − 1) mistakes for each statement
// of the net, which is the bound of the paper's Theorem 4.
func SelfDirected(spec *cpnet.Net, reveal func(question Question, predicted Answer) Answer) (net *cpnet.Net, mistakes int, err error) {
	sp, err := space.New(spec, space.Feasible)
	if err != nil {
		return nil, 0, err
	}
	return selfdirected.Learn(sp, func(first, second cpnet.Assignment) bool { return reveal(Question{A: first, B: second}, A) == A })
}
