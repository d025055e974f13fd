package cutsearch

import (
	"fmt"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/measure"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/session"
)

// IsMeasured reports whether a test gives a number, and not a verdict.
func (s *Search) IsMeasured() bool { return s.Cut.Measure.What != "" }

// measured returns the search as --measure makes it.
func (s *Search) measured() *measure.Search {
	m := &measure.Search{
		Search: s.Search, Measure: &s.Cut.Measure, Confidence: s.Cut.Noise.Confidence,
		File: s.File, Options: s.options(), Priors: s.Priors, Site: s.Site, Names: VertexWords{s},
	}
	if site, ok := s.Site.(screener); ok {
		m.Screen = site.Screen
	}
	return m
}

func (s *Search) measuredSession(wording Wording, site session.Site, prepare func(cut.Question) (string, error)) (*session.Session, error) {
	m := s.measured()
	m.Label, m.Complete = wording.Label, wording.Measured
	return m.Session(site, prepare)
}

func (s *Search) checkMeasure() error {
	if !s.IsMeasured() {
		return s.RefuseIdle(console.Idle(measure.Flags, true, "goes with --measure"))
	}
	err := s.RefuseIdle(
		console.Idle("flaky miss-rate false-rate", true, "does not go with --measure, which learns the noise itself"),
		console.Idle("each-test", true, "does not go with --measure, which takes one number from a run"),
		console.Idle("contexts", s.Contexts, "2 does not go with --measure"),
		console.Idle("shape", s.IsWindow(), "window does not go with --measure; search up to a vertex inside the window"),
	)
	if err != nil {
		return err
	}
	return s.measured().Check()
}

// RejoinMeasure reports whether an earlier search measures the same thing, and takes over its unit.
func (s *Search) RejoinMeasure(earlier *Search) bool {
	now, before := &s.Cut.Measure, earlier.Cut.Measure
	now.Unit = before.Unit
	return now.What == before.What && now.Pick == before.Pick
}

// CheckKind checks that the settings of a journal go with the kind of its answers.
func (s *Search) CheckKind(kind string) error {
	if s.IsMeasured() != (kind == schema.KindMeasure) {
		return fmt.Errorf(`"measure" does not fit a search of the kind %q`, kind)
	}
	return nil
}
