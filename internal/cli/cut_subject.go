package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/internal/runner"
)

type cutFact = inquiry.Fact[cut.Question, cut.Verdict]

// cutLearner is a search that tests one vertex at a time.
type cutLearner interface {
	inquiry.Learner[cut.Question, cut.Verdict]
	Plan() cut.Plan
	Origins() []cut.Origin
	Result() cut.Result
}

func (s *search) cutLearner(options cut.Options) (cutLearner, error) {
	if s.settings.Cut.Shape == cut.Window {
		search, err := cut.NewWindowSearch(s.problem.Graph, options)
		return search, badInput(err)
	}
	if c := s.settings.Cut; c.Flaky {
		search, err := cut.NewFlakySearch(s.problem.Graph, options, c.Noise)
		return search, badInput(err)
	}
	search, err := cut.New(s.problem.Graph, options)
	return search, badInput(err)
}

// cutSubject is the subject of `sonde cut find`.
type cutSubject struct {
	cutLearner
	vertexWords
	announced []string
}

// vertexWords is the part of a subject that every question about one vertex shares.
type vertexWords struct {
	search *search
	site   site
}

func newCutSession(s *search) (session, error) {
	learner, err := s.cutLearner(s.cutOptions())
	if err != nil {
		return nil, err
	}
	return newSession(s, &cutSubject{cutLearner: learner, vertexWords: vertexWords{s, s.site()}})
}

func (vertexWords) noun() string { return "test" }

func (c vertexWords) enter(ctx context.Context) error { return c.site.enter(ctx) }

func (c *cutSubject) leave() error {
	s := c.search
	byHand := s.who.manual || s.awaited && !s.who.byCommand(s.settings)
	return c.site.leave(byHand && c.Progress().Status == inquiry.Stopped)
}

func (c vertexWords) named(name string) (cut.Question, error) {
	vertex, err := c.site.lookUp(name)
	return cut.Question{Vertex: vertex}, err
}

func (c vertexWords) isName(text string) bool {
	_, ok := c.search.problem.Graph.Index(text)
	return ok
}

var verdictChoices = []prompt.Choice{{Key: 'g', Word: "good"}, {Key: 'b', Word: "bad"}, {Key: 's', Word: "skip"}}

func (c vertexWords) Steps(question cut.Question) ([]prompt.Step, error) {
	text, err := c.site.present(question.Vertex)
	return []prompt.Step{{Text: text, Choices: verdictChoices}}, err
}

func (vertexWords) ParseAnswer(_ cut.Question, word string) (cut.Verdict, error) {
	verdict, ok := graphfile.ParseVerdict(word)
	if !ok {
		return "", fmt.Errorf("%.40q is not a verdict; use good, bad or skip", word)
	}
	return verdict, nil
}

func (c vertexWords) describe(question cut.Question, verdict cut.Verdict) string {
	return fmt.Sprintf("%-4s %s", verdict, c.site.title(question.Vertex))
}

func (c *cutSubject) news() []string {
	var lines, now []string
	for _, origin := range c.Origins() {
		now = append(now, origin.Vertices[0])
		if !slices.Contains(c.announced, origin.Vertices[0]) {
			lines = append(lines, "found "+originTitle(origin, c.site.title))
		}
	}
	c.announced = now
	return lines
}

func (c vertexWords) task(logs string, facts []cutFact) runner.Task[cut.Question, cut.Verdict] {
	tester := &runner.Tester{Command: c.search.settings.Command, Logs: logs, Prepare: c.site.process}
	if good := c.search.settings.Cut.Good; len(good) > 0 {
		tester.GoodEnd = good[0]
	} else if at := slices.IndexFunc(facts, func(fact cutFact) bool { return fact.Answer == cut.Good }); at >= 0 {
		tester.GoodEnd = facts[at].Question.Vertex
	}
	return tester.Test
}
