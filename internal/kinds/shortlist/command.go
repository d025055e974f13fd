package shortlist

import (
	"context"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/cutsearch"
	"github.com/sonde/sonde/internal/nets"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

func shortlistCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Group: "prefs", Use: "shortlist NET CATALOGUE [-- COMMAND ARG...]",
		Short: "Sort a catalogue into acceptable and not, from a few answers",
		Long: `Sort a catalogue into acceptable and not, by asking "would you accept this one?".

Whatever is better than an acceptable option is acceptable too, and whatever is
worse than a refused one is refused, so few questions settle many rows. This is a
search for a cut: to a command or a program, an option is a vertex named by its
outcome, and "good" means acceptable.

` + console.ExitHelp,
		Example: "  sonde prefs shortlist mine.yaml cars.csv --plan\n  sonde prefs shortlist mine.yaml cars.csv -o shortlist.csv",
		Args:    []string{"NET", "CATALOGUE", "--"},
	}
	s := e.NewSearch()
	p := newProblem(s)
	s.Bind(c.Flags(), cutsearch.Strategies)
	p.Bind(c.Flags())
	c.Flags().BoolVar(&s.Planning, "plan", false, "say how many questions it can take, and ask none")
	c.Run = func(ctx context.Context, args console.Args) (err error) {
		if _, p.catalogue, err = nets.ReadWithCatalogue(e.Console, args.Words[0], args.Words[1]); err != nil {
			return err
		}
		if p.cuts.File.Graph, err = p.catalogue.Graph(); err != nil {
			return console.BadInput(err)
		}
		if p.graph().Len() == 0 {
			return console.Refuse("no row of the catalogue is an outcome of the net")
		}
		s.Who.Command = args.Command
		if err := s.Settle(args.Words...); err != nil {
			return err
		}
		if s.Planning {
			return p.showPlan()
		}
		return s.Start(ctx)
	}
	return c
}

type planReport struct {
	cut.Plan
	session.Costing
	Rows int `json:"rows"`
}

func (p *problem) showPlan() error {
	p.SayIdleInPlan("stdio", "manual", "seed")
	learner, err := p.cuts.Learner()
	if err != nil {
		return err
	}
	plan := learner.Plan()
	return p.Show(planReport{plan, p.Costing(*plan.WorstCase, plan.LowerBound), len(p.catalogue.Rows)})
}

func (r planReport) Describe(d *view.Doc) {
	d.Headline("Questions to sort %s, of %s:", phrase.Count(r.Rows, "row"), phrase.Count(r.Vertices, "distinct outcome"))
	r.DescribeBounds(d, "preferences")
}
