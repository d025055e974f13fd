package cuts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/cutsearch"
	"github.com/sonde/sonde/internal/graphflags"
	"github.com/sonde/sonde/internal/naming"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
)

// fitReport is what labels at hand say of a graph.
type fitReport struct {
	cut.Fitted
	// Suspects holds the labels that Corrections points to.
	Suspects []graphfile.Label `json:"suspects"`
	// Epsilon is the error that the closure hypothesis stays within, except with
	// probability Delta. It is nil if the labels guarantee nothing.
	Epsilon *float64 `json:"epsilon"`
	Delta   float64  `json:"delta"`

	source string
}

func (r fitReport) Describe(d *view.Doc) {
	if len(r.Suspects) > 0 {
		d.Warning("The labels do not fit together. The fewest that must be wrong are %d, such as:", len(r.Suspects))
		for _, label := range r.Suspects {
			if label.Line > 0 {
				d.List(fmt.Sprintf("%s:%d: %s is labelled %s", r.source, label.Line, label.Vertex, label.Verdict))
			} else {
				d.List(fmt.Sprintf("%s is labelled %s", label.Vertex, label.Verdict))
			}
		}
		if r.BrokenEdges > 0 {
			d.Finding("Edges from a bad label to a good one: %d.", r.BrokenEdges)
		}
		d.Finding("Without those:")
	}
	d.Table([][]string{
		{"proven good", fmt.Sprint(len(r.Good)), phrase.SomeOf(r.Good, 3)},
		{"proven bad", fmt.Sprint(len(r.Bad)), phrase.SomeOf(r.Bad, 3)},
		{"undecided", fmt.Sprint(len(r.Undecided)), phrase.SomeOf(r.Undecided, 3)},
	})
	if len(r.Undecided) == 0 {
		return
	}
	d.Condition("The closure hypothesis takes every undecided vertex to be good.")
	if r.Epsilon != nil {
		d.Condition("If the labelled vertices were drawn at random, it is wrong on at most %.1f%% of such draws, with %g%% confidence.",
			100**r.Epsilon, 100-100*r.Delta)
	} else if len(r.Suspects) == 0 {
		d.Condition("Even if drawn at random, %s are too few to guarantee anything of it at width %d.",
			phrase.Count(r.Samples, "label"), r.Width)
	}
	d.Finding("Deciding them takes at most %s, with 'sonde cut find --known'.", phrase.Count(*r.ToFinish.WorstCase, "test"))
}

func fitCommand(c *console.Console) *console.Command {
	cmd := &console.Command{
		Use: "fit GRAPH LABELS", Short: "Say what results already at hand prove, and correct those that cannot all be right",
		Example: "  sonde cut fit sewer.inp samples.csv\n  sonde cut fit --table runs.csv --increasing batch --bad-if status=oom",
	}
	graph, shape := graphflags.Bind(cmd, "GRAPH", "[LABELS]"), string(cut.Downstream)
	cutsearch.BindShape(cmd.Flags(), &shape)
	delta := cmd.Flags().Float64("delta", 0.05, "the guarantee may fail with probability `D`")
	badIf := cmd.Flags().String("bad-if", "",
		"with --table and instead of LABELS, the rows with `COLUMN=VALUE` (or !=) are bad and the rest good")
	cmd.Run = func(ctx context.Context, given console.Args) error {
		file, args, err := graph.Read(c, given.Words)
		if err != nil {
			return err
		}
		if (len(args) == 0) == (*badIf == "") || !(*delta > 0 && *delta < 1) {
			return console.Refuse("give either LABELS or --bad-if, and a --delta between 0 and 1")
		}
		r := fitReport{Suspects: []graphfile.Label{}, Delta: *delta, source: append(args, "")[0]}
		labels, err := readLabels(c, file, r.source, *badIf)
		if err != nil {
			return console.BadInput(err)
		}
		var verdicts []cut.Observation
		for _, label := range labels {
			verdicts = append(verdicts, label.Observation)
		}
		if r.Fitted, err = cut.Fit(file.Graph, verdicts, cut.Shape(shape)); err != nil {
			return console.BadInput(err)
		}
		for _, position := range r.Corrections {
			r.Suspects = append(r.Suspects, labels[position])
		}
		if epsilon := cut.Shape(shape).Epsilon(r.Width, r.Samples, *delta); epsilon < 1 && len(r.Suspects) == 0 {
			r.Epsilon = &epsilon
		}
		return c.Show(r)
	}
	return cmd
}

func readLabels(c *console.Console, file *graphfile.File, path, badIf string) (labels []graphfile.Label, err error) {
	if badIf == "" {
		labels, notes, err := graphfile.ReadLabels(path, cutsearch.PlainSite{Search: &cutsearch.Search{File: file}}.Find)
		c.SayNotes(notes)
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
