package theory_test

import (
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/testkit"
	"github.com/sonde/sonde/theory"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// minimax plays a game by its definition: combine gives a move's cost from those
// of its two answers, and pick chooses among the moves.
func minimax(concepts []uint64, combine func(a, b int) int, pick func([]int) int) int {
	var costs []int
	for instance := range 5 {
		var parts [2][]uint64
		for _, concept := range concepts {
			parts[concept>>instance&1] = append(parts[concept>>instance&1], concept)
		}
		if parts[0] != nil && parts[1] != nil {
			costs = append(costs, combine(minimax(parts[0], combine, pick), minimax(parts[1], combine, pick)))
		}
	}
	if costs == nil {
		return 0
	}
	return pick(costs)
}

func patterns(concepts []uint64, set uint64) (seen []uint64) {
	for _, concept := range concepts {
		seen = append(seen, concept&set)
	}
	return seen
}

func TestMeasuresAgreeWithTheirDefinitions(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		random := testkit.Draws(t)
		var concepts []uint64
		for _, concept := range random.Perm(32)[:1+random.IntN(20)] {
			concepts = append(concepts, uint64(concept))
		}
		vcd, td := 0, slices.Repeat([]int{5}, len(concepts))
		for set := range uint64(32) {
			seen := patterns(concepts, set)
			if len(slices.Compact(slices.Sorted(slices.Values(seen)))) == 1<<bits.OnesCount64(set) {
				vcd = max(vcd, bits.OnesCount64(set))
			}
			for i, pattern := range seen {
				if slices.Index(seen, pattern) == i && !slices.Contains(seen[i+1:], pattern) {
					td[i] = min(td[i], bits.OnesCount64(set))
				}
			}
		}
		predict := func(a, b int) int { return min(max(a, b+1), max(a+1, b)) }
		want := []int{
			vcd, slices.Max(td), minimax(concepts, predict, slices.Min[[]int]), minimax(concepts, predict, slices.Max[[]int]),
			minimax(concepts, func(a, b int) int { return 1 + max(a, b) }, slices.Min[[]int]),
		}
		m := must(theory.Measure(theory.Class{Instances: 5, Concepts: concepts}))
		if got := []int{*m.VCD, *m.TD, *m.SDC, *m.OPT, *m.MQ}; !slices.Equal(got, want) || *m.RTD > *m.SDC || *m.RTD < slices.Min(td) {
			t.Fatalf("%b: got %v and RTD %d, want %v", concepts, got, *m.RTD, want)
		}
	})
}

func TestFormulaeHoldOfSmallClasses(t *testing.T) {
	for _, s := range [][3]int{{1, 3, 0}, {1, 5, 0}, {2, 2, 1}, {3, 2, 0}, {3, 2, 1}, {3, 2, 2}, {2, 3, 0}} {
		shape := theory.Nets{Attributes: s[0], Values: s[1], Parents: s[2]}
		b, m := must(shape.Bounds()), must(theory.Measure(must(shape.Class())))
		exact := []*int{m.VCD, m.TD, m.RTD, m.SDC, m.OPT}
		for i, figure := range []theory.Figure{b.VCD, b.TD, b.RTD, b.SDC, b.OPT} {
			if value := int64(*exact[i]); value < figure.Lower.Int64() || value > figure.Upper.Int64() {
				t.Errorf("%v: figure %d is %d, outside %+v", s, i, value, figure)
			}
		}
		if b.Size.Int64() != int64(m.Size) || *m.Maximum || *m.Maximal || *m.Extremal || m.IntersectionClosed != (s[1] == 2 && s[2] == 0) {
			t.Errorf("%v: %+v", s, m)
		}
	}
}

func TestGraphBoundsHoldOfEverySmallOrder(t *testing.T) {
	testkit.Slow(t)
	for graph := range testkit.Orders(5) {
		g := must(theory.MeasureGraph(graph))
		if c, w := g.Cuts, g.Windows; *c.Concepts != len(testkit.Cuts(graph)) || *c.OptimalQueries > min(c.Queries, *c.AutoQueries) ||
			*c.OptimalMistakes > c.Mistakes || *w.OptimalMistakes > w.Mistakes ||
			w.VCD < c.VCD || w.VCD > min(2*c.VCD, *w.OptimalMistakes) {
			t.Fatalf("%s: %+v", must(graph.MarshalJSON()), g)
		}
	}
}

var binaryAttributes = []cpnet.Attribute{
	{Name: "A", Values: []string{"0", "1"}}, {Name: "B", Values: []string{"0", "1"}}, {Name: "C", Values: []string{"0", "1"}},
}

// binaryNet takes, for each of three attributes, whether 0 is preferred under
// each combination of the attributes before it.
func binaryNet(t *testing.T, labels ...string) *cpnet.Net {
	t.Helper()
	var statements []cpnet.Statement
	for attribute, name := range []string{"A", "B", "C"} {
		for row := 0; row < 4; row += 4 >> attribute {
			when := cpnet.Assignment{{Attribute: "A", Value: "0011"[row:][:1]}, {Attribute: "B", Value: "0101"[row:][:1]}}[:attribute]
			order := cpnet.Order{{"0"}, {"1"}}
			if labels[attribute][row] == '0' {
				slices.Reverse(order)
			}
			statements = append(statements, cpnet.Statement{Attribute: name, When: when, Order: order})
		}
	}
	return must(cpnet.New(binaryAttributes, statements))
}

func agrees(net *cpnet.Net, lesson theory.Lesson) bool {
	return !slices.ContainsFunc(lesson.Examples, func(e theory.Example) bool {
		better, worse := must(net.Outcome(e.Better)), must(net.Outcome(e.Worse))
		for attribute := range better {
			if better[attribute] != worse[attribute] {
				return !net.Improves(worse, attribute, better[attribute])
			}
		}
		return true
	})
}

func TestFigureSix(t *testing.T) {
	for c, want := range map[string]int{"1110": 7, "1100": 9, "1111": 10} {
		net := binaryNet(t, "1111", "1100", c)
		if lesson := must(theory.Teach(net, -1)); len(lesson.Examples) != want || !lesson.Smallest || !agrees(net, lesson) {
			t.Errorf("%s: %+v", c, lesson)
		}
	}
}

// Changing any one attribute's table for another's must break a constructed lesson.
func TestLargeLessonsLeaveNoRival(t *testing.T) {
	var attributes []cpnet.Attribute
	for _, name := range "ABCDE" {
		attributes = append(attributes, cpnet.Attribute{Name: string(name), Values: []string{"0", "1"}})
	}
	for seed := range uint64(15) {
		net := must(cpnet.Random(attributes, 2, seed))
		lesson, whole := must(theory.Teach(net, 2)), must(theory.Teach(net, 4))
		for other := range uint64(400) {
			name := attributes[other%5].Name
			statements := slices.DeleteFunc(net.Statements(), func(s cpnet.Statement) bool { return s.Attribute == name })
			others := must(cpnet.Random(attributes, 2, other)).Statements()
			statements = append(statements, slices.DeleteFunc(others, func(s cpnet.Statement) bool { return s.Attribute != name })...)
			rival := must(cpnet.New(attributes, statements))
			if !agrees(net, lesson) || rival.Acyclic() && agrees(rival, lesson) && !agrees(rival, whole) {
				t.Fatalf("%q has the rival %q", net.Sentences(), rival.Sentences())
			}
		}
	}
}
