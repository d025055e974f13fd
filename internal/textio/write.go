package textio

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// MermaidLabel returns text for between the quotes of a Mermaid label. All that
// could be markup, or white space that would be folded, becomes an entity.
func MermaidLabel(text string) string {
	var label strings.Builder
	for at, r := range text {
		innerSpace := r == ' ' && at > 0 && at < len(text)-1 && text[at-1] != ' '
		if unicode.IsLetter(r) || unicode.IsDigit(r) || innerSpace || strings.ContainsRune("-_.,:=/@", r) {
			label.WriteRune(r)
		} else {
			label.WriteString("#" + strconv.Itoa(int(r)) + ";")
		}
	}
	return label.String()
}

// WriteCSV writes rows so that no spreadsheet takes a cell for a formula.
func WriteCSV(w io.Writer, rows [][]string) error {
	writer := csv.NewWriter(w)
	for _, row := range rows {
		safe := make([]string, len(row))
		for i, cell := range row {
			if safe[i] = cell; isFormula(cell) {
				safe[i] = "'" + cell
			}
		}
		_ = writer.Write(safe) // Error reports it
	}
	writer.Flush()
	return writer.Error()
}

func isFormula(cell string) bool {
	if cell == "" || !strings.Contains("=+-@\t\r", cell[:1]) {
		return false
	}
	_, isNumber := Number(cell)
	return !isNumber
}

// Unguarded undoes what WriteCSV does to a cell.
func Unguarded(cell string) string {
	if rest, marked := strings.CutPrefix(cell, "'"); marked && isFormula(rest) {
		return rest
	}
	return cell
}
