package graphfile

import (
	"slices"
	"strings"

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
	d, ranks := &draft{File: text}, make([][]int32, len(table.Rows))
	var columns []int
	for _, axis := range axes {
		column := table.Header.Named(axis.Column)
		if slices.Contains(columns, column) {
			return nil, text.Errorf(0, "the column %q is named twice", axis.Column)
		}
		field, err := d.rankColumn(table, column, axis, ranks)
		if err != nil {
			return nil, err
		}
		columns, d.fields = append(columns, column), append(d.fields, field)
	}
	d.nameByAxes(d.fields, len(table.Rows))
	for column, name := range table.Header.Cells {
		if name != "" && !slices.Contains(columns, column) {
			d.fields = append(d.fields, Field{Name: name, Values: table.Column(column)})
		}
	}
	for from, to := range poset.Dominance(ranks) {
		if d.Link(from, to); d.Err() != nil {
			break
		}
	}
	return d.finish(nil)
}

// rankColumn appends to each row's ranks its place along one axis.
func (d *draft) rankColumn(table *textio.Table, column int, axis Axis, ranks [][]int32) (Field, error) {
	field := Field{Name: table.Header.Cell(column), Values: table.Column(column), Order: slices.Clone(axis.Order)}
	if at := slices.Index(field.Values, ""); at >= 0 {
		return field, d.Errorf(table.Rows[at].Line, "the cell under %q is empty, so the row cannot be ordered", field.Name)
	}
	compare := func(string, string) int { return 1 }
	if field.Order == nil {
		field.Order = slices.Compact(slices.Sorted(slices.Values(field.Values)))
		var obvious bool
		if compare, obvious = textio.Scale(field.Order); compare == nil {
			if odd := slices.DeleteFunc(slices.Clone(field.Values), isNumber); len(odd) > 0 && 2*len(odd) < len(field.Values) {
				return field, d.Errorf(table.Rows[slices.Index(field.Values, odd[0])].Line,
					"%q under %q is not a plain number such as 1500 or 0.25, so the row cannot be ordered; or give --order", odd[0], field.Name)
			}
			return field, d.Errorf(0, "cannot tell the order of the values of %q; list them from low to high, as in --order %q",
				field.Name, field.Name+"="+strings.Join(field.Order[:min(8, len(field.Order))], ","))
		}
		if slices.SortStableFunc(field.Order, compare); !obvious {
			d.Notef("%s runs %s (see --order)", field.Name, strings.Join(field.Order[:min(12, len(field.Order))], " < "))
		}
	}
	if axis.Decreasing {
		slices.Reverse(field.Order)
	}
	rankOf := map[string]int32{}
	for i, value := range field.Order {
		if rankOf[value] = int32(i); i > 0 && compare(field.Order[i-1], value) == 0 {
			rankOf[value] = rankOf[field.Order[i-1]] // as with 1 and 1.0
		}
	}
	for i, value := range field.Values {
		rank, listed := rankOf[value]
		if !listed {
			return field, d.Errorf(table.Rows[i].Line, "%q is not in the order given for %q", value, field.Name)
		}
		ranks[i] = append(ranks[i], rank)
	}
	return field, nil
}
