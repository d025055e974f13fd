package cuts

import (
	"context"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

type certificateReport struct {
	Tests []cut.Observation `json:"tests"`
}

func (r certificateReport) Describe(d *view.Doc) {
	for _, test := range r.Tests {
		d.Finding("%s\t%s", test.Vertex, test.Verdict)
	}
}

func teachCommand(e *session.Engine) *console.Command {
	cmd := &console.Command{
		Use: "teach [GRAPH]", Short: "List the tests that someone else must repeat to confirm a cut",
		Long: "List the fewest tests that confirm a cut: the one that a finished search found or,\n" +
			"with a graph, the one that --origin gives. 'sonde cut fit' reads the list back.",
		Example: "  sonde cut teach\n  sonde cut teach pipeline.tsv --origin prices_in_cents",
	}
	source := bindSource(e, cmd)
	cmd.Run = func(ctx context.Context, given console.Args) error {
		args := given.Words
		search, err := source.read(ctx, args)
		if err != nil {
			return err
		}
		result := search.Result
		if result == nil {
			result = &cut.Result{Status: inquiry.Complete}
		}
		switch {
		case result.MendedBy != nil:
			return console.Refuse("the search is for a window, not a cut")
		case result.Status == inquiry.Complete && len(result.Undecided) > 0 && !result.MorePossible:
			return console.Refuse("no tests confirm a whole cut while these cannot be decided: %s", phrase.SomeOf(result.Undecided, 5))
		case result.Status != inquiry.Complete || len(result.Undecided) > 0:
			return console.Refuse("the search leaves %s undecided; unless those cannot be tested, resume it with --origins all",
				phrase.Count(len(result.Undecided), "vertex"))
		}
		tests, err := cut.Certificate(search.File.Graph, result.Bad)
		if err != nil {
			return console.BadInput(err)
		}
		e.Say("%s confirm the cut, and no fewer do", phrase.Count(len(tests), "test"))
		return e.Show(certificateReport{tests})
	}
	return cmd
}
