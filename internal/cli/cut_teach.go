package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/draw"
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
		if result.Status != inquiry.Complete || len(result.Undecided) > 0 || result.Ends != nil {
			return badInput(errors.New("the search has not decided a whole cut; resume it with --origins all"))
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

// cutSource is the flags of a command that takes a cut from a graph and its
// origins, or from a journal.
type cutSource struct {
	graph   *graphFlags
	journal string
	origins []string
}

func bindCutSource(command *cobra.Command) *cutSource {
	s := &cutSource{graph: bindGraphFlags(command)}
	command.Flags().StringVar(&s.journal, "journal", "", "without GRAPH, the search's journal `FILE` (default: the latest)")
	command.Flags().StringArrayVar(&s.origins, "origin", nil, "with GRAPH, a `vertex` at which a fault enters; may be repeated")
	return s
}

// read returns the graph, and its cut unless neither origins nor a journal give one.
func (s *cutSource) read(a *app, args []string) (*draw.Search, error) {
	if len(args) == 0 && !s.graph.generated() || s.journal != "" {
		j, err := a.openJob(s.journal, false)
		if err != nil {
			return nil, err
		}
		s.graph.path = j.path
		search, err := j.search()
		if err != nil {
			return nil, err
		}
		result, err := search.cut()
		return j.drawing(result), err
	}
	file, _, err := s.graph.read(a, args)
	if err != nil || len(s.origins) == 0 {
		return &draw.Search{File: file}, err
	}
	tests, err := cut.Certificate(file.Graph, s.origins)
	if err != nil {
		return nil, badInput(err)
	}
	search, err := cut.New(file.Graph, cut.Options{Known: tests})
	if err != nil {
		return nil, err
	}
	return &draw.Search{File: file, Result: new(search.Result())}, nil
}
