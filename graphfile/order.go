package graphfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/graphfile/internal/draft"
	"github.com/sonde/sonde/internal/textio"
)

// rankColumn appends to each row's ranks its place along one axis.
func rankColumn(d *draft.Draft, table *textio.Table, column int, axis Axis, ranks [][]int32) (Field, error) {
	field := Field{Name: table.Header.Cell(column), Values: table.Column(column), Order: slices.Clone(axis.Order)}
	if at := slices.Index(field.Values, ""); at >= 0 {
		return field, d.Errorf(table.Rows[at].Line, "the cell under %q is empty, so the row cannot be ordered", field.Name)
	}
	compare := func(string, string) int { return 1 }
	if field.Order == nil {
		field.Order = slices.Compact(slices.Sorted(slices.Values(field.Values)))
		reading, err := readingOf(d, table, field, axis.As)
		if err != nil {
			return field, err
		}
		compare = reading.Compare
		slices.SortStableFunc(field.Order, compare)
		if !reading.Obvious {
			d.Notef("%s runs %s (see --order)", field.Name, spellOrder(field.Order, compare))
		}
	} else if axis.As != "" {
		return field, d.Errorf(0, "the order of %q is both listed and named", field.Name)
	}
	for i, value := range axis.Order {
		if slices.Contains(axis.Order[:i], value) {
			return field, d.Errorf(0, "the order given for %q lists %q twice", field.Name, value)
		}
	}
	if axis.Decreasing {
		slices.Reverse(field.Order)
	}
	rankOf := map[string]int32{}
	for i, value := range field.Order {
		rankOf[value] = int32(i)
		if i > 0 && compare(field.Order[i-1], value) == 0 {
			rankOf[value] = rankOf[field.Order[i-1]] // as with 1 and 1.0
		}
	}
	for i, value := range field.Values {
		rank, listed := rankOf[value]
		if !listed {
			return field, d.Errorf(table.Rows[i].Line, "%q is not in the order given for %q", value, field.Name)
		}
		ranks[i] = append(ranks[i], rank)
	}
	return field, nil
}

// readingOf returns the one way to order a column, whose distinct values are in its Order.
func readingOf(d *draft.Draft, table *textio.Table, field Field, as string) (_ textio.Reading, err error) {
	readings := textio.Scale(field.Name, field.Order)
	if as != "" {
		if readings, err = textio.ScaleAs(as, field.Order); err != nil {
			return textio.Reading{}, d.Errorf(0, "under %q, %w", field.Name, err)
		}
	}
	lineOf := func(value string) int { return table.Rows[slices.Index(field.Values, value)].Line }
	guessed := slices.SortedFunc(slices.Values(field.Order), textio.CompareNaturally)
	listed := field.Name + "=" + strings.Join(guessed[:min(8, len(guessed))], ",")
	odd := slices.DeleteFunc(slices.Clone(field.Values), isNumber)
	switch {
	case len(readings) > 1:
		low, high, _ := textio.Dispute(field.Order, readings[0], readings[1])
		var choices []string
		for _, reading := range readings {
			choices = append(choices, fmt.Sprintf("--order %q (%s)", field.Name+"="+reading.Name,
				spellOrder(slices.SortedStableFunc(slices.Values([]string{low, high}), reading.Compare), reading.Compare)))
		}
		err = d.Errorf(lineOf(low), "the values of %q can be ordered in more than one way; give %s",
			field.Name, strings.Join(choices, " or "))
	case readings == nil && len(field.Order) == 1:
		return textio.Reading{Compare: strings.Compare, Obvious: true}, nil
	case readings == nil && len(odd) > 0 && 2*len(odd) < len(field.Values):
		err = d.Errorf(lineOf(odd[0]), "%q under %q is not a plain number such as 1500 or 0.25, so the row cannot be ordered; "+
			"or give --order", odd[0], field.Name)
	case readings == nil:
		err = d.Errorf(0, "cannot tell the order of the values of %q; list them from low to high, as in --order %q", field.Name, listed)
	case d.IsWorkbook() && as != textio.AsNumbers && (as != "" || textio.NamesVersions(field.Name)) && lostZero(field.Order) != "":
		short := lostZero(field.Order)
		err = d.Errorf(lineOf(short), "%s under %q may be the version %[1]s0, whose zero a spreadsheet drops; type the versions as text, "+
			"or list them from low to high, as in --order %[3]q", short, field.Name, listed)
	default:
		if short := lostZero(field.Order); short != "" && as == "" && textio.NamesVersions(field.Name) {
			d.Notef("warning: %s under %q is taken as written; if it was %[1]s0 before its zero was dropped, put that back",
				short, field.Name)
		}
		return readings[0], nil
	}
	return textio.Reading{}, err
}

// lostZero returns a version such as 3.1 that stands where 3.10 would: beside 3.9 or
// 3.11, and without 3.2.
func lostZero(versions []string) string {
	for _, version := range versions {
		major, minor, _ := strings.Cut(version, ".")
		n, err := strconv.Atoi(minor)
		has := func(minor int) bool { return slices.Contains(versions, major+"."+strconv.Itoa(minor)) }
		if err == nil && len(minor) == 1 && n > 0 && !has(10*n) && !has(n+1) && (has(10*n-2) || has(10*n-1) || has(10*n+1) || has(10*n+2)) {
			return version
		}
	}
	return ""
}

// spellOrder writes the first of some sorted values, as in "1 = 1.0 < 2".
func spellOrder(sorted []string, compare func(a, b string) int) string {
	text := sorted[0]
	for i := 1; i < min(12, len(sorted)); i++ {
		if compare(sorted[i-1], sorted[i]) == 0 {
			text += " = " + sorted[i]
		} else {
			text += " < " + sorted[i]
		}
	}
	return text
}

func isNumber(cell string) bool {
	_, ok := textio.Number(cell)
	return ok
}
