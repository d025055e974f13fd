package cutsearch

import (
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/eachtest"
)

// eachTest returns the search as --each-test makes it.
func (s *Search) eachTest() *eachtest.Search {
	return &eachtest.Search{
		Search: s.Search, Graph: s.File.Graph, Options: s.options(), Site: s.Site, Names: VertexWords{s},
		Results: s.Cut.Results, Flaky: s.Cut.Flaky, Contexts: s.Contexts, Window: s.IsWindow(),
	}
}

func (s *Search) checkEachTest() error {
	if s.Cut.EachTest {
		return s.eachTest().Check()
	}
	return s.RefuseIdle(console.Idle("results", true, "goes with --each-test"))
}
