package catalogue

import (
	"slices"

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
	Rank int `json:"rank"`
	// Undominated is nil if the row is not ranked, or that was too hard to tell.
	Undominated *bool  `json:"undominated"`
	Problem     string `json:"problem,omitempty"`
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
		index := table.Header.Named(attribute.Name)
		columns = append(columns, column{attribute, index, notationOf(file, attribute.Name, table.Column(index)), map[string]int{}})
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
	c := &Catalogue{Header: table.Header.Cells, net: net}
	if err := c.rank(placed, outcomes); err != nil {
		return nil, err
	}
	if c.Rows = append(c.Rows, unplaced...); len(unplaced) > 0 {
		file.Notef("%d of %d rows cannot be ranked (line %d: %s)", len(unplaced), len(c.Rows), unplaced[0].Line, unplaced[0].Problem)
	}
	return c, nil
}

// Outcome returns the outcome of a rank.
func (c *Catalogue) Outcome(rank int) cpnet.Assignment { return c.net.Assignment(c.outcomes[rank-1]) }

// rank adds rows with their outcomes. Those that nothing beats come first, so that
// the top of the list misses none of them.
func (c *Catalogue) rank(rows []Row, outcomes []cpnet.Outcome) error {
	order, err := c.net.Rank(outcomes)
	if err != nil {
		return err
	}
	var distinct []cpnet.Outcome
	var alike [][]Row
	for _, position := range order {
		if last := len(distinct) - 1; last < 0 || !slices.Equal(distinct[last], outcomes[position]) {
			distinct, alike = append(distinct, outcomes[position]), append(alike, nil)
		}
		alike[len(alike)-1] = append(alike[len(alike)-1], rows[position])
	}
	standings, err := c.net.Standings(distinct, false)
	if err != nil {
		return err
	}
	for _, first := range []bool{true, false} {
		for i, standing := range standings {
			unbeaten := standing.Above == nil && !standing.Unsure
			if unbeaten != first {
				continue
			}
			c.outcomes = append(c.outcomes, distinct[i])
			for _, row := range alike[i] {
				if row.Rank = len(c.outcomes); unbeaten || standing.Above != nil {
					row.Undominated = &unbeaten
				}
				c.Rows = append(c.Rows, row)
			}
		}
	}
	return nil
}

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
