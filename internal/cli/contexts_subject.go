package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/internal/runner"
)

type panelFact = inquiry.Fact[cut.Panel, []cut.Verdict]

// contextsSubject is the subject of `sonde cut find --contexts 2`.
type contextsSubject struct {
	*cut.ContextsSearch
	search *search
}

func (s *search) contextsLearner() (*cut.ContextsSearch, error) {
	learner, err := cut.NewContextsSearch(s.problem.Graph, s.cutOptions(), s.settings.Cut.Arity)
	return learner, badInput(err)
}

func newContextsSession(s *search) (session, error) {
	learner, err := s.contextsLearner()
	if err != nil {
		return nil, err
	}
	return newSession(s, &contextsSubject{learner, s})
}

func (*contextsSubject) noun() string                { return "run" }
func (*contextsSubject) isName(string) bool          { return false }
func (*contextsSubject) news() []string              { return nil }
func (*contextsSubject) enter(context.Context) error { return nil }
func (*contextsSubject) leave() error                { return nil }

func (*contextsSubject) named(name string) (cut.Panel, error) {
	return cut.Panel{}, notAnID(name)
}

func (*contextsSubject) Steps(panel cut.Panel) ([]prompt.Step, error) {
	steps := make([]prompt.Step, len(panel.Vertices))
	for i, vertex := range panel.Vertices {
		steps[i] = prompt.Step{Text: fmt.Sprintf("In that run, is %s good or bad?", defuse(vertex)), Choices: verdictChoices[:2]}
	}
	steps[0].Text = fmt.Sprintf("Inspect one and the same run at: %s\n%s", defuse(panel.String()), steps[0].Text)
	return steps, nil
}

func (*contextsSubject) ParseAnswer(panel cut.Panel, text string) ([]cut.Verdict, error) {
	var verdicts []cut.Verdict
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		verdicts = append(verdicts, cut.Verdict(word))
	}
	if len(verdicts) != len(panel.Vertices) || slices.ContainsFunc(verdicts, func(v cut.Verdict) bool { return v != cut.Good && v != cut.Bad }) {
		return nil, fmt.Errorf("%.60q is not one good or bad for each of %s", text, panel)
	}
	return verdicts, nil
}

func (*contextsSubject) describe(panel cut.Panel, verdicts []cut.Verdict) string {
	parts := make([]string, len(verdicts))
	for i, verdict := range verdicts {
		parts[i] = fmt.Sprint(panel.Vertices[i], " ", verdict)
	}
	return someOf(parts, 8)
}

func (c *contextsSubject) task(logs string, _ []panelFact) runner.Task[cut.Panel, []cut.Verdict] {
	command := c.search.settings.Command
	return func(ctx context.Context, _ int, asked inquiry.Asked[cut.Panel]) ([]cut.Verdict, string, error) {
		process, log := command.Process(), runner.LogPath(logs, asked.ID, "run")
		if at := slices.Index(process.Args, "{}"); at >= 0 {
			process.Args = slices.Replace(process.Args, at, at+1, asked.Question.Vertices...)
		} else {
			process.Args = append(process.Args, asked.Question.Vertices...)
		}
		printed, err := command.Printed(ctx, process, log)
		if err != nil {
			return nil, log, err
		}
		// The verdicts are on the last line, or one on each of the last lines.
		lines := strings.Split(printed, "\n")
		verdicts, err := c.ParseAnswer(asked.Question, lines[len(lines)-1])
		if err != nil {
			verdicts, err = c.ParseAnswer(asked.Question, strings.Join(lines[max(0, len(lines)-len(asked.Question.Vertices)):], " "))
		}
		if err != nil {
			err = badInput(fmt.Errorf("the command's output: %w; see %s", err, log))
		}
		return verdicts, log, err
	}
}

// contextsReport is the result of a search with hidden contexts.
type contextsReport struct {
	cut.Result
	runReport[cut.Panel]
	Answers []panelFact `json:"answers"`
	Notes   []string    `json:"notes,omitempty"`
}

func (c *contextsSubject) report(facts []panelFact, about runReport[cut.Panel]) report {
	r := &contextsReport{Result: c.Result(), runReport: about, Answers: append([]panelFact{}, facts...)}
	if r.Status == inquiry.Contradiction {
		r.Notes = []string{"There may be more than two contexts. If an answer was a slip, take it back: " + c.search.hint("undo")}
	}
	return r
}

func (r *contextsReport) print(p *printer) {
	switch {
	case r.Conflict != nil:
		p.line("One run contradicts itself: %s.", r.Conflict)
	case r.Status == inquiry.Contradiction:
		p.line("The runs contradict each other: no two cuts fit them all.")
	case r.Status == inquiry.Stopped:
		p.line("Not finished after %s.", count(r.Tests, "run"))
	default:
		p.line("Found the cut of one context, with %s, in %s (promised: at most %d).\n",
			count(len(r.Origins), "origin"), count(r.Tests, "run"), *r.WorstCase)
		for _, origin := range r.Origins {
			p.line("%s", originTitle(origin, graphSite{}.title))
		}
		p.line("bad in that context (%d): %s", len(r.Bad), someOf(r.Bad, 8))
	}
	if len(r.BothWays) > 0 {
		p.line("seen both good and bad, so dependent on the context: %s", someOf(r.BothWays, 8))
	} else if r.Status == inquiry.Complete {
		p.line("No vertex was seen both ways; the other context may still differ.")
	}
	for _, note := range r.Notes {
		p.line("%s", note)
	}
}
