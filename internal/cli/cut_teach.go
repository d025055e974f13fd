package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
)

type certificateReport struct {
	Tests []cut.Observation `json:"tests"`
}

func (r certificateReport) print(p *printer) {
	for _, test := range r.Tests {
		p.line("%s\t%s", test.Vertex, test.Verdict)
	}
}

func (a *app) cutTeachCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "teach [GRAPH]", Short: "List the tests that someone else must repeat to confirm a cut",
		Long:    "List the fewest tests that confirm a cut: the one that a finished search found or,\nwith a graph, the one that --origin gives. 'sonde cut fit' reads the list back.",
		Example: "  sonde cut teach\n  sonde cut teach pipeline.tsv --origin prices_in_cents", Args: expect("[GRAPH]"),
	}
	source := bindCutSource(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		search, err := source.read(a, args)
		if err != nil {
			return err
		}
		result := search.Result
		if result == nil {
			result = &cut.Result{Status: inquiry.Complete}
		}
		switch {
		case result.MendedBy != nil:
			return badInput(errors.New("the search is for a window, not a cut"))
		case result.Status == inquiry.Complete && len(result.Undecided) > 0 && !result.MorePossible:
			return badInput(fmt.Errorf("no tests confirm a whole cut while these cannot be decided: %s", someOf(result.Undecided, 5)))
		case result.Status != inquiry.Complete || len(result.Undecided) > 0:
			return badInput(fmt.Errorf("the search leaves %s undecided; unless those cannot be tested, resume it with --origins all", count(len(result.Undecided), "vertex")))
		}
		tests, err := cut.Certificate(search.File.Graph, result.Bad)
		if err != nil {
			return badInput(err)
		}
		a.say("%s confirm the cut, and no fewer do", count(len(tests), "test"))
		return a.show(certificateReport{tests})
	}
	return command
}
