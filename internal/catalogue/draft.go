// Package catalogue joins a table of options to a CP-net: it drafts attributes
// from the columns, and reads each row as an outcome.
package catalogue

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/textio"
)

// Two values stand for more than themselves, as do the ranges of binLabels.
const (
	other = "(other)" // any value that is not listed
	none  = "(none)"  // an empty cell
)

// Sizes says how many values a drafted attribute may have.
type Sizes struct {
	// Values is the most that are kept as they are, and Bins the number of
	// ranges into which more numbers than that are sorted.
	Values, Bins int
}

// Draft returns an attribute for each of some columns of a catalogue, or for each
// that seems to describe the options. It adds notes to the file on what it did.
func Draft(file *textio.File, columns []string, sizes Sizes) ([]cpnet.Attribute, error) {
	table, err := file.Table(columns...)
	if err != nil {
		return nil, err
	}
	chosen := len(columns) > 0
	if !chosen {
		columns = slices.DeleteFunc(slices.Clone(table.Header.Cells), func(name string) bool { return name == "" })
	}
	var attributes []cpnet.Attribute
	for _, name := range columns {
		column := table.Header.Named(name)
		name = table.Header.Cell(column)
		cells := slices.DeleteFunc(table.Column(column), func(cell string) bool { return cell == "" })
		values, numbers := commonestFirst(cells), numbersIn(cells)
		switch {
		case !chosen && len(values) < 2:
			file.Notef("left out %q, which never varies", name)
			continue
		case !chosen && len(values) > sizes.Values && (numbers == nil && 2*len(values) > len(cells) || textio.Heading(name) == "id"):
			file.Notef("left out %q, which seems to name the rows", name)
			continue
		case len(values) > sizes.Values && numbers != nil:
			values = binLabels(numbers, sizes.Bins)
			if odd := slices.IndexFunc(cells, func(cell string) bool { _, ok := number(cell); return !ok }); odd >= 0 {
				file.Notef("%q holds numbers, but %d cells such as %q are none; their rows cannot be ranked", name, len(cells)-len(numbers), cells[odd])
			}
		case len(values) > sizes.Values:
			file.Notef("%q has %d values; kept the %d commonest, and %s stands for the rest (see --max-values)", name, len(values), sizes.Values-1, other)
			values = append(values[:sizes.Values-1], other)
		case len(values) > 0:
			if compare, _ := textio.Scale(values); compare != nil {
				slices.SortStableFunc(values, compare)
			}
		}
		if empty := len(table.Rows) - len(cells); empty > 0 {
			file.Notef("%q is empty in %d of %d rows; %s stands for that", name, empty, len(table.Rows), none)
			values = append(values, none)
		}
		attributes = append(attributes, cpnet.Attribute{Name: name, Values: values})
	}
	return attributes, nil
}

// commonestFirst lists the distinct cells. Those that differ only in letter case
// are one value.
func commonestFirst(cells []string) []string {
	spelling, counts := map[string]string{}, map[string]int{}
	for _, cell := range cells {
		folded := strings.ToLower(cell)
		if spelling[folded] == "" {
			spelling[folded] = cell
		}
		counts[spelling[folded]]++
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}

// number reads a cell as a number, with or without a currency sign.
func number(cell string) (float64, bool) {
	return textio.Number(strings.Trim(cell, "$€£¥% \u00a0"))
}

// numbersIn returns the cells' numbers, ascending, or nil unless most are.
func numbersIn(cells []string) (numbers []float64) {
	for _, cell := range cells {
		if value, ok := number(cell); ok {
			numbers = append(numbers, value)
		}
	}
	if 4*len(numbers) < 3*len(cells) {
		return nil
	}
	slices.Sort(numbers)
	return numbers
}

// binLabels names ranges that each hold about as many of the numbers.
func binLabels(numbers []float64, bins int) []string {
	var edges []string
	for bin, last := 1, numbers[0]; bin < bins; bin++ {
		rest := numbers[bin*len(numbers)/bins:]
		if at := slices.IndexFunc(rest, func(value float64) bool { return value > last }); at >= 0 {
			last = rest[at]
			edges = append(edges, strconv.FormatFloat(last, 'f', -1, 64))
		}
	}
	if edges == nil {
		return []string{other}
	}
	labels := []string{"under " + edges[0]}
	for i := 1; i < len(edges); i++ {
		labels = append(labels, edges[i-1]+" to under "+edges[i])
	}
	return append(labels, edges[len(edges)-1]+" or more")
}
