package elicit

import (
	"fmt"

	"github.com/sonde/sonde/cpnet"
)

// maxSurvey is the most questions that a survey may have.
const maxSurvey = 200_000

// Survey returns a fixed list of questions whose answers settle any net with at
// most the given number of parents; see [Fit]. Each attribute's values are
// compared in the rows of a covering array of twice that strength, since two
// rival tables together have that many parents. The paper's strength, the number
// of parents, is too little.
func Survey(spec *cpnet.Net, parents int, seed uint64) ([]Question, error) {
	m, err := newMenu(spec, feasible, seed)
	if err != nil {
		return nil, err
	}
	if parents < 0 {
		return nil, fmt.Errorf("the number of parents cannot be %d", parents)
	}
	var questions []Question
	for attribute := range m.asked().All() {
		rows, err := m.rows(attribute, 2*min(parents, cpnet.MaxAttributes))
		if err != nil {
			return nil, fmt.Errorf("a survey with %d parents would be too long; allow fewer parents, attributes or values (%w)", parents, err)
		}
		for _, row := range rows {
			for p := range newRanking(m.domains[attribute]).pairs() {
				questions = append(questions, m.question(m.avoiding(swap{attribute, row, p}, ^m.allowed[attribute])))
			}
			if len(questions) > maxSurvey {
				return nil, fmt.Errorf("the survey would pass the limit of %d questions; allow fewer parents, attributes or values", maxSurvey)
			}
		}
	}
	return questions, nil
}
