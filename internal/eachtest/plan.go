package eachtest

import (
	"fmt"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
)

// plannedCulprits are the numbers of culprits for which a plan gives the worst case.
var plannedCulprits = []int{1, 2, 3, 5, 10}

// plan is what a search will cost.
type plan struct {
	Vertices int `json:"vertices"`
	Edges    int `json:"edges"`
	ToTest   int `json:"to_test"`
	// WorstCase holds for any number of culprits.
	WorstCase  int         `json:"worst_case"`
	ByCulprits []worstCase `json:"worst_case_by_culprits"`

	price  console.Price
	budget int
}

type worstCase struct {
	Culprits int `json:"culprits"`
	Runs     int `json:"runs"`
}

// ShowPlan says what the search will cost. Idle names the flags that do not change that, beside those of any plan.
func (s *Search) ShowPlan(idle ...string) error {
	learner, err := s.learner()
	if err != nil {
		return err
	}
	s.SayIdleInPlan(append(idle, "results")...)
	one := learner.Plan()
	p := plan{
		Vertices: one.Vertices, Edges: one.Edges, ToTest: one.ToTest, WorstCase: learner.WorstCase(one.Vertices),
		price: s.Price(), budget: s.Settings.Budget,
	}
	for _, culprits := range plannedCulprits {
		p.ByCulprits = append(p.ByCulprits, worstCase{culprits, learner.WorstCase(culprits)})
	}
	return s.Show(p)
}

// Describe implements view.Report.
func (p plan) Describe(d *view.Doc) {
	d.Finding("%s, %s; %d left to test.", phrase.Count(p.Vertices, "vertex"), phrase.Count(p.Edges, "edge"), p.ToTest)
	d.Break()
	d.Headline("The most runs to find each test's culprit, with the ends, however many tests broke:")
	var rows [][]string
	add := func(culprits string, runs int) {
		row := []string{culprits, fmt.Sprint(runs), p.price.Of(float64(runs))}
		if p.budget > 0 && runs > p.budget {
			row = append(row, "over the budget")
		}
		rows = append(rows, row)
	}
	for _, worst := range p.ByCulprits {
		add(phrase.Count(worst.Culprits, "culprit"), worst.Runs)
	}
	add("any number", p.WorstCase)
	d.Table(rows)
	d.Condition("That is promised if every run has a result for each of those tests.")
}
