package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/draw"
)

// cutSource is the flags of a command that takes a cut from a graph and its
// origins, or from a journal.
type cutSource struct {
	graph   *graphFlags
	journal string
	origins []string
}

func bindCutSource(command *cobra.Command) *cutSource {
	s := &cutSource{graph: bindGraphFlags(command)}
	command.Flags().StringVar(&s.journal, "journal", "", "without GRAPH, the search's journal `FILE` (default: the latest that belongs where you are)")
	command.Flags().StringArrayVar(&s.origins, "origin", nil, "with GRAPH, a `vertex` at which a fault enters; may be repeated")
	return s
}

// read returns the graph, and its cut unless neither origins nor a journal give one.
func (s *cutSource) read(a *app, args []string) (*draw.Search, error) {
	fromJournal := len(args) == 0 && !s.graph.generated()
	if err := a.refuseIdle(idleFlags{flagsNamed("origin"), fromJournal, "is for a graph from a file, and none is given"}); err != nil {
		return nil, err
	}
	if fromJournal {
		search, err := a.openSearch(context.Background(), s.journal, false)
		if err != nil {
			return nil, err
		}
		s.graph.path = search.path
		session, err := search.session()
		if err != nil {
			return nil, err
		}
		result, err := session.cut()
		return search.drawing(result), err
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
