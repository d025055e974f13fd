package catalogue

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/textio"
)

type column struct {
	cpnet.Attribute
	index    int
	notation notation
	matched  map[string]int
}

func outcomeOf(row textio.Row, columns []column) (outcome cpnet.Outcome, problem string) {
	outcome = make(cpnet.Outcome, len(columns))
	for i, c := range columns {
		cell := row.Cell(c.index)
		value, known := c.matched[cell]
		if !known {
			value = match(c.Values, textio.Unguarded(cell), c.notation)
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
func match(values []string, cell string, written notation) int {
	if cell == "" {
		return slices.Index(values, none)
	}
	quantity, isNumber := written.number(cell)
	folded := fold(cell)
	for _, fits := range []func(string) bool{
		func(value string) bool { return value == cell },
		func(value string) bool { return fold(value) == folded },
		func(value string) bool {
			exact, ok := written.number(value)
			return isNumber && ok && exact == quantity
		},
		func(value string) bool {
			low, high := written.bounds(value)
			return isNumber && low <= quantity && quantity < high
		},
		func(value string) bool {
			return value == other && (isNumber || !slices.ContainsFunc(values, written.isRange))
		},
	} {
		if at := slices.IndexFunc(values, fits); at >= 0 {
			return at
		}
	}
	return -1
}

// fold drops what does not tell two values apart: letter case, and how an accent
// is encoded.
func fold(text string) string { return strings.ToLower(norm.NFC.String(text)) }
