package cli

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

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

func (j *job) cutLearner(options cut.Options) (cutLearner, error) {
	if j.settings.Cut.Shape == cut.Window {
		search, err := cut.NewWindowSearch(j.problem.Graph, options)
		return search, badInput(err)
	}
	if c := j.settings.Cut; c.Flaky {
		search, err := cut.NewFlaky(j.problem.Graph, options, c.Noise)
		return search, badInput(err)
	}
	search, err := cut.New(j.problem.Graph, options)
	return search, badInput(err)
}

// site is where vertices are tested, and what they are to the user.
type site interface {
	// enter is called before any test, and leave after the last of a run.
	// Waiting says that questions have been handed out for later.
	enter(ctx context.Context) error
	leave(waiting bool) error
	// process returns the run of the command that tests a vertex.
	process(ctx context.Context, slot int, vertex string) (runner.Process, error)
	// present gets a vertex ready for a person to test, and says what to do.
	present(vertex string) (string, error)
	// lookUp returns the vertex that a user means.
	lookUp(name string) (string, error)
	// expand is lookUp for a name that may mean several.
	expand(name string) ([]string, error)
	// title returns a vertex as the user knows it.
	title(vertex string) string
}

func (j *job) site() site {
	if j.problem.Git != nil {
		return newGitSite(j)
	}
	return graphSite{j}
}

// testProcess returns the run of a command that tests a vertex. Fill is as for
// runner.Command.Process.
func testProcess(command runner.Command, slot int, vertex string, fill ...string) runner.Process {
	process := command.Process(append(fill, "{}", vertex)...)
	process.Env = []string{"SONDE_VERTEX=" + vertex, fmt.Sprint("SONDE_JOB=", slot+1)}
	return process
}

// graphSite is the site of a graph from a file: there is nothing to set up.
type graphSite struct{ *job }

func (graphSite) enter(context.Context) error { return nil }
func (graphSite) leave(bool) error            { return nil }
func (graphSite) title(vertex string) string  { return vertex }

func (graphSite) present(vertex string) (string, error) {
	return fmt.Sprintf("Is %s good or bad?", defuse(vertex)), nil
}

func (g graphSite) lookUp(name string) (string, error) {
	_, err := g.problem.Graph.Find(name)
	return name, err
}

func (g graphSite) process(_ context.Context, slot int, vertex string) (runner.Process, error) {
	if err := g.settings.Command.Check(); err != nil {
		return runner.Process{}, err // the script has gone since the last test
	}
	v, _ := g.problem.Graph.Index(vertex)
	var fill, env []string
	for _, field := range g.problem.Fields {
		fill = append(fill, "{"+field.Name+"}", field.Values[v])
		env = append(env, "SONDE_"+strings.ToUpper(notInVariable.ReplaceAllString(field.Name, "_"))+"="+field.Values[v])
	}
	process := testProcess(g.settings.Command, slot, vertex, fill...)
	process.Env = append(process.Env, env...) // an axis called "job" wins
	return process, nil
}

var notInVariable = regexp.MustCompile(`\W`)

func (g graphSite) expand(name string) ([]string, error) {
	vertex, err := g.lookUp(name)
	return []string{vertex}, err
}

// cutSubject is the subject of `sonde cut find`.
type cutSubject struct {
	cutLearner
	vertexWords
	announced []string
}

// vertexWords is the part of a subject that every question about one vertex shares.
type vertexWords struct {
	job  *job
	site site
}

func newCutSearch(j *job) (search, error) {
	learner, err := j.cutLearner(j.cutOptions())
	if err != nil {
		return nil, err
	}
	return newSession(j, &cutSubject{cutLearner: learner, vertexWords: vertexWords{j, j.site()}})
}

func (vertexWords) noun() string { return "test" }

func (c vertexWords) enter(ctx context.Context) error { return c.site.enter(ctx) }

func (c *cutSubject) leave() error {
	return c.site.leave(c.job.who.manual && c.Progress().Status == inquiry.Stopped)
}

func (c vertexWords) named(name string) (cut.Question, error) {
	vertex, err := c.site.lookUp(name)
	return cut.Question{Vertex: vertex}, err
}

func (c vertexWords) isName(text string) bool {
	_, ok := c.job.problem.Graph.Index(text)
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
	tester := &runner.Tester{Command: c.job.settings.Command, Logs: logs, Prepare: c.site.process}
	if good := c.job.settings.Cut.Good; len(good) > 0 {
		tester.GoodEnd = good[0]
	} else if at := slices.IndexFunc(facts, func(fact cutFact) bool { return fact.Answer == cut.Good }); at >= 0 {
		tester.GoodEnd = facts[at].Question.Vertex
	}
	return tester.Test
}
