package catalogue

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/internal/textio"
)

// notation is the way in which one column writes its numbers.
type notation struct {
	// decimalComma says that a comma starts the fraction, and a point may group
	// thousands. Otherwise it is the other way round.
	decimalComma bool
}

var (
	// A comma is sure to start a fraction unless it stands as in 12,500.
	commaFraction = regexp.MustCompile(`^-?(0,\d+|[\d.]+,(\d\d?|\d{4,})|\d{4,},\d+|\d+\.\d{3},\d+)$`)
	commaGroups   = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	pointGroups   = regexp.MustCompile(`^-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
	spaceGroups   = regexp.MustCompile(`^-?[1-9]\d{0,2}([ '’\x{a0}\x{202f}]\d{3})+([.,]\d+)?$`)
	groupSpace    = regexp.MustCompile(`[ '’\x{a0}\x{202f}]`)
)

// bare drops a currency or percent sign.
func bare(cell string) string { return strings.Trim(cell, "$€£¥% \u00a0") }

// notationOf tells a column's notation from its cells, and notes it if one could
// be read in two ways.
func notationOf(file *textio.File, column string, cells []string) notation {
	var n notation
	doubtful := ""
	for _, cell := range cells {
		if !strings.Contains(cell, ",") {
			continue
		}
		if n.decimalComma = n.decimalComma || commaFraction.MatchString(bare(cell)); doubtful == "" && commaGroups.MatchString(bare(cell)) {
			doubtful = cell
		}
	}
	if value, ok := n.number(doubtful); ok {
		file.Notef("in %q, took %s for %s", column, doubtful, strconv.FormatFloat(value, 'f', -1, 64))
	}
	return n
}

func (n notation) number(cell string) (float64, bool) {
	switch cell = bare(cell); {
	case !strings.ContainsAny(cell, ",. '’\u00a0\u202f"):
	case spaceGroups.MatchString(cell):
		cell = strings.Replace(groupSpace.ReplaceAllString(cell, ""), ",", ".", 1)
	case n.decimalComma && pointGroups.MatchString(cell):
		cell = strings.Replace(strings.ReplaceAll(cell, ".", ""), ",", ".", 1)
	case n.decimalComma:
		cell = strings.Replace(cell, ",", ".", 1)
	case commaGroups.MatchString(cell):
		cell = strings.ReplaceAll(cell, ",", "")
	}
	return textio.Number(cell)
}

// numbers returns the cells' numbers, ascending, or nil unless most are.
func (n notation) numbers(cells []string) (numbers []float64) {
	for _, cell := range cells {
		if value, ok := n.number(cell); ok {
			numbers = append(numbers, value)
		}
	}
	if 4*len(numbers) < 3*len(cells) {
		return nil
	}
	slices.Sort(numbers)
	return numbers
}
