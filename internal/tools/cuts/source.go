package cuts

import (
	"cmp"
	"context"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/graphflags"
	"github.com/sonde/sonde/internal/session"
)

// source is the flags of a command that takes a cut from a graph and its origins, or from a journal.
type source struct {
	engine  *session.Engine
	graph   *graphflags.Flags
	journal string
	origins []string
}

func bindSource(e *session.Engine, cmd *console.Command) *source {
	s := &source{engine: e, graph: graphflags.Bind(cmd, "[GRAPH]")}
	cmd.FirstArgByFlag = nil // Check says which two there are to choose from
	cmd.Flags().StringVar(&s.journal, "journal", "",
		"without GRAPH, the search's journal `FILE` (default: the latest that belongs where you are)")
	cmd.Flags().StringArrayVar(&s.origins, "origin", nil, "with GRAPH, a `vertex` at which a fault enters; may be repeated")
	return s
}

func (s *source) readJournal(ctx context.Context) (*draw.Search, error) {
	idle := console.Idle("origin", true, "is for a graph from a file, and none is given")
	if err := cmp.Or(s.graph.Check(nil), s.engine.RefuseIdle(idle)); err != nil {
		return nil, err
	}
	found, err := s.engine.Open(ctx, s.journal, false)
	if err != nil {
		return nil, err
	}
	defer found.Close()
	if s.graph.Path = found.Path; found.Cut == nil {
		return nil, console.Refuse("%s is not the journal of a search for a cut", found.Path)
	}
	return found.Cut(), nil
}

// read returns the graph, and its cut unless neither origins nor a journal give one.
func (s *source) read(ctx context.Context, args []string) (*draw.Search, error) {
	if len(args) == 0 && !s.graph.Generated() {
		return s.readJournal(ctx)
	}
	file, _, err := s.graph.Read(s.engine.Console, args)
	if err != nil || len(s.origins) == 0 {
		return &draw.Search{File: file}, err
	}
	tests, err := cut.Certificate(file.Graph, s.origins)
	if err != nil {
		return nil, console.BadInput(err)
	}
	search, err := cut.New(file.Graph, cut.Options{Known: tests})
	if err != nil {
		return nil, err
	}
	return &draw.Search{File: file, Result: new(search.Result())}, nil
}
