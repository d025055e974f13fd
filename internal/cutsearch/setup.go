package cutsearch

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

// This file is about vertices that cannot be made ready: their --setup fails, or a patch of --apply does not fit.

// mostUnready is how many vertices may be so, with none that got as far as its test,
// before a search pauses. A slip in the setup would otherwise be tried on every vertex.
const mostUnready = 5

// screener is a Site that can tell why a vertex cannot be tested, before a person is asked to.
type screener interface {
	Screen(vertex string) (reason string)
}

// watchSetup adds to a subject what it needs for such vertices.
func (s *Search) watchSetup(subject *session.Subject[cut.Question, cut.Verdict]) {
	news, revise, pause, accepted := subject.News, subject.Revise, subject.Pause, false
	subject.News = func(told *Fact) []string { return append(s.unreadyNews(told), news(told)...) }
	subject.Revise = func(in *inquiry.Inquiry[cut.Question, cut.Verdict]) error {
		changed, err := s.retryUnready(in)
		if accepted = !changed; err != nil {
			return err
		}
		return revise(in)
	}
	subject.Pause = func(facts []Fact) bool {
		return pause(facts) || !accepted && len(facts) >= mostUnready && noneReady(facts)
	}
	if site, ok := s.Site.(screener); ok {
		subject.Screen = func(question cut.Question) (cut.Verdict, string) { return cut.Skip, site.Screen(question.Vertex) }
	}
}

func unready(facts []Fact) []Fact {
	return slices.DeleteFunc(slices.Clone(facts), func(fact Fact) bool { return fact.Reason == "" })
}

func noneReady(facts []Fact) bool {
	return len(facts) > 0 && !slices.ContainsFunc(facts, func(fact Fact) bool { return fact.Reason == "" })
}

// retryUnready takes back the skips that another setup or other patches caused, and all
// of them if nothing has been ready yet, since the user may have mended the cause elsewhere.
// Doubtful is false if they resume a search that has paused, and so stand by its setup.
func (s *Search) retryUnready(in *inquiry.Inquiry[cut.Question, cut.Verdict]) (doubtful bool, err error) {
	all, stale := s.ByCommand() && noneReady(in.Facts()), unready(in.Facts())
	isCurrent := func(fact Fact) bool { return fact.Time.After(s.Settings.PreparedSince) }
	doubtful = !all || len(stale) < mostUnready || !slices.ContainsFunc(stale, isCurrent)
	if !all {
		stale = slices.DeleteFunc(stale, isCurrent)
	}
	if len(stale) > 0 {
		s.Say("taking back %s that never got as far as the test, to try again", phrase.Count(len(stale), "skip"))
	}
	for _, fact := range stale {
		if err := in.Undo(fact.ID); err != nil {
			return false, err
		}
	}
	return doubtful, nil
}

// endAt returns "good" or "bad" if a vertex is that end, or else "".
func (s *Search) endAt(vertex string) cut.Verdict {
	switch {
	case slices.Contains(s.Cut.Good, vertex):
		return cut.Good
	case slices.Contains(s.Cut.Bad, vertex):
		return cut.Bad
	}
	return ""
}

func (s *Search) unreadyNews(told *Fact) []string {
	if told == nil || told.Reason == "" {
		return nil
	}
	line := told.Reason
	if end := s.endAt(told.Question.Vertex); end != "" {
		line = fmt.Sprintf("warning: the %s end cannot be tested: %s", end, line)
	}
	if told.Log != "" {
		line += "; see " + s.LogNow(told.Log)
	}
	return []string{line}
}

// telling returns the fact that best shows why vertices could not be made ready, if that needs the user's eye.
func (r *Report) telling() (fact Fact, found bool) {
	skips := unready(r.Answers)
	if at := slices.IndexFunc(skips, func(fact Fact) bool { return r.search.endAt(fact.Question.Vertex) != "" }); at >= 0 {
		return skips[at], true
	}
	vague := r.Status != inquiry.Complete || slices.ContainsFunc(r.Origins, func(o cut.Origin) bool { return o.Suspects })
	// A complete search ends with a skip if it went on inside a submodule, and was stuck there.
	if len(skips) > 0 && (vague || r.Answers[len(r.Answers)-1].Reason != "") {
		return skips[len(skips)-1], true
	}
	return fact, false
}

// describeUnready shows the end of that fact's log.
func (r *Report) describeUnready(d *view.Doc) {
	if fact, found := r.telling(); found {
		where := r.title(fact.Question.Vertex)
		if end := r.search.endAt(fact.Question.Vertex); end != "" {
			where = fmt.Sprintf("the %s end", end)
		}
		r.describeOutput(d, fmt.Sprintf("at %s, %s:", where, fact.Reason), fact.Question.Vertex, cut.Skip)
	}
}

// unreadyNotes lists the skips by their reasons, and says what to do about them.
func (r *Report) unreadyNotes() (notes []view.Note) {
	s, byReason := r.search, map[string][]string{}
	var reasons []string
	for _, fact := range unready(r.Answers) {
		if byReason[fact.Reason] == nil {
			reasons = append(reasons, fact.Reason)
		}
		byReason[fact.Reason] = append(byReason[fact.Reason], fact.Question.Vertex)
	}
	for _, reason := range reasons {
		some := phrase.SomeTitles(byReason[reason], r.title, 3)
		notes = append(notes, view.Note{Text: fmt.Sprintf("Skipped because %s: %s", reason, some)})
	}
	fact, found := r.telling()
	if !found || s.Path == "" {
		return notes
	}
	text := "With another"
	if noneReady(r.Answers) {
		text = "Nothing has got as far as its test. With another"
	}
	if fact.SetupSeconds == 0 {
		return append(notes, s.Advise(text+" patch, those are tried again:", "resume", "--apply", "PATCH"))
	}
	notes = append(notes, s.Advise(text+" setup, those are tried again:", "resume", "--setup", "CMD"))
	if _, patches := s.Site.(screener); patches {
		notes = append(notes, s.Advise("If they need a fix in order to build:", "resume", "--apply", "PATCH"))
	}
	return notes
}
