package graphfile

import (
	"slices"

	"github.com/sonde/sonde/graphfile/internal/draft"
	"github.com/sonde/sonde/internal/poset"
	"github.com/sonde/sonde/internal/textio"
)

// maxTableRows is the most rows that ReadTable orders.
const maxTableRows = 100_000

// Axis is a column of a table along which failure is monotone.
type Axis struct {
	Column string
	// Decreasing says that lower values fail, not higher ones.
	Decreasing bool
	// Order lists the values from low to high. It may be left out for numbers,
	// versions and common words such as low, medium and high.
	Order []string
	// As says, in place of Order, how to read values that could be ordered in several
	// ways: "numbers", "versions", "semver", "pep440", "go", "debian" or "maven".
	As string
}

// ReadTable returns the graph of a table's rows, in which a row that fails makes
// every row fail that is as far or further along each axis. Rows that agree on
// the axes form a loop. Every column becomes a field.
func ReadTable(path string, axes []Axis) (*File, error) {
	text, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	if len(axes) == 0 {
		return nil, text.Errorf(0, "name the columns that order the rows, with --increasing or --decreasing")
	}
	var names []string
	for _, axis := range axes {
		names = append(names, axis.Column)
	}
	table, err := text.Table(names...)
	if err != nil {
		return nil, err
	}
	if len(table.Rows) > maxTableRows {
		return nil, text.Errorf(0, "more than the limit of %d rows", maxTableRows)
	}
	var fields []Field
	d, ranks := &draft.Draft{File: text}, make([][]int32, len(table.Rows))
	var columns []int
	for _, axis := range axes {
		column := table.Header.Named(axis.Column)
		if slices.Contains(columns, column) {
			return nil, text.Errorf(0, "the column %q is named twice", axis.Column)
		}
		field, err := rankColumn(d, table, column, axis, ranks)
		if err != nil {
			return nil, err
		}
		columns, fields = append(columns, column), append(fields, field)
	}
	nameByAxes(d, fields, len(table.Rows))
	for column, name := range table.Header.Cells {
		if name != "" && !slices.Contains(columns, column) {
			fields = append(fields, Field{Name: name, Values: table.Column(column)})
		}
	}
	for from, to := range poset.Dominance(ranks) {
		d.Link(from, to)
		if d.Err() != nil {
			break
		}
	}
	return fileOf(d, fields, nil)
}
