// Package cutsearch is what the kinds of search for a cut share: their flags,
// their learners, the words for a test, their plans and their results. A kind
// brings the graph, and the Site at which a vertex is tested.
package cutsearch

import (
	"slices"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/session"
)

// Search is a search for a cut. A kind's Problem embeds it.
type Search struct {
	*session.Search
	schema.CutSettings
	File *graphfile.File
	Site Site
	// Contexts says that the fault depends on something unseen.
	Contexts bool
	// Presumed and Fix are as in cut.Options.
	Presumed []cut.Observation
	Fix      bool
	// NeedsReliable says that the search cannot be made --flaky.
	NeedsReliable bool
	// Wrap, if not nil, returns the learner for origins, from some that it builds. Follow, if not nil, is
	// called after each fact that is told or, with nil, taken back, and after those of earlier runs.
	Wrap   func(options cut.Options, build Build) (Learner, error)
	Follow func(told *Fact)
	// Priors, if not nil, returns those of a search on measurements, as they stand; see cut.Options.
	Priors func() []float64

	knownFile, weightsFile, skipFile string
}

// Site is what a vertex is to the user, and where it is tested.
type Site interface {
	command.Site
	// Find returns the vertex that a user means.
	Find(name string) (string, error)
	// FindInTable is Find for a row of a table, which may be about something that
	// is not being searched. It returns "" for that.
	FindInTable(name string) (string, error)
	// Expand is Find for a name that may mean several.
	Expand(name string) ([]string, error)
	// Title returns a vertex as the user knows it.
	Title(vertex string) string
}

// Fact is a test with its verdict.
type Fact = inquiry.Fact[cut.Question, cut.Verdict]

// KindName returns the name under which a journal keeps the search.
func (s *Search) KindName() string {
	if s.Contexts {
		return schema.KindContexts
	}
	if s.Cut.EachTest {
		return schema.KindEachTest
	}
	if s.IsMeasured() {
		return schema.KindMeasure
	}
	return schema.KindCut
}

// IsWindow reports whether the fault may be mended further downstream.
func (s *Search) IsWindow() bool { return cut.Shape(s.Cut.Shape) == cut.Window }

func (s *Search) options() cut.Options {
	options := s.Cut.Options(s.Settings)
	options.Untestable = slices.Concat(s.File.Untestable, options.Untestable)
	options.Presumed, options.Fix = s.Presumed, s.Fix
	return options
}

// Learner is a search that tests one vertex at a time.
type Learner = interface {
	inquiry.Learner[cut.Question, cut.Verdict]
	Plan() cut.Plan
	Origins() []cut.Origin
	Result() cut.Result
}

// Build returns the learner that the settings call for, of any graph.
type Build = func(graph *dag.Graph, options cut.Options) (Learner, error)

// Learner returns the learner of the search.
func (s *Search) Learner() (Learner, error) {
	if s.Wrap == nil || s.IsWindow() {
		return s.learner(s.options())
	}
	learner, err := s.Wrap(s.options(), s.build)
	return learner, console.BadInput(err)
}

func (s *Search) learner(options cut.Options) (Learner, error) {
	learner, err := s.build(s.File.Graph, options)
	return learner, console.BadInput(err)
}

func (s *Search) build(graph *dag.Graph, options cut.Options) (Learner, error) {
	switch {
	case s.IsWindow():
		return cut.NewWindowSearch(graph, options)
	case s.Cut.Flaky:
		return cut.NewFlakySearch(graph, options, s.Cut.Noise.Options())
	}
	return cut.New(graph, options)
}
