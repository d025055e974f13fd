package textio

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sonde/sonde/internal/lazy"
)

// Row is one row of a table that is not blank. Its cells are trimmed, and empty
// ones at its end are dropped.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns a cell, or "" beyond the row's end.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Column returns the first column whose cell is one of some headings, or -1.
// Letter case, spaces and punctuation do not count; give the headings in lower
// case and without them.
func (r Row) Column(headings ...string) int {
	return slices.IndexFunc(r.Cells, func(cell string) bool { return slices.Contains(headings, Heading(cell)) })
}

// Heading returns a heading's letters and digits, in lower case.
func Heading(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell)
}

func appendRow(rows []Row, line int, cells []string) []Row {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return rows
	}
	return append(rows, Row{line, cells})
}

// Separator returns what divides the file's cells: a tab, semicolon, comma or
// bar, whichever divides most of the first rows alike, or else a space.
func (f *File) Separator() rune {
	if f.workbook != nil {
		return '\t'
	}
	if first, _, _ := strings.Cut(f.Text, "\n"); len(first) == 5 && strings.HasPrefix(first, "sep=") {
		return rune(first[4])
	}
	best, most := ' ', 0
	for _, separator := range "\t;,|" {
		reader, widths, rows := newReader(f.Text[:min(len(f.Text), 1<<16)], separator), map[int]int{}, 0
		for ; rows < 100; rows++ {
			cells, err := reader.Read()
			if err != nil {
				break
			}
			widths[len(cells)]++
		}
		// Tabs do not get into a file by chance; the others may be part of names.
		for width, alike := range widths {
			if width > 1 && alike > most && (separator == '\t' || 2*(rows-widths[1]) >= rows) {
				best, most = separator, alike
			}
		}
	}
	return best
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.LazyQuotes, reader.TrimLeadingSpace = true, separator != '\t'
	return reader
}

// Rows reads the file as a table: delimited text, or a workbook's first sheet
// that holds anything.
func (f *File) Rows() ([]Row, error) {
	if f.workbook != nil {
		return f.workbook, nil
	}
	var rows []Row
	for reader := newReader(f.Text, f.Separator()); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, f.Errorf(0, "%w", err)
		}
		line, _ := reader.FieldPos(0)
		// A quote that is never closed swallows every row after it.
		last := cells[len(cells)-1]
		if strings.Count(last, "\n") > 0 && !strings.HasSuffix(strings.TrimSpace(f.Text[:reader.InputOffset()]), `"`) {
			return nil, f.Errorf(line, "a quote is opened and never closed")
		}
		if line > 1 || !strings.HasPrefix(cells[0], "sep=") {
			rows = appendRow(rows, line, cells)
		}
	}
	if len(rows) == 0 {
		return nil, f.Errorf(0, "the table is empty")
	}
	if f.Separator() == ';' && decimalComma().MatchString(f.Text) {
		if at := thousandsPoint().FindStringSubmatchIndex(f.Text); at != nil {
			return nil, f.Errorf(f.LineAt(at[4]), "%s may be thousands or a fraction, since other numbers have a decimal comma; "+
				"write it without the point", f.Text[at[4]:at[5]])
		}
	}
	return rows, nil
}

var (
	decimalComma   = lazy.Regexp(`(?m)(^|;)\d+,\d+(;|$)`)
	thousandsPoint = lazy.Regexp(`(?m)(^|;)([1-9]\d{0,2}\.\d{3})(;|$)`)
)

// Number reads a finite number, with a decimal point or comma. It refuses
// "1,234", which may be either a thousand or one.
func Number(cell string) (float64, bool) {
	if whole, fraction, found := strings.Cut(cell, ","); found && (len(fraction) != 3 || strings.TrimLeft(whole, "-") == "0") {
		cell = whole + "." + fraction
	}
	number, err := strconv.ParseFloat(cell, 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) && !strings.ContainsAny(cell, "xX_")
}

// Named returns the column with a heading that a user gave, or -1. An exact
// match comes before one that differs in case or punctuation.
func (r Row) Named(heading string) int {
	if at := slices.Index(r.Cells, heading); at >= 0 || Heading(heading) == "" {
		return at
	}
	return r.Column(Heading(heading))
}
