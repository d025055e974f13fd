// Package classes is `sonde theory`: how hard a class of concepts is to learn.
package classes

import (
	"context"
	"fmt"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/graphflags"
	"github.com/sonde/sonde/internal/nets"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
	"github.com/sonde/sonde/theory"
)

// Commands returns the commands.
func Commands(e *session.Engine) []*console.Command {
	return console.InGroup("theory", netsCommand(e.Console), graphCommand(e.Console), classCommand(e.Console))
}

var parameterNames = []string{
	"VC dimension (VCD)", "teaching dimension (TD)", "recursive teaching dimension (RTD)",
	"self-directed mistakes (SDC)", "online mistakes (OPT)", "membership queries (MQ)",
}

func orUnknown[T any](value *T) string {
	if value == nil {
		return "not computed"
	}
	return fmt.Sprint(*value)
}

type measuresReport struct{ theory.Measures }

func (r measuresReport) Describe(d *view.Doc) {
	d.Finding("By exhaustive search of %s on %s:", phrase.Count(r.Size, "concept"), phrase.Count(r.Instances, "instance"))
	var rows [][]string
	for i, value := range []*int{r.VCD, r.TD, r.RTD, r.SDC, r.OPT, r.MQ} {
		rows = append(rows, []string{parameterNames[i], orUnknown(value)})
	}
	d.Table(append(rows, []string{"maximum", orUnknown(r.Maximum)}, []string{"maximal", orUnknown(r.Maximal)},
		[]string{"extremal", orUnknown(r.Extremal)}, []string{"intersection-closed", fmt.Sprint(r.IntersectionClosed)}))
}

type netsReport struct {
	theory.Nets
	Bounds theory.Bounds   `json:"bounds"`
	Exact  *measuresReport `json:"exact,omitempty"`
}

func (r netsReport) Describe(d *view.Doc) {
	d.Finding("Complete acyclic nets of %s, %d values and at most %s:",
		phrase.Count(r.Attributes, "attribute"), r.Values, phrase.Count(r.Parents, "parent"))
	rows := [][]string{{"statements in the largest", "exact", r.Bounds.Statements.String()}}
	if size := r.Bounds.Size; size != nil && size.BitLen() < 256 {
		rows = append(rows, []string{"nets", "exact", size.String()})
	}
	for i, figure := range []theory.Figure{r.Bounds.VCD, r.Bounds.TD, r.Bounds.RTD, r.Bounds.SDC, r.Bounds.OPT} {
		if figure.Exact {
			rows = append(rows, []string{parameterNames[i], "exact", figure.Lower.String()})
		} else {
			rows = append(rows,
				[]string{parameterNames[i], "at least", figure.Lower.String()},
				[]string{"", "at most", figure.Upper.String()})
		}
	}
	if d.Table(rows); r.Exact != nil {
		r.Exact.Describe(d)
	}
}

func netsCommand(c *console.Console) *console.Command {
	cmd := &console.Command{
		Use: "nets", Short: "Give the learning parameters of a class of CP-nets",
		Example: "  sonde theory nets --attributes 3 --values 2 --parents 1 --exact",
	}
	class := nets.BindClass(cmd.Flags())
	exact := cmd.Flags().Bool("exact", false, "also list the class, if it is small, and search it")
	cmd.Run = func(context.Context, console.Args) (err error) {
		r := netsReport{Nets: *class}
		r.Parents = min(r.Parents, r.Attributes-1)
		if r.Bounds, err = r.Nets.Bounds(); err != nil {
			return console.BadInput(err)
		}
		if *exact {
			if r.Exact, err = measure(r.Class()); err != nil {
				return err
			}
		}
		return c.Show(r)
	}
	return cmd
}

func measure(class theory.Class, err error) (*measuresReport, error) {
	if err != nil {
		return nil, console.BadInput(err)
	}
	measures, err := theory.Measure(class)
	return &measuresReport{measures}, console.BadInput(err)
}

func classCommand(c *console.Console) *console.Command {
	return &console.Command{
		Use: "class FILE", Short: "Give the learning parameters of any class, from a table of 0 and 1 with a row a concept",
		Example: "  sonde theory class singletons.csv", Args: []string{"FILE"},
		Run: func(ctx context.Context, given console.Args) error {
			args := given.Words
			r, err := measure(theory.ReadClass(args[0]))
			if err != nil {
				return err
			}
			return c.Show(r)
		},
	}
}

type graphTheoryReport struct{ theory.GraphFigures }

func (r graphTheoryReport) Describe(d *view.Doc) {
	d.Finding("%s, with each loop as one; width %d.", phrase.Count(r.Components, "vertex"), r.Width)
	c, w := r.Cuts, r.Windows
	d.Table([][]string{
		{"", "cuts", "windows"},
		{"VC dimension", fmt.Sprint(c.VCD), fmt.Sprint(w.VCD)},
		{"queries, at most", fmt.Sprint(c.Queries), fmt.Sprint(w.Queries)},
		{"mistakes, at most", fmt.Sprint(c.Mistakes), fmt.Sprint(w.Mistakes)},
		{"concepts", orUnknown(c.Concepts), orUnknown(w.Concepts)},
		{"queries, optimal", orUnknown(c.OptimalQueries), orUnknown(w.OptimalQueries)},
		{"mistakes, optimal", orUnknown(c.OptimalMistakes), orUnknown(w.OptimalMistakes)},
		{"queries, by auto", orUnknown(c.AutoQueries)},
	})
	d.Finding("For the sample size, use 'sonde cut plan' with --epsilon and --delta.")
}

func graphCommand(c *console.Console) *console.Command {
	cmd := &console.Command{
		Use: "graph GRAPH", Short: "Give the learning parameters of a graph's cuts and windows",
		Example: "  sonde theory graph pipeline.tsv",
	}
	graph := graphflags.Bind(cmd, "GRAPH")
	cmd.Run = func(ctx context.Context, given console.Args) error {
		args := given.Words
		file, _, err := graph.Read(c, args)
		if err != nil {
			return err
		}
		figures, err := theory.MeasureGraph(file.Graph)
		if err != nil {
			return console.BadInput(err)
		}
		return c.Show(graphTheoryReport{figures})
	}
	return cmd
}
