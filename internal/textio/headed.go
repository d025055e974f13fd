package textio

import (
	"slices"

	"github.com/sonde/sonde/internal/naming"
)

// HeaderDepth is how far down a header may be, below a title and remarks.
const HeaderDepth = 20

// Table is rows under a header.
type Table struct {
	Header Row
	Rows   []Row
}

// Column returns the cells of one column.
func (t *Table) Column(column int) []string {
	cells := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		cells[i] = row.Cell(column)
	}
	return cells
}

// Table reads the file as a table whose header has the given columns. With none
// given, the header is the first row that is as wide as most.
func (f *File) Table(columns ...string) (*Table, error) {
	rows, err := f.Rows()
	if err != nil {
		return nil, err
	}
	widths, usual := map[int]int{}, 0
	for _, row := range rows[:min(len(rows), 10*HeaderDepth)] {
		if widths[len(row.Cells)]++; widths[len(row.Cells)] >= widths[usual] {
			usual = len(row.Cells)
		}
	}
	likeliest := slices.IndexFunc(rows, func(row Row) bool { return len(row.Cells) >= usual })
	missing := func(row Row) int {
		return slices.IndexFunc(columns, func(name string) bool { return row.Named(name) < 0 })
	}
	at := likeliest
	if missing(rows[at]) >= 0 {
		at = slices.IndexFunc(rows[:min(len(rows), HeaderDepth)], func(row Row) bool { return missing(row) < 0 })
	}
	if header := rows[likeliest]; at < 0 {
		return nil, f.Errorf(header.Line, "%w", naming.Unknown("column", columns[missing(header)], slices.Values(header.Cells)))
	}
	table := &Table{rows[at], rows[at+1:]}
	if len(table.Rows) == 0 {
		return nil, f.Errorf(table.Header.Line, "no rows below the header")
	}
	for _, name := range columns {
		if first := table.Header.Named(name); slices.Contains(table.Header.Cells[first+1:], table.Header.Cells[first]) {
			return nil, f.Errorf(table.Header.Line, "two columns are headed %q", name)
		}
	}
	for _, row := range table.Rows {
		if len(row.Cells) > len(table.Header.Cells) {
			return nil, f.Errorf(row.Line, "%d cells under %d headings; a cell that holds the separator must be in quotes",
				len(row.Cells), len(table.Header.Cells))
		}
	}
	return table, nil
}
