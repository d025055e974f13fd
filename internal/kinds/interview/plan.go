package interview

import (
	"fmt"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

type planReport struct {
	elicit.Plan
	session.Costing
	Attributes int `json:"attributes"`
	// Saving is how far the spec's known orders and depends_on lower the worst case.
	Saving int `json:"saving"`

	prefs prefs
}

func (p *problem) showPlan() error {
	if p.review {
		return console.Refuse("a review has no worst case: it takes about one correction for each statement")
	}
	p.SayIdleInPlan("catalogue", "stdio", "manual", "seed")
	l, err := p.learner(p.spec)
	if err != nil {
		return err
	}
	plan, attributes := l.Plan(), p.spec.Attributes()
	r := planReport{Plan: plan, Costing: p.Costing(plan.WorstCase, plan.LowerBound), Attributes: len(attributes), prefs: p.Prefs}
	bare, _ := cpnet.New(attributes, nil) // they are a net's already
	if l, err := p.learner(bare); err == nil {
		r.Saving = max(0, l.Plan().WorstCase-plan.WorstCase)
	}
	return p.Show(r)
}

func (r planReport) Describe(d *view.Doc) {
	attributes := phrase.Count(r.Attributes, "attribute")
	if r.prefs.Goal == goalBest {
		d.Headline("Questions to find the best outcome of %s, typically about %d:", attributes, min(r.WorstCase, 2*r.LowerBound))
	} else {
		d.Headline("Questions to learn %s, each depending on at most %s:", attributes, phrase.Count(r.prefs.Parents, "other"))
	}
	r.DescribeBounds(d, "preferences")
	if r.Saving > 0 {
		d.Finding("What the spec already says saves %d of %d.", r.Saving, r.WorstCase+r.Saving)
	}
	if r.prefs.Goal != goalBest {
		d.Condition("%s", guarantee(r.Tolerance, r.prefs))
	}
}

// guarantee says whether Theorem 6 of the CP-net paper covers an interview.
func guarantee(tolerance elicit.Tolerance, t prefs) string {
	const mended = "%s answers are sure to be mended, up to %d among the neighbours of any one question (Theorem 6)."
	switch {
	case tolerance.WrongAnswers > 0:
		return fmt.Sprintf(mended, "Wrong", tolerance.WrongAnswers)
	case t.Tolerate != "":
		return fmt.Sprintf("Each question is decided by the best of three. "+
			"With fewer than %d attributes that is not sure to mend a wrong answer (Theorem 6).", 2*t.Parents+4)
	case tolerance.UnsureAnswers > 0:
		return fmt.Sprintf(mended, "Unsure", tolerance.UnsureAnswers)
	}
	return fmt.Sprintf("If you are unsure, a few similar questions are tried. "+
		"With fewer than %d attributes that is not sure to settle it (Theorem 6); what stays open is marked unknown.", 2*t.Parents+3)
}
