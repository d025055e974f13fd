package elicit

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/elicit/internal/survey"
)

// Survey returns a fixed list of questions whose answers settle any net with at
// most the given number of parents; see [Fit]. Each attribute's values are
// compared in the rows of a covering array of twice that strength, since two
// rival tables together have that many parents. The paper's strength, the number
// of parents, is too little.
func Survey(spec *cpnet.Net, parents int, seed uint64) ([]Question, error) {
	sp, err := space.New(spec, space.Feasible)
	if err != nil {
		return nil, err
	}
	if err := checkParents(parents); err != nil {
		return nil, err
	}
	swaps, err := survey.Design(sp, parents)
	t := &transcript{space: sp, seed: seed}
	var questions []Question
	for _, s := range swaps {
		questions = append(questions, t.question(s))
	}
	return questions, err
}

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

// StrongOdds, ten to one, is how much likelier a dependency must make the answers for [Fit] to
// rely on it.
const StrongOdds = survey.StrongOdds

// Evidence is what the answers say for one attribute's depending on another.
type Evidence struct {
	Attribute string `json:"attribute"`
	On        string `json:"on"`
	// Explains is how many fewer answers the net goes against with the dependency.
	Explains int `json:"explains"`
	// Odds is how many times likelier the answers are with it than as slips.
	Odds float64 `json:"odds"`
	// Kept says that the net has the dependency.
	Kept bool `json:"kept"`
}

// Fit returns the acyclic net, with at most the given number of parents, that
// best explains some answers. They may come from many people, and be wrong. A
// dependency needs [StrongOdds] against being made of slips, unless the net then
// agrees with every answer.
func Fit(spec *cpnet.Net, answers []Comparison, parents int) (Fitted, error) {
	sp, err := space.New(spec, space.Feasible)
	t := &transcript{space: sp}
	if err == nil && slices.ContainsFunc(answers, func(c Comparison) bool { return t.lacks(c.Question) }) {
		t.space, err = space.NewWide(spec)
	}
	if err != nil {
		return Fitted{}, err
	}
	if err := checkParents(parents); err != nil {
		return Fitted{}, err
	}
	facts := make([]pref.Fact, len(answers))
	for i, answer := range answers {
		if facts[i], err = t.fact(answer.Question, answer.Answer); err != nil {
			return Fitted{}, fmt.Errorf("answer %d: %w", answer.Number, err)
		}
	}
	found, err := survey.Fit(t.space, facts, parents)
	if err != nil {
		return Fitted{}, err
	}
	fitted := Fitted{
		Net: found.Net, Answers: found.Answers, Optimal: found.Optimal, Unknown: gapsOf(found.Unknown),
		Disagreements: []Comparison{}, Dependencies: []Evidence{},
	}
	for _, at := range found.Disagreements {
		fitted.Disagreements = append(fitted.Disagreements, answers[at])
	}
	for _, evidence := range found.Dependencies {
		fitted.Dependencies = append(fitted.Dependencies, Evidence(evidence))
	}
	return fitted, nil
}
