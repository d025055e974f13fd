package cli

import "github.com/spf13/cobra"

// costing sets a worst case against --cost and --budget.
type costing struct {
	Cost *totalCost `json:"cost,omitempty"`
	// BudgetSuffices says that the worst case is within --budget.
	BudgetSuffices *bool `json:"budget_suffices,omitempty"`
}

type totalCost struct {
	price
	WorstCase float64 `json:"worst_case"`
}

type spent struct {
	price
	Total float64 `json:"total"`
}

// spentOn returns nil if no cost was given.
func (c price) spentOn(answers int) *spent {
	if c.Each == 0 {
		return nil
	}
	return &spent{c, c.Each * float64(answers)}
}

func (s *settings) costing(worstCase int) (c costing) {
	if s.Cost.Each > 0 {
		c.Cost = &totalCost{s.Cost, s.Cost.Each * float64(worstCase)}
	}
	if s.Budget > 0 {
		c.BudgetSuffices = new(worstCase <= s.Budget)
	}
	return c
}

func (c costing) printBudget(p *printer, budget, lowerBound int) {
	switch {
	case c.BudgetSuffices == nil:
	case *c.BudgetSuffices:
		p.line("\nA budget of %d is sure to suffice.", budget)
	case budget < lowerBound:
		p.line("\nA budget of %d is not sure to suffice, by this or any method.", budget)
	default:
		p.line("\nA budget of %d is not sure to suffice.", budget)
	}
}

// hideRunFlags keeps out of a plan's help the flags that do not change it. They
// are still taken, so that one command line serves to plan and to search.
func hideRunFlags(command *cobra.Command) {
	for _, name := range runFlags {
		if flag := command.Flags().Lookup(name); flag != nil {
			flag.Hidden = true
		}
	}
}
