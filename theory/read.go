package theory

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/internal/textio"
)

// ReadClass reads a table of 0 and 1, with a row for each concept and a column
// for each instance. It may have a header, and names in its first column.
func ReadClass(path string) (Class, error) {
	file, err := textio.Open(path)
	if err != nil {
		return Class{}, err
	}
	rows, err := file.Rows()
	if err != nil {
		return Class{}, err
	}
	isBits := func(cell string) bool { return cell != "" && strings.Trim(cell, "01") == "" }
	var class Class
	for _, row := range rows {
		cells := slices.Clone(row.Cells)
		for i, cell := range cells {
			if number, ok := textio.Number(cell); ok && !isBits(cell) && (number == 0 || number == 1) {
				cells[i] = strconv.Itoa(int(number)) // as in 1.0
			}
		}
		if len(cells) > 1 && !isBits(cells[0]) {
			cells = cells[1:]
		}
		labels := strings.Join(cells, "")
		switch {
		case class.Concepts == nil && !slices.ContainsFunc(cells, isBits):
			continue // a title or a header
		case !isBits(labels) || slices.Contains(cells, ""):
			return Class{}, file.Errorf(row.Line, "%q is not 0 or 1; only the first column may hold a name",
				cells[slices.IndexFunc(cells, func(cell string) bool { return !isBits(cell) })])
		case len(labels) > maxInstances:
			return Class{}, file.Errorf(row.Line, "%d instances; the limit is %d", len(labels), maxInstances)
		case class.Concepts != nil && len(labels) != class.Instances:
			return Class{}, file.Errorf(row.Line, "%d labels, where the rows above have %d", len(labels), class.Instances)
		}
		concept, _ := strconv.ParseUint(labels, 2, 64) // checked above
		class.Instances, class.Concepts = len(labels), append(class.Concepts, bits.Reverse64(concept)>>(64-len(labels)))
	}
	if class.Concepts == nil {
		return Class{}, file.Errorf(0, "no row holds labels of 0 and 1")
	}
	return class, nil
}
