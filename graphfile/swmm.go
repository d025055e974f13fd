package graphfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/internal/textio"
)

// swmmRow is a line of a section. SWMM knows a section by the start of its name.
type swmmRow struct {
	textio.Row
	section string
}

func (r swmmRow) in(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(r.section, prefix) })
}

// number returns a field's value, or a default where it is absent or "*".
func (r swmmRow) number(column int, otherwise float64) float64 {
	if number, ok := textio.Number(r.Cell(column)); ok {
		return number
	}
	return otherwise
}

var swmmField = regexp.MustCompile(`"[^"]*"?|\S+`)

func (d *draft) swmmRows() (rows []swmmRow) {
	section := ""
	for number, line := range d.Lines() {
		line, _, _ = strings.Cut(line, ";")
		row := swmmRow{textio.Row{Line: number}, section}
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			section = strings.ToUpper(line[1:])
		} else if line != "" && row.in("OPTION", "COORD", "JUNC", "OUT", "STORAGE", "DIVIDER", "CONDUIT", "PUMP", "ORIFICE", "WEIR") {
			for _, field := range swmmField.FindAllString(line, -1) {
				row.Cells = append(row.Cells, strings.Trim(field, `"`))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func (d *draft) readSWMM() error {
	rows := d.swmmRows()
	// Names ignore case, and a link may come before its nodes.
	nodes := map[string]int{}
	var inverts []float64
	offsetsAreElevations := false
	for _, row := range rows {
		switch key := strings.ToUpper(row.Cell(0)); {
		case row.in("OPTION") && key == "LINK_OFFSETS":
			offsetsAreElevations = strings.EqualFold(row.Cell(1), "ELEVATION")
		case row.in("JUNC", "OUTFALL", "STORAGE", "DIVIDER"):
			if _, twice := nodes[key]; twice {
				return d.Errorf(row.Line, "node %q is defined twice", row.Cell(0))
			}
			nodes[key], inverts = d.Vertex(row.Cell(0)), append(inverts, row.number(1, 0))
		}
	}
	d.positions = map[int]Point{}
	conduits, uphill := 0, []string{}
	for _, row := range rows {
		if v, known := nodes[strings.ToUpper(row.Cell(0))]; known && row.in("COORD") && len(row.Cells) > 2 {
			d.positions[v] = Point{row.number(1, 0), row.number(2, 0)}
		}
		if !row.in("CONDUIT", "PUMP", "ORIFICE", "WEIR", "OUTLET") {
			continue
		}
		var ends [2]int
		var heights [2]float64
		for i := range ends {
			var known bool
			if ends[i], known = nodes[strings.ToUpper(row.Cell(1+i))]; !known {
				return d.Errorf(row.Line, "link %q names the node %q, which is not defined", row.Cell(0), row.Cell(1+i))
			}
			if heights[i] = inverts[ends[i]] + row.number(5+i, 0); offsetsAreElevations {
				heights[i] = row.number(5+i, inverts[ends[i]])
			}
		}
		if d.Link(ends[0], ends[1]); row.in("CONDUIT") {
			if conduits++; heights[1] > heights[0]+1e-9 {
				uphill = append(uphill, strconv.Quote(row.Cell(0)))
			}
		}
	}
	if len(uphill) > 0 {
		d.Notef("%d of %d conduits run uphill (such as %s); they are taken to flow as written, as a force main does",
			len(uphill), conduits, strings.Join(uphill[:min(3, len(uphill))], ", "))
	}
	return nil
}
