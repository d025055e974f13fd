package nets

import (
	"slices"
	"strconv"

	"github.com/sonde/sonde/catalogue"
	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
)

// Ranking is a catalogue in order.
type Ranking struct {
	Header []string        `json:"header"`
	Rows   []catalogue.Row `json:"rows"`
	// More counts the rows below those that are shown.
	More int `json:"more"`
	// Unverified names the attributes whose statements may be incomplete, and with them the order.
	Unverified []string `json:"unverified,omitempty"`
}

// Top returns the first rows of a catalogue that a net has ranked, or all if most is 0.
func Top(net *cpnet.Net, options *catalogue.Catalogue, most int) *Ranking {
	rows := options.Rows
	if most > 0 {
		rows = rows[:min(len(rows), most)]
	}
	return &Ranking{options.Header, rows, len(options.Rows) - len(rows), net.Unverified()}
}

// Cells returns the ranking as a table that starts with its header.
func (r *Ranking) Cells() [][]string {
	rows := [][]string{slices.Concat([]string{"rank", "undominated", "line"}, r.Header)}
	if slices.ContainsFunc(r.Rows, func(row catalogue.Row) bool { return row.Rank == 0 }) {
		rows[0] = append(rows[0], "not ranked because")
	}
	for _, row := range r.Rows {
		cells := slices.Concat([]string{strconv.Itoa(row.Rank), "unknown", strconv.Itoa(row.Line)}, row.Cells)
		if row.Undominated != nil {
			cells[1] = phrase.YesNo(*row.Undominated)
		} else if row.Rank == 0 {
			cells[0], cells[1] = "", ""
		}
		if len(cells) < len(rows[0]) {
			cells = append(cells, row.Problem)
		}
		rows = append(rows, cells)
	}
	return rows
}

// Describe implements view.Report.
func (r *Ranking) Describe(d *view.Doc) {
	cells := r.Cells()
	table := view.Table{Header: cells[0], Rows: cells[1:], Excerpt: true}
	if r.More > 0 {
		table.More = "and " + phrase.Count(r.More, "more row")
	}
	d.Add(table)
}
