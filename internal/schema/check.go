package schema

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/failure"
)

// This file refuses values that no run could have written.

// AtLeast checks that the number in a field is not below the least that it can be.
func AtLeast[N ~int | ~int64 | ~float64](field string, value, least N) error {
	if value < least {
		return fmt.Errorf("%q cannot be %v", field, value)
	}
	return nil
}

// OneOf checks that a field is empty, or holds one of a few words.
func OneOf[W ~string](field string, value W, words ...W) error {
	if value != "" && !slices.Contains(words, value) {
		return fmt.Errorf("%q cannot be %.40q", field, value)
	}
	return nil
}

// CheckVertices checks that a graph has a vertex of each name.
func CheckVertices(graph *dag.Graph, names []string) error {
	for _, name := range names {
		if _, ok := graph.Index(name); !ok {
			return fmt.Errorf("the graph has no vertex %.80q", name)
		}
	}
	return nil
}

// Check returns an error for the first impossible value.
func (s Settings) Check() error {
	return cmp.Or(
		AtLeast("jobs", s.Jobs, 1), AtLeast("budget", s.Budget, 0), AtLeast("carried", s.Carried, 0),
		AtLeast("each", s.Cost.Each, 0), OneOf("unit", s.Cost.Unit, "seconds"), s.Command.check(),
	)
}

func (c Command) check() error {
	if _, err := failure.Pattern(c.FailsWith); err != nil && c.FailsWith != "" {
		return fmt.Errorf(`"fails_with": %w`, err)
	}
	policies := []command.Policy{command.CountBad, command.CountSkip, command.Stop}
	return cmp.Or(
		AtLeast("timeout_ns", c.Timeout, 0),
		OneOf("on_timeout", command.Policy(c.OnTimeout), policies...), OneOf("on_crash", command.Policy(c.OnCrash), policies...),
	)
}

// Check returns an error for the first value that is impossible in a search of a graph.
func (c Cut) Check(graph *dag.Graph) error {
	names := slices.Concat(c.Good, c.Bad, c.Untestable)
	for _, known := range c.Known {
		if !slices.Contains([]cut.Verdict{cut.Good, cut.Bad, cut.Skip}, cut.Verdict(known.Verdict)) {
			return fmt.Errorf(`"verdict" cannot be %.40q`, known.Verdict)
		}
		names = append(names, known.Vertex)
	}
	for _, weight := range c.Weights {
		if err := cmp.Or(AtLeast("prior", weight.Prior, 0), AtLeast("cost", weight.Cost, 0)); err != nil {
			return err
		}
		names = append(names, weight.Vertex)
	}
	return cmp.Or(
		CheckVertices(graph, names), AtLeast("origins", c.Origins, 0), AtLeast("arity", c.Arity, 0),
		OneOf("shape", cut.Shape(c.Shape), cut.Downstream, cut.Window), c.Measure.check(),
	)
}

func (m Measure) check() error {
	if _, err := failure.Pattern(m.Pick); err != nil {
		return fmt.Errorf(`"pick": %w`, err)
	}
	return cmp.Or(
		OneOf("what", m.What, MeasureTime, MeasureMemory, MeasureOutput), AtLeast("warmups", m.Warmups, 0),
		OneOf("worse", cut.Direction(m.Worse), cut.Higher, cut.Lower),
	)
}

// Check returns an error for an impossible value.
func (g GitSettings) Check() error { return OneOf("checkout", g.Checkout, "in-place", "no-checkout") }
