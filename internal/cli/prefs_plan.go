package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
)

type prefsPlanReport struct {
	elicit.Plan
	costing
	Attributes int `json:"attributes"`
	// Saving is how far the spec's known orders and depends_on lower the worst case.
	Saving int `json:"saving"`

	settings *settings
}

func (r prefsPlanReport) print(p *printer) {
	settings := r.settings.Prefs
	if settings.Goal == goalBest {
		p.line("Questions to find the best outcome of %s, typically about %d:", count(r.Attributes, "attribute"), min(r.WorstCase, 2*r.LowerBound))
	} else {
		p.line("Questions to learn %s, each depending on at most %s:", count(r.Attributes, "attribute"), count(settings.Parents, "other"))
	}
	printBounds(p, r.settings, r.costing, r.WorstCase, r.LowerBound)
	if r.Saving > 0 {
		p.line("What the spec already says saves %d of %d.", r.Saving, r.WorstCase+r.Saving)
	}
	if settings.Goal != goalBest {
		p.line("%s", guarantee(r.Tolerance, settings))
	}
}

func (a *app) prefsPlanCommand() *cobra.Command {
	command := a.interviewCommand(&cobra.Command{
		Use: "plan SPEC", Short: "Say how many questions an interview can take",
		Example: "  sonde prefs plan menu.yaml --parents 2 --cost 10s",
	}, func(_ *cobra.Command, s *search) error {
		if s.kind == kindReview {
			return badInput(errors.New("a review has no worst case: it takes about one correction for each statement"))
		}
		s.sayIdleInPlan("stdio", "manual", "seed")
		learner, err := s.prefsLearner()
		if err != nil {
			return err
		}
		plan, attributes := learner.Plan(), s.problem.Spec.Attributes()
		r := prefsPlanReport{Plan: plan, costing: s.settings.costing(plan.WorstCase), Attributes: len(attributes), settings: s.settings}
		s.problem.Spec, _ = cpnet.New(attributes, nil) // they are a net's already
		if bare, err := s.prefsLearner(); err == nil {
			r.Saving = max(0, bare.Plan().WorstCase-plan.WorstCase)
		}
		return a.show(r)
	})
	hideRunFlags(command)
	return command
}

func printBounds(p *printer, s *settings, c costing, worstCase, lowerBound int) {
	p.table([][]string{
		{"worst case", fmt.Sprint(worstCase), s.Cost.of(float64(worstCase)), "promised, if every question gets an answer"},
		{"lower bound", fmt.Sprint(lowerBound), s.Cost.of(float64(lowerBound)), "some preferences cost any method this many"},
	})
	c.printBudget(p, s.Budget, lowerBound)
}
