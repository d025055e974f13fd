package graphfile

import (
	"slices"
	"strings"

	"github.com/sonde/sonde/graphfile/internal/draft"
	"github.com/sonde/sonde/internal/textio"
)

const (
	// mostOrdered is the longest list whose names are checked for an order of their own.
	mostOrdered = 20_000
	// leastTelling is the shortest list, of hashes say, that is seldom in some order by chance.
	leastTelling = 6
)

// readList returns the line that a list of names describes. Its vertices are numbered from the oldest.
func readList(d *draft.Draft, options Options) (*File, error) {
	if options.From != "" || options.To != "" {
		return nil, d.Errorf(0, "--from and --to are for tables, and this is read as a list")
	}
	names, lineOf, err := listedNames(d, options.Header != nil && *options.Header)
	if err != nil {
		return nil, err
	}
	reversed := options.Reverse != nil && *options.Reverse
	if reversed {
		slices.Reverse(names)
	}
	for v, name := range names {
		d.Vertex(name)
		if v > 0 {
			d.Link(v-1, v)
		}
		if err := d.Check(lineOf[name]); err != nil {
			return nil, err
		}
	}
	if len(names) > 1 && len(names) <= mostOrdered {
		noteOddOrder(d, names, reversed)
	}
	return fileOf(d, nil, nil)
}

func listedNames(d *draft.Draft, skipHeader bool) (names []string, lineOf map[string]int, err error) {
	lineOf = map[string]int{}
	for number, line := range d.Lines() {
		name := strings.TrimSpace(line)
		switch first, again := lineOf[name]; {
		case name == "", strings.HasPrefix(name, "# "):
		case skipHeader:
			skipHeader = false
		case again:
			return nil, nil, d.Errorf(number, "%.80q is on line %d too; a list has one place for each name", name, first)
		default:
			names, lineOf[name] = append(names, name), number
		}
	}
	return names, lineOf, nil
}

// noteOddOrder warns of versions, dates or numbers that do not rise: many tools print the newest first, or sort as text.
func noteOddOrder(d *draft.Draft, names []string, reversed bool) {
	rise, fall := textio.Direction("", names)
	if rise && fall && len(names) >= leastTelling {
		rise, fall = guessDirection(names)
	}
	switch {
	case rise:
	case fall && reversed:
		d.Notef("warning: the list runs from low to high, and --reverse takes it as newest first")
	case fall:
		d.Notef("warning: the list runs from high to low; if it has the newest first, add --reverse")
	default:
		d.Notef("warning: the list neither rises nor falls; the result is right only if it is in order of age")
	}
}

// guessDirection is textio.Direction for names of no known kind, such as curl-7_10. It takes
// them to rise, unless the numbers in them all fall or they have been sorted as text.
func guessDirection(names []string) (rise, fall bool) {
	backwards := slices.Clone(names)
	slices.Reverse(backwards)
	switch {
	case !strings.ContainsAny(names[0], "0123456789"), slices.IsSortedFunc(names, textio.CompareNaturally):
		return true, false
	case slices.IsSortedFunc(backwards, textio.CompareNaturally):
		return false, true
	}
	return !slices.IsSorted(names) && !slices.IsSorted(backwards), false
}
