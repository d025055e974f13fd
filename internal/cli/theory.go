package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/theory"
)

func (a *app) theoryCommand() *cobra.Command {
	command := group("theory", "Say how hard a class of nets, cuts or other concepts is to learn",
		"  sonde theory nets --attributes 3 --values 2 --parents 1 --exact")
	command.AddCommand(a.theoryNetsCommand(), a.theoryGraphCommand(), a.theoryClassCommand())
	return command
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

func (r measuresReport) print(p *printer) {
	p.line("By exhaustive search of %s on %s:", count(r.Size, "concept"), count(r.Instances, "instance"))
	var rows [][]string
	for i, value := range []*int{r.VCD, r.TD, r.RTD, r.SDC, r.OPT, r.MQ} {
		rows = append(rows, []string{parameterNames[i], orUnknown(value)})
	}
	p.table(append(rows, []string{"maximum", orUnknown(r.Maximum)}, []string{"maximal", orUnknown(r.Maximal)},
		[]string{"extremal", orUnknown(r.Extremal)}, []string{"intersection-closed", fmt.Sprint(r.IntersectionClosed)}))
}

type netsReport struct {
	theory.Nets
	Bounds theory.Bounds   `json:"bounds"`
	Exact  *measuresReport `json:"exact,omitempty"`
}

func (r netsReport) print(p *printer) {
	p.line("Complete acyclic nets of %s, %d values and at most %s:", count(r.Attributes, "attribute"), r.Values, count(r.Parents, "parent"))
	rows := [][]string{{"statements in the largest", "exact", r.Bounds.Statements.String()}}
	if size := r.Bounds.Size; size != nil && size.BitLen() < 256 {
		rows = append(rows, []string{"nets", "exact", size.String()})
	}
	for i, figure := range []theory.Figure{r.Bounds.VCD, r.Bounds.TD, r.Bounds.RTD, r.Bounds.SDC, r.Bounds.OPT} {
		if figure.Exact {
			rows = append(rows, []string{parameterNames[i], "exact", figure.Lower.String()})
		} else {
			rows = append(rows, []string{parameterNames[i], "at least", figure.Lower.String()}, []string{"", "at most", figure.Upper.String()})
		}
	}
	if p.table(rows); r.Exact != nil {
		r.Exact.print(p)
	}
}

func (a *app) theoryNetsCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "nets", Short: "Give the learning parameters of a class of CP-nets",
		Example: "  sonde theory nets --attributes 3 --values 2 --parents 1 --exact", Args: expect(),
	}
	class := bindNetClass(command)
	exact := command.Flags().Bool("exact", false, "also list the class, if it is small, and search it")
	command.RunE = func(*cobra.Command, []string) (err error) {
		r := netsReport{Nets: theory.Nets{Attributes: class.attributes, Values: class.values, Parents: min(class.parents, class.attributes-1)}}
		if r.Bounds, err = r.Nets.Bounds(); err != nil {
			return badInput(err)
		}
		if *exact {
			if r.Exact, err = measure(r.Class()); err != nil {
				return err
			}
		}
		return a.show(r)
	}
	return command
}

func measure(class theory.Class, err error) (*measuresReport, error) {
	if err != nil {
		return nil, badInput(err)
	}
	measures, err := theory.Measure(class)
	return &measuresReport{measures}, badInput(err)
}

func (a *app) theoryClassCommand() *cobra.Command {
	return &cobra.Command{
		Use: "class FILE", Short: "Give the learning parameters of any class, from a table of 0 and 1 with a row a concept",
		Example: "  sonde theory class singletons.csv", Args: expect("FILE"),
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := measure(theory.ReadClass(args[0]))
			if err != nil {
				return err
			}
			return a.show(r)
		},
	}
}

type graphTheoryReport struct{ theory.GraphFigures }

func (r graphTheoryReport) print(p *printer) {
	p.line("%s, with each loop as one; width %d.", count(r.Components, "vertex"), r.Width)
	c, w := r.Cuts, r.Windows
	p.table([][]string{
		{"", "cuts", "windows"},
		{"VC dimension", fmt.Sprint(c.VCD), fmt.Sprint(w.VCD)},
		{"queries, at most", fmt.Sprint(c.Queries), fmt.Sprint(w.Queries)},
		{"mistakes, at most", fmt.Sprint(c.Mistakes), fmt.Sprint(w.Mistakes)},
		{"concepts", orUnknown(c.Concepts), orUnknown(w.Concepts)},
		{"queries, optimal", orUnknown(c.OptimalQueries), orUnknown(w.OptimalQueries)},
		{"mistakes, optimal", orUnknown(c.OptimalMistakes), orUnknown(w.OptimalMistakes)},
		{"queries, by auto", orUnknown(c.AutoQueries)},
	})
	p.line("For the sample size, use 'sonde cut plan' with --epsilon and --delta.")
}

func (a *app) theoryGraphCommand() *cobra.Command {
	command := &cobra.Command{Use: "graph GRAPH", Short: "Give the learning parameters of a graph's cuts and windows", Example: "  sonde theory graph pipeline.tsv"}
	graph := bindGraphFlags(command)
	command.Args = graph.expect()
	command.RunE = func(_ *cobra.Command, args []string) error {
		file, _, err := graph.read(a, args)
		if err != nil {
			return err
		}
		figures, err := theory.MeasureGraph(file.Graph)
		if err != nil {
			return badInput(err)
		}
		return a.show(graphTheoryReport{figures})
	}
	return command
}
