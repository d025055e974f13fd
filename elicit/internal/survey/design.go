// Package survey learns without adapting: it lists swaps beforehand, and fits a net to answers
// that may come from many people and be wrong.
package survey

import (
	"fmt"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
)

// Design returns swaps whose answers settle any net with at most some number of parents.
func Design(sp *space.Space, parents int) (questions []pref.Swap, err error) {
	const advice = "allow fewer parents, attributes or values"
	for attribute := range sp.Asked().All() {
		rows, err := sp.Rows(attribute, 2*min(parents, cpnet.MaxAttributes))
		if err != nil {
			return nil, fmt.Errorf("a survey with %d parents would be too long; %s (%w)", parents, advice, err)
		}
		for _, row := range rows {
			for p := range pref.NewRanking(sp.Domains[attribute]).Pairs() {
				swap := pref.Swap{Attribute: attribute, Context: row, Pair: p}
				questions = append(questions, sp.Avoiding(swap, ^sp.Candidates[attribute]))
			}
			if len(questions) > maxQuestions {
				return nil, fmt.Errorf("the survey would pass the limit of %d questions; %s", maxQuestions, advice)
			}
		}
	}
	return questions, nil
}
