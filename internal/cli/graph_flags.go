package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/textio"
)

// graphFlags are the flags of every command that reads a graph.
type graphFlags struct {
	flags                  *pflag.FlagSet
	options                graphfile.Options
	reverse, header        bool
	grid, table            string
	increasing, decreasing []string
	orders                 []string
	// path is the file that was read.
	path string
}

func bindGraphFlags(command *cobra.Command) *graphFlags {
	flags := command.Flags()
	g := &graphFlags{flags: flags}
	formats := []graphfile.Format{"tsv", "csv", "xlsx", "pairs", "dot", "mermaid", "graphml", "json", "dbt", "swmm"}
	flags.Var(oneOf[graphfile.Format]{&g.options.Format, formats}, "format", "the graph's `format` (default: told from its content): tsv, csv, xlsx, pairs, dot, mermaid, graphml, json, dbt or swmm")
	flags.BoolVar(&g.reverse, "reverse", false, "turn the edges round, or with =false keep them (default: turn those of terraform, bazel, cmake and go mod graph)")
	flags.StringVar(&g.options.From, "from", "", "the `column` of an edge list that a fault flows from: a heading, or a number from 1")
	flags.StringVar(&g.options.To, "to", "", "the `column` that it flows to")
	flags.BoolVar(&g.header, "header", false, "an edge list's first row is a header, or with =false is not (default: told from its content)")
	flags.StringVar(&g.grid, "grid", "", "instead of GRAPH, every combination of the axes in `FILE`, each listed towards failure")
	flags.StringVar(&g.table, "table", "", "instead of GRAPH, the rows of the table in `FILE`")
	flags.StringSliceVar(&g.increasing, "increasing", nil, "with --table, the `columns` whose higher values fail")
	flags.StringSliceVar(&g.decreasing, "decreasing", nil, "with --table, the `columns` whose lower values fail; with --grid, the axes listed away from failure")
	flags.StringArrayVar(&g.orders, "order", nil, "with --table, a column's values from low to high, as in `size=S,M,L`; may be repeated")
	return g
}

// generated reports whether a flag stands in for the GRAPH argument.
func (g *graphFlags) generated() bool { return g.grid != "" || g.table != "" }

// expect is the package's expect for arguments after GRAPH.
func (g *graphFlags) expect(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if g.generated() {
			return expect(names...)(command, args)
		}
		return expect(append([]string{"GRAPH"}, names...)...)(command, args)
	}
}

// read returns the graph, and the arguments that follow it.
func (g *graphFlags) read(a *app, args []string) (file *graphfile.File, rest []string, err error) {
	if g.flags.Changed("reverse") {
		g.options.Reverse = &g.reverse
	}
	if g.flags.Changed("header") {
		g.options.Header = &g.header
	}
	switch {
	case g.grid != "" && g.table != "":
		err = errors.New("choose one of --grid and --table")
	case g.generated() && g.options != graphfile.Options{}:
		err = errors.New("--format, --reverse, --from, --to and --header are for a GRAPH file; to turn an axis round, use --decreasing")
	case g.table == "" && len(g.orders) > 0, !g.generated() && len(g.increasing)+len(g.decreasing) > 0:
		err = errors.New("--increasing, --decreasing and --order go with --table")
	case g.grid != "":
		g.path = g.grid
		file, err = graphfile.ReadGrid(g.path, g.decreasing)
	case g.table != "":
		g.path = g.table
		file, err = g.readTable()
	default:
		g.path, args = args[0], args[1:]
		file, err = graphfile.Read(g.path, g.options)
	}
	if err != nil {
		return nil, nil, badInput(err)
	}
	a.sayNotes(file.Notes)
	return file, args, nil
}

func (g *graphFlags) readTable() (*graphfile.File, error) {
	var axes []graphfile.Axis
	for i, column := range slices.Concat(g.increasing, g.decreasing) {
		axes = append(axes, graphfile.Axis{Column: strings.TrimSpace(column), Decreasing: i >= len(g.increasing)})
	}
	for _, order := range g.orders {
		column, values, _ := strings.Cut(order, "=")
		at := slices.IndexFunc(axes, func(axis graphfile.Axis) bool { return strings.EqualFold(axis.Column, column) })
		if at < 0 || values == "" {
			return nil, fmt.Errorf("--order %s: write COLUMN=LOW,...,HIGH for a column in --increasing or --decreasing", order)
		}
		axes[at].Order = strings.Split(values, ",")
	}
	return graphfile.ReadTable(g.table, axes)
}

// output is the flags of a command that writes a file in one of several formats.
type output[F ~string] struct {
	path    string
	format  F
	formats []F
}

// bindOutput declares -o and --output-format. The first format is the default.
func bindOutput[F ~string](command *cobra.Command, formats ...F) *output[F] {
	o := &output[F]{formats: formats}
	command.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE` instead of standard output")
	command.Flags().Var(oneOf[F]{&o.format, formats}, "output-format", fmt.Sprintf("the format to write (default: by the name of the output, or else %s)", formats[0]))
	return o
}

var formatOfExtension = map[string]string{".gv": "dot", ".mmd": "mermaid", ".yml": "yaml"}

// write sends what encode writes to the file, whole or not at all, or to
// standard output. Inputs names the files that must not be overwritten.
func (o *output[F]) write(a *app, encode func(io.Writer, F) error, inputs ...string) error {
	format, extension := o.format, strings.ToLower(filepath.Ext(o.path))
	for _, guess := range []F{F(strings.TrimPrefix(extension, ".")), F(formatOfExtension[extension]), o.formats[0]} {
		if a.json && guess == o.formats[0] && slices.Contains(o.formats, "json") {
			guess = "json"
		}
		if format == "" && slices.Contains(o.formats, guess) {
			format = guess
		}
	}
	var text strings.Builder
	if err := encode(&text, format); err != nil {
		return badInput(err)
	}
	return a.writeOut(o.path, text.String(), inputs...)
}

// writeOut writes text to a file, or to standard output if path is empty or "-".
func (a *app) writeOut(path, text string, inputs ...string) error {
	write := func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return err
	}
	if path == "" || path == "-" {
		return write(a.out)
	}
	if _, err := checkOutput(path, inputs...); err != nil {
		return err
	}
	defer willTidy()()
	if err := textio.Replace(path, write); err != nil {
		return errors.New(err.Error()) // the fault is not in an input
	}
	return nil
}

func (a *app) cutConvertCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "convert GRAPH", Short: "Write a graph in another format, with its edges the way a fault flows",
		Example: "  sonde cut convert target/manifest.json --output-format mermaid\n  terraform graph | sonde cut convert - -o infra.tsv",
	}
	graph := bindGraphFlags(command)
	out := bindOutput(command, graphfile.TSV, graphfile.DOT, graphfile.Mermaid, graphfile.GraphML, graphfile.JSON)
	command.Args = graph.expect()
	command.RunE = func(_ *cobra.Command, args []string) error {
		file, _, err := graph.read(a, args)
		if err != nil {
			return err
		}
		if len(file.Untestable) > 0 {
			a.say("the output cannot say that %s cannot be tested, such as %s", count(len(file.Untestable), "vertex"), file.Untestable[0])
		}
		return out.write(a, func(w io.Writer, format graphfile.Format) error { return graphfile.Write(w, file.Graph, format) }, graph.path)
	}
	return command
}
