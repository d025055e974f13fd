package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/view"
)

// runFlags are the flags that say how a search is run, and do not change its plan.
var runFlags = strings.Fields("web listen journal no-journal report output launcher timeout")

// HideRunFlags keeps out of a plan's help the flags that do not change it, and
// some others. They are still taken, so that one command line serves to plan and to search.
func HideRunFlags(flags *pflag.FlagSet, others ...string) {
	for _, name := range slices.Concat(runFlags, others) {
		if flag := flags.Lookup(name); flag != nil {
			flag.Hidden = true
		}
	}
}

// SayIdleInPlan names the flags that were given but do not change the plan, with some others.
func (s *Search) SayIdleInPlan(others ...string) {
	var idle []string
	for _, name := range slices.Concat(runFlags, others) {
		if s.Given.Changed(name) {
			idle = append(idle, "--"+name)
		}
	}
	if len(idle) > 0 {
		s.Say("a plan runs nothing and writes no file, so it is the same without %s", strings.Join(idle, ", "))
	}
}

// Costing is the part of a plan that sets its worst case against --cost and --budget.
type Costing struct {
	Cost *TotalCost `json:"cost,omitempty"`
	// BudgetSuffices says that the worst case is within --budget.
	BudgetSuffices *bool `json:"budget_suffices,omitempty"`

	price                         console.Price
	budget, worstCase, lowerBound int
}

// TotalCost is what a worst case comes to.
type TotalCost struct {
	console.Price
	WorstCase float64 `json:"worst_case"`
}

// Costing returns the costing of a plan.
func (s *Search) Costing(worstCase, lowerBound int) Costing {
	c := Costing{price: s.Price(), budget: s.Settings.Budget, worstCase: worstCase, lowerBound: lowerBound}
	if c.price.Each > 0 {
		c.Cost = &TotalCost{c.price, c.price.Each * float64(worstCase)}
	}
	if c.budget > 0 {
		c.BudgetSuffices = new(worstCase <= c.budget)
	}
	return c
}

// DescribeBudget says whether the budget suffices, if there is one.
func (c Costing) DescribeBudget(d *view.Doc) {
	if c.BudgetSuffices == nil {
		return
	}
	d.Break()
	switch {
	case *c.BudgetSuffices:
		d.Finding("A budget of %d is sure to suffice.", c.budget)
	case c.budget < c.lowerBound:
		d.Warning("A budget of %d is not sure to suffice, by this or any method.", c.budget)
	default:
		d.Warning("A budget of %d is not sure to suffice.", c.budget)
	}
}

// DescribeBounds gives the bounds on the questions, and the budget. Hidden is what the
// questions are to find out, in the plural.
func (c Costing) DescribeBounds(d *view.Doc, hidden string) {
	d.Table([][]string{
		{"worst case", fmt.Sprint(c.worstCase), c.price.Of(float64(c.worstCase)), "promised, if every question gets an answer"},
		{"lower bound", fmt.Sprint(c.lowerBound), c.price.Of(float64(c.lowerBound)), "some " + hidden + " cost any method this many"},
	})
	c.DescribeBudget(d)
}
