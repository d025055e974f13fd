package catalogue

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/textio"
)

// Catalogue is a table whose rows are ranked by a net.
type Catalogue struct {
	Header []string `json:"header"`
	// Rows runs from best to worst, and ends with the rows that are no outcome.
	Rows []Row `json:"rows"`

	net *cpnet.Net
	// outcomes holds the distinct outcomes, best first.
	outcomes []cpnet.Outcome
}

// Row is one option.
type Row struct {
	Line  int      `json:"line"`
	Cells []string `json:"cells"`
	// Rank counts the distinct outcomes from 1, so rows that the net cannot tell
	// apart share it. It is 0 if Problem says why the row has none.
	Rank    int    `json:"rank"`
	Problem string `json:"problem,omitempty"`
}

// Read ranks the rows of a file, which must have a column for each attribute.
func Read(file *textio.File, net *cpnet.Net) (*Catalogue, error) {
	var names []string
	for _, attribute := range net.Attributes() {
		names = append(names, attribute.Name)
	}
	table, err := file.Table(names...)
	if err != nil {
		return nil, err
	}
	var columns []column
	for _, attribute := range net.Attributes() {
		columns = append(columns, column{attribute, table.Header.Named(attribute.Name), map[string]int{}})
	}
	var outcomes []cpnet.Outcome
	var placed, unplaced []Row
	for _, written := range table.Rows {
		row := Row{Line: written.Line, Cells: slices.Grow(written.Cells, len(table.Header.Cells)-len(written.Cells))[:len(table.Header.Cells)]}
		outcome, problem := outcomeOf(written, columns)
		if problem == "" && net.Forbids(outcome) {
			problem = "a forbidden combination"
		}
		if row.Problem = problem; problem == "" {
			outcomes, placed = append(outcomes, outcome), append(placed, row)
		} else {
			unplaced = append(unplaced, row)
		}
	}
	order, err := net.Rank(outcomes)
	if err != nil {
		return nil, err
	}
	c := &Catalogue{Header: table.Header.Cells, net: net}
	for _, position := range order {
		if last := len(c.outcomes) - 1; last < 0 || !slices.Equal(c.outcomes[last], outcomes[position]) {
			c.outcomes = append(c.outcomes, outcomes[position])
		}
		placed[position].Rank = len(c.outcomes)
		c.Rows = append(c.Rows, placed[position])
	}
	if c.Rows = append(c.Rows, unplaced...); len(unplaced) > 0 {
		file.Notef("%d of %d rows cannot be ranked, and come last (line %d: %s)", len(unplaced), len(c.Rows), unplaced[0].Line, unplaced[0].Problem)
	}
	return c, nil
}

type column struct {
	cpnet.Attribute
	index   int
	matched map[string]int
}

func outcomeOf(row textio.Row, columns []column) (outcome cpnet.Outcome, problem string) {
	outcome = make(cpnet.Outcome, len(columns))
	for i, c := range columns {
		cell := row.Cell(c.index)
		value, known := c.matched[cell]
		if !known {
			value = match(c.Values, textio.Unguarded(cell))
			c.matched[cell] = value
		}
		switch outcome[i] = value; {
		case value < 0 && cell == "":
			return nil, c.Name + " is empty"
		case value < 0:
			return nil, fmt.Sprintf("%s has the unknown value %q", c.Name, cell)
		}
	}
	return outcome, ""
}

// match returns the value that a cell has, or -1.
func match(values []string, cell string) int {
	if cell == "" {
		return slices.Index(values, none)
	}
	amount, isNumber := number(cell)
	for _, fits := range []func(string) bool{
		func(value string) bool { return value == cell },
		func(value string) bool { return strings.EqualFold(value, cell) },
		func(value string) bool { exact, ok := number(value); return isNumber && ok && exact == amount },
		func(value string) bool { low, high := bounds(value); return isNumber && low <= amount && amount < high },
		func(value string) bool { return value == other && (isNumber || !slices.ContainsFunc(values, isRange)) },
	} {
		if at := slices.IndexFunc(values, fits); at >= 0 {
			return at
		}
	}
	return -1
}

func isRange(label string) bool {
	low, high := bounds(label)
	return low < high
}

// bounds reads a label of binLabels. Any other text is an empty range.
func bounds(label string) (low, high float64) {
	from, to, twoEnds := strings.Cut(label, " to under ")
	low, hasLow := number(strings.TrimSuffix(from, " or more"))
	high, hasHigh := number(strings.TrimPrefix(label, "under "))
	switch {
	case twoEnds && hasLow:
		high, _ = number(to)
		return low, high
	case hasLow && strings.HasSuffix(label, " or more"):
		return low, math.Inf(1)
	case hasHigh && strings.HasPrefix(label, "under "):
		return math.Inf(-1), high
	}
	return 0, 0
}

// Outcome returns the outcome of a rank.
func (c *Catalogue) Outcome(rank int) cpnet.Assignment { return c.net.Assignment(c.outcomes[rank-1]) }

// Standings returns, by rank less one, an outcome that dominates each, if any.
func (c *Catalogue) Standings() ([]cpnet.Standing, error) { return c.net.Standings(c.outcomes, false) }

// Graph returns the dominance order, with a vertex for each rank. An edge leads
// from better to worse, the way that "not good enough" spreads. Where dominance
// is too hard to decide an edge is missing, which costs only questions.
func (c *Catalogue) Graph() (*dag.Graph, error) {
	standings, err := c.net.Standings(c.outcomes, true)
	if err != nil {
		return nil, err
	}
	var builder dag.Builder
	for rank := range c.outcomes {
		builder.Vertex(c.Outcome(rank + 1).String())
	}
	for worse, standing := range standings {
		for _, better := range standing.Above {
			builder.Link(better, worse)
		}
	}
	return builder.Graph()
}
