package cutsearch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/textio"
)

// PlainSite is the site of a graph whose vertices are just names: there is nothing to set up.
type PlainSite struct{ Search *Search }

// Find implements Site.
func (p PlainSite) Find(name string) (string, error) {
	_, err := p.Search.File.Graph.Find(name)
	return name, err
}

// FindInTable implements Site.
func (p PlainSite) FindInTable(name string) (string, error) { return p.Find(name) }

// Expand implements Site.
func (p PlainSite) Expand(name string) ([]string, error) {
	vertex, err := p.Find(name)
	return []string{vertex}, err
}

// Title implements Site.
func (PlainSite) Title(vertex string) string { return vertex }

// Prepare gives the command the vertex's fields, as {NAME} and $SONDE_NAME.
func (p PlainSite) Prepare(_ context.Context, slot int, vertex string) (command.Process, error) {
	test, file := p.Search.Runnable(), p.Search.File
	if err := test.Check(); err != nil {
		return command.Process{}, err // the script has gone since the last test
	}
	v, _ := file.Graph.Index(vertex)
	var fill, env []string
	for _, field := range file.Fields {
		fill = append(fill, "{"+field.Name+"}", field.Values[v])
		env = append(env, "SONDE_"+strings.ToUpper(notInVariable().ReplaceAllString(field.Name, "_"))+"="+field.Values[v])
	}
	process := test.VertexProcess(slot, vertex, fill...)
	process.Env = append(process.Env, env...) // an axis called "job" wins
	return process, nil
}

var notInVariable = lazy.Regexp(`\W`)

// placeholder matches {name}, but not a shell's ${name}.
var placeholder = lazy.Regexp(`(^|[^$])\{([\pL\pN_ .-]+)\}`)

// checkCommand refuses a placeholder that nothing would fill.
func (s *Search) checkCommand() error {
	if !s.ByCommand() {
		return nil
	}
	err := checkPlaceholders(append([]string{s.Settings.Command.Setup}, s.Settings.Command.Args...), s.File.Fields)
	if err == nil && s.Contexts {
		err = checkPanelPlaceholders(s.Settings.Command.Args, s.File.Fields)
	}
	return err
}

// checkPlaceholders refuses a slip in a field's name, which would give every
// test the same argument. Other braces may be the command's own, as awk's are.
func checkPlaceholders(args []string, fields []graphfile.Field) error {
	for _, match := range placeholder().FindAllStringSubmatch(strings.Join(args, "\n"), -1) {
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
				return fmt.Errorf("with --contexts 2, a run is about several vertices, so nothing fills {%s}; "+
					"the command gets their names as arguments", field.Name)
			}
		}
	}
	return nil
}
