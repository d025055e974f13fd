package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/internal/runner"
)

type panelFact = inquiry.Fact[cut.Panel, []cut.Verdict]

// contextsSubject is the subject of `sonde cut find --contexts 2`.
type contextsSubject struct {
	*cut.Contexts
	job *job
}

func (j *job) contextsLearner() (*cut.Contexts, error) {
	learner, err := cut.NewContexts(j.problem.Graph, j.cutOptions(), j.settings.Cut.Arity)
	return learner, badInput(err)
}

func newContextsSearch(j *job) (search, error) {
	learner, err := j.contextsLearner()
	if err != nil {
		return nil, err
	}
	return newSession(j, &contextsSubject{learner, j})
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
	command := c.job.settings.Command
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
		r.Notes = []string{"There may be more than two contexts. If an answer was a slip, take it back: " + c.job.hint("undo")}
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

// contextsFlags are the flags that choose a search with hidden contexts.
type contextsFlags struct {
	flags           *pflag.FlagSet
	contexts, arity int
}

func bindContexts(flags *pflag.FlagSet) *contextsFlags {
	f := &contextsFlags{flags: flags}
	flags.IntVar(&f.contexts, "contexts", 1, "2 if the fault depends on something unseen that can change between runs")
	flags.IntVar(&f.arity, "arity", 3, "with --contexts 2, ask about up to `M` vertices of one run at a time")
	return f
}

// apply sets the job's kind.
func (f *contextsFlags) apply(j *job) error {
	switch {
	case f.contexts > 2:
		return badInput(fmt.Errorf("%d contexts are not supported: they need at least %d vertices a question, and no efficient method is known; use --contexts 2",
			f.contexts, 2*f.contexts-1))
	case f.contexts < 1:
		return badInput(errors.New("--contexts must be 1 or 2"))
	case f.contexts == 2:
		if j.kind, j.settings.Cut.Arity = kindContexts, f.arity; !f.flags.Changed("origins") {
			j.settings.Cut.Origins = 0
		}
	case f.flags.Changed("arity"):
		return badInput(errors.New("--arity goes with --contexts 2"))
	default:
		j.kind = kindCut
	}
	return nil
}
