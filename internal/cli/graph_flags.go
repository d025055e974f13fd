package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/graphfile"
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
		list := csv.NewReader(strings.NewReader(values))
		list.TrimLeadingSpace, list.LazyQuotes = true, true
		var err error
		if axes[at].Order, err = list.Read(); err != nil {
			return nil, fmt.Errorf("--order %s: %w", order, err)
		}
	}
	return graphfile.ReadTable(g.table, axes)
}
