package cutsearch

import (
	"slices"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/schema"
)

// settleEnds decides whether the ends are tested.
func (s *Search) settleEnds() {
	c := &s.Cut
	c.Verify = !c.NoVerify && len(c.Good)+len(c.Bad) > 0 && s.ByCommand()
}

// AssumeEnds gives a settled search of a line the ends that the user has left out, as --good and --bad would.
func (s *Search) AssumeEnds(first, last string) {
	if s.Contexts || first == last {
		return
	}
	c := &s.Cut
	var assumed []string
	if len(c.Good) == 0 && !s.overrules(first, cut.Good) {
		c.Good, assumed = []string{first}, append(assumed, first+" as --good")
	}
	// A window may have closed before the end.
	if len(c.Bad) == 0 && !s.overrules(last, cut.Bad) && !s.IsWindow() {
		c.Bad, assumed = []string{last}, append(assumed, last+" as --bad")
	}
	if assumed != nil {
		s.Say("taking %s", strings.Join(assumed, " and "))
	}
	s.settleEnds()
}

// overrules reports whether the user has said something of an end, or knows a vertex that serves in its place.
func (s *Search) overrules(end string, verdict cut.Verdict) bool {
	c := s.Cut
	return slices.Contains(slices.Concat(c.Good, c.Bad, c.Untestable), end) ||
		slices.ContainsFunc(c.Known, func(known schema.Known) bool { return known.Vertex == end || known.Verdict == string(verdict) })
}
