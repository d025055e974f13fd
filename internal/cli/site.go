package cli

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/runner"
	"github.com/sonde/sonde/internal/textio"
)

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
	// inTable is lookUp for a row of a table, which may be about something that
	// is not being searched. It returns "" for that.
	inTable(name string) (string, error)
	// expand is lookUp for a name that may mean several.
	expand(name string) ([]string, error)
	// title returns a vertex as the user knows it.
	title(vertex string) string
}

func (s *search) site() site {
	if s.problem.Git != nil {
		return newGitSite(s)
	}
	return graphSite{s}
}

// testProcess returns the run of a command that tests a vertex. Fill is as for
// runner.Command.Process.
func testProcess(command runner.Command, slot int, vertex string, fill ...string) runner.Process {
	process := command.Process(append(fill, "{}", vertex)...)
	process.Env = []string{"SONDE_VERTEX=" + vertex, fmt.Sprint("SONDE_JOB=", slot+1)}
	return process
}

// graphSite is the site of a graph from a file: there is nothing to set up.
type graphSite struct{ *search }

func (graphSite) enter(context.Context) error { return nil }

func (graphSite) leave(bool) error { return nil }

func (graphSite) title(vertex string) string { return vertex }

func (graphSite) present(vertex string) (string, error) {
	return fmt.Sprintf("Is %s good or bad?", defuse(vertex)), nil
}

func (g graphSite) lookUp(name string) (string, error) {
	_, err := g.problem.Graph.Find(name)
	return name, err
}

func (g graphSite) inTable(name string) (string, error) { return g.lookUp(name) }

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

func (g graphSite) expand(name string) ([]string, error) {
	vertex, err := g.lookUp(name)
	return []string{vertex}, err
}

var notInVariable = regexp.MustCompile(`\W`)

// placeholder matches {name}, but not a shell's ${name}.
var placeholder = regexp.MustCompile(`(^|[^$])\{([\pL\pN_ .-]+)\}`)

// checkPlaceholders refuses a slip in a field's name, which would give every
// test the same argument. Other braces may be the command's own, as awk's are.
func checkPlaceholders(args []string, fields []graphfile.Field) error {
	for _, match := range placeholder.FindAllStringSubmatch(strings.Join(args, "\n"), -1) {
		written := match[2]
		if slices.ContainsFunc(fields, func(field graphfile.Field) bool { return field.Name == written }) {
			continue
		}
		for _, isSlip := range []func(a, b string) bool{
			func(a, b string) bool {
				return slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
			},
			func(a, b string) bool { return len(b) > 2 && levenshtein.ComputeDistance(a, b) == 1 },
		} {
			for _, field := range fields {
				if isSlip(textio.Heading(written), textio.Heading(field.Name)) {
					return fmt.Errorf("nothing fills {%s} in the command; did you mean {%s}?", written, field.Name)
				}
			}
		}
	}
	return nil
}

// checkPanelPlaceholders refuses what only a test of one vertex can fill in.
func checkPanelPlaceholders(args []string, fields []graphfile.Field) error {
	lone := slices.Index(args, "{}")
	for i, arg := range args {
		if i != lone && strings.Contains(arg, "{}") {
			return fmt.Errorf("with --contexts 2, the vertices go in place of one lone {}, so nothing fills the one in %q", arg)
		}
		for _, field := range fields {
			if strings.Contains(strings.ReplaceAll(arg, "${", ""), "{"+field.Name+"}") {
				return fmt.Errorf("with --contexts 2, a run is about several vertices, so nothing fills {%s}; the command gets their names as arguments", field.Name)
			}
		}
	}
	return nil
}
