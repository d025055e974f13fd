package edgelist

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/textio"
)

// layout says where in a table the edges are.
type layout struct {
	from, to int
	header   textio.Row // its line is 0 if there is none
	width    int        // the most cells that a row may have, or 0 for any number
}

// ends lists the headings that tell which way a fault flows.
var ends = []struct{ from, to []string }{
	{[]string{"component", "subassembly"}, []string{"assembly", "productassembly", "parent"}},
	{[]string{"dependency", "dependson", "requires"}, []string{"dependent", "dependant", "package", "target", "task", "module", ""}},
	{
		[]string{"from", "source", "src", "origin", "upstream", "parent", "tail",
			"start", "before", "predecessor", "input", "inlet", "cause", "us"},
		[]string{"to", "target", "dst", "dest", "destination", "sink", "downstream", "child", "head",
			"end", "after", "successor", "output", "outlet", "effect", "ds"},
	},
}

var headingFiller = lazy.Regexp(`(node|vertex|manhole|mh|part|item)?(id|name|number|no)?$`)

// EndColumns returns the columns that a row names as the ends of edges, or -1s.
func EndColumns(row textio.Row) (from, to int) {
	stems := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		stems[i] = "?"
		if textio.Heading(cell) != "" {
			stems[i] = headingFiller().ReplaceAllString(textio.Heading(cell), "")
		}
	}
	for _, pair := range ends {
		from = slices.IndexFunc(stems, func(stem string) bool { return slices.Contains(pair.from, stem) })
		to = slices.IndexFunc(stems, func(stem string) bool { return slices.Contains(pair.to, stem) })
		if from < 0 || to < 0 {
			continue
		}
		// In a bill of materials the parent is the assembly, which a faulty child spoils.
		if stems[from] == "parent" && row.Column("qty", "quantity", "qtyper", "quantityper") >= 0 {
			return to, from
		}
		return from, to
	}
	return -1, -1
}

// column returns the column that --from or --to means in a row, or -1.
func column(row textio.Row, choice string) int {
	if number, err := strconv.Atoi(choice); err == nil {
		return number - 1
	}
	return row.Named(choice)
}

func (d reader) findLayout(table rows, options Options) (layout, error) {
	var top []textio.Row
	for row := range table {
		top = append(top, textio.Row{Line: row.Line, Cells: slices.Clone(row.Cells)})
		if len(top) == 10*textio.HeaderDepth {
			break
		}
	}
	if (options.From == "") != (options.To == "") {
		return layout{}, d.Errorf(0, "give both --from and --to")
	}
	first := slices.IndexFunc(top, func(row textio.Row) bool { return len(row.Cells) > 1 })
	switch {
	case first >= 0:
	case options.From != "":
		return layout{}, d.Errorf(0, "--from and --to choose among columns, and no row has more than one")
	case options.Header != nil && *options.Header && len(top) > 0:
		return layout{to: 1, width: 2, header: top[0]}, nil
	default:
		return layout{to: 1, width: 2}, nil
	}
	header := d.findHeader(table, top, first, options)
	heading := textio.Row{}
	if header >= 0 {
		heading, top = top[header], top[header+1:]
	}
	l := layout{header: heading, width: len(heading.Cells)}
	l.from, l.to = EndColumns(heading)
	if options.From != "" {
		l.from, l.to = column(heading, options.From), column(heading, options.To)
		widest := slices.MaxFunc(append(top, heading), func(a, b textio.Row) int { return len(a.Cells) - len(b.Cells) })
		if min(l.from, l.to) < 0 || max(l.from, l.to) >= len(widest.Cells) || l.from == l.to {
			return l, d.Errorf(widest.Line, "%q and %q are not two of the table's %d columns", options.From, options.To, len(widest.Cells))
		}
	} else if l.from < 0 {
		if err := d.assumeFirstColumns(&l, top); err != nil {
			return l, err
		}
	}
	if header >= 0 {
		d.Notef("line %d is the header; a fault flows from %q to %q (see --from, --to and --header)",
			heading.Line, heading.Cell(l.from), heading.Cell(l.to))
	}
	return l, nil
}

// findHeader returns which of the top rows is the header, or -1. First is the
// first with several cells.
func (d reader) findHeader(table rows, top []textio.Row, first int, options Options) int {
	if options.Header != nil && !*options.Header {
		return -1
	}
	for i, row := range top[:min(len(top), textio.HeaderDepth)] {
		from, to := EndColumns(row)
		if options.From != "" && !isNumber(options.From+options.To) {
			from, to = column(row, options.From), column(row, options.To)
		} else if i > first && i+1 < len(top) && len(top[i-1].Cells) == len(row.Cells) &&
			len(top[first].Cells) == len(top[i+1].Cells) && recurs(table, top[first], 0, 1) {
			break // the rows above are edges, not a title
		}
		if from < 0 || to < 0 {
			continue
		}
		// Only a plain file is likely to start with an edge that looks like a header.
		plain := !d.IsWorkbook() && unicode.IsSpace(d.Separator()) && len(row.Cells) == 2
		if !plain || options.Header != nil || options.From != "" || !recurs(table, row, from, to) {
			return i
		}
		d.Notef("took line %d for an edge, since its names appear again; if it is a header, add --header", row.Line)
	}
	row, from, to := top[first], 0, 1
	if options.From != "" {
		from, to = column(row, options.From), column(row, options.To)
	}
	switch {
	case options.Header != nil, wordsOverNumbers(top[first:]) && !recurs(table, row, from, to):
		return first
	case len(top) > first+2 && !recurs(table, row, from, to):
		d.Notef("took line %d for an edge, though its names appear nowhere else; if it is a header, add --header", row.Line)
	}
	if first > 0 && len(top[0].Cells[0]) > 12 && !recurs(table, top[0], 0, 0) && slices.Contains([]byte(top[0].Cells[0]), ' ') {
		d.Notef("took line %d for a lone vertex; if it is a title, start it with \"# \"", top[0].Line)
	}
	return -1
}

// recurs reports whether a later row holds either of two cells of a row.
func recurs(table rows, row textio.Row, from, to int) bool {
	for other := range table {
		for _, cell := range other.Cells {
			if other.Line != row.Line && cell != "" && (cell == row.Cell(from) || cell == row.Cell(to)) {
				return true
			}
		}
	}
	return false
}

// wordsOverNumbers reports whether some column has a word above only numbers.
func wordsOverNumbers(top []textio.Row) bool {
	for i, cell := range top[0].Cells {
		if cell != "" && !isNumber(cell) && len(top) > 3 &&
			!slices.ContainsFunc(top[1:], func(row textio.Row) bool { return !isNumber(row.Cell(i)) }) {
			return true
		}
	}
	return false
}

// assumeFirstColumns takes the first two columns, if there is no other likely choice.
func (d reader) assumeFirstColumns(l *layout, body []textio.Row) error {
	l.from, l.to = 0, 1
	wide := slices.DeleteFunc(slices.Clone(body), func(row textio.Row) bool { return len(row.Cells) < 3 })
	switch {
	case l.width <= 2 && 2*len(wide) <= len(body), d.Separator() == ' ':
		l.width = 2
	case len(wide) > 0 && !slices.ContainsFunc(wide, func(row textio.Row) bool {
		return len(row.Cells) > 3 || !isNumber(row.Cell(2)) || isNumber(row.Cell(0))
	}):
		l.width = 3
		d.Notef("took the first two columns for the edges, and left out the numbers in the third (see --from and --to)")
	default:
		row := l.header
		if row.Line == 0 {
			row = wide[0]
		}
		return d.Errorf(row.Line, "more than two columns (%.100s); say which hold the edges with --from and --to, by heading or by number",
			strings.Join(row.Cells, ", "))
	}
	return nil
}

func isNumber(cell string) bool {
	_, ok := textio.Number(cell)
	return ok
}
