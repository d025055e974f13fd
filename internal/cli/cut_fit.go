package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/naming"
)

func bindShape(flags *pflag.FlagSet, shape *cut.Shape) {
	flags.Var(oneOf[cut.Shape]{shape, []cut.Shape{cut.Downstream, cut.Window}}, "shape", "window if the fault may be mended further downstream (default cut)")
}

// cutFitReport is what labels at hand say of a graph.
type cutFitReport struct {
	cut.Fitted
	// Suspects holds the labels that Corrections points to.
	Suspects []graphfile.Label `json:"suspects"`
	// Epsilon is the error that the closure hypothesis stays within, except with
	// probability Delta. It is nil if the labels guarantee nothing.
	Epsilon *float64 `json:"epsilon"`
	Delta   float64  `json:"delta"`

	source string
}

func (r cutFitReport) print(p *printer) {
	if len(r.Suspects) > 0 {
		p.line("The labels do not fit together. The fewest that must be wrong are %d, such as:", len(r.Suspects))
		for _, label := range r.Suspects {
			if label.Line > 0 {
				p.line("  %s:%d: %s is labelled %s", r.source, label.Line, label.Vertex, label.Verdict)
			} else {
				p.line("  %s is labelled %s", label.Vertex, label.Verdict)
			}
		}
		if r.BrokenEdges > 0 {
			p.line("Edges from a bad label to a good one: %d.", r.BrokenEdges)
		}
		p.line("Without those:")
	}
	p.table([][]string{
		{"proven good", fmt.Sprint(len(r.Good)), someOf(r.Good, 3)},
		{"proven bad", fmt.Sprint(len(r.Bad)), someOf(r.Bad, 3)},
		{"undecided", fmt.Sprint(len(r.Undecided)), someOf(r.Undecided, 3)},
	})
	if len(r.Undecided) == 0 {
		return
	}
	p.line("The closure hypothesis takes every undecided vertex to be good.")
	if r.Epsilon != nil {
		p.line("If the labelled vertices were drawn at random, it is wrong on at most %.1f%% of such draws, with %g%% confidence.", 100**r.Epsilon, 100-100*r.Delta)
	} else if len(r.Suspects) == 0 {
		p.line("Even if drawn at random, %s are too few to guarantee anything of it at width %d.", count(r.Samples, "label"), r.Width)
	}
	p.line("Deciding them takes at most %s, with 'sonde cut find --known'.", count(*r.ToFinish.WorstCase, "test"))
}

func (a *app) cutFitCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "fit GRAPH LABELS", Short: "Say what results already at hand prove, and correct those that cannot all be right",
		Example: "  sonde cut fit sewer.inp samples.csv\n  sonde cut fit --table runs.csv --increasing batch --bad-if status=oom",
	}
	graph, shape := bindGraphFlags(command), cut.Downstream
	bindShape(command.Flags(), &shape)
	delta := command.Flags().Float64("delta", 0.05, "the guarantee may fail with probability `D`")
	badIf := command.Flags().String("bad-if", "", "with --table and instead of LABELS, the rows with `COLUMN=VALUE` (or !=) are bad and the rest good")
	command.Args = graph.expect("[LABELS]")
	command.RunE = func(_ *cobra.Command, args []string) error {
		file, args, err := graph.read(a, args)
		if err != nil {
			return err
		}
		if (len(args) == 0) == (*badIf == "") || !(*delta > 0 && *delta < 1) {
			return badInput(errors.New("give either LABELS or --bad-if, and a --delta between 0 and 1"))
		}
		r := cutFitReport{Suspects: []graphfile.Label{}, Delta: *delta, source: append(args, "")[0]}
		labels, err := a.readLabels(file, r.source, *badIf)
		if err != nil {
			return badInput(err)
		}
		var verdicts []cut.Observation
		for _, label := range labels {
			verdicts = append(verdicts, label.Observation)
		}
		if r.Fitted, err = cut.Fit(file.Graph, verdicts, shape); err != nil {
			return badInput(err)
		}
		for _, position := range r.Corrections {
			r.Suspects = append(r.Suspects, labels[position])
		}
		if epsilon := shape.Epsilon(r.Width, r.Samples, *delta); epsilon < 1 && len(r.Suspects) == 0 {
			r.Epsilon = &epsilon
		}
		return a.show(r)
	}
	return command
}

func (a *app) readLabels(file *graphfile.File, path, badIf string) (labels []graphfile.Label, err error) {
	if badIf == "" {
		labels, notes, err := graphfile.ReadLabels(path, graphSite{&search{problem: problem{File: file}}}.lookUp)
		a.sayNotes(notes)
		return labels, err
	}
	column, value, _ := strings.Cut(badIf, "=")
	column, negated := strings.CutSuffix(column, "!")
	var names []string
	for _, field := range file.Fields {
		if names = append(names, field.Name); !strings.EqualFold(field.Name, column) {
			continue
		}
		if !slices.Contains(field.Values, value) {
			return nil, naming.Unknown(column+" value", value, slices.Values(field.Values))
		}
		for v, cell := range field.Values {
			label := graphfile.Label{Observation: cut.Observation{Vertex: file.Graph.Name(v), Verdict: cut.Good}}
			if (cell == value) != negated {
				label.Verdict = cut.Bad
			}
			if cell != "" {
				labels = append(labels, label)
			}
		}
		return labels, nil
	}
	return nil, naming.Unknown("column", column, slices.Values(names))
}
