// Package naming puts a user's names into messages. It knows no file format, so
// that the graphs, nets and learners can use it.
package naming

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Printable returns a user's text as it may be shown at a terminal: unchanged,
// or quoted if it holds control characters.
func Printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

// mostListed is the most names that an error lists.
const mostListed = 12

// Unknown returns the error for a name that is not among the known ones, and
// suggests the nearest or lists them. What says what kind of name it is, such as "vertex".
func Unknown(what, name string, known iter.Seq[string]) error {
	folded, length := strings.ToLower(name), utf8.RuneCountInString(name)
	nearest, least := "", length/2+2
	var few []string
	for candidate := range known {
		if len(few) <= mostListed {
			few = append(few, strconv.Quote(candidate))
		}
		distance := least
		lower := strings.ToLower(candidate)
		if gap := utf8.RuneCountInString(lower) - length; -least < gap && gap < least {
			distance = levenshtein.ComputeDistance(folded, lower)
		}
		// People often leave out a long prefix, as in dbt's "model.shop.orders".
		if len(folded) > 2 && strings.HasSuffix(lower, folded) {
			distance = min(distance, 1)
		}
		if distance < least {
			nearest, least = candidate, distance
		}
	}
	switch {
	case nearest != "":
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	case len(few) == 0 || len(few) > mostListed:
		return fmt.Errorf("unknown %s %q", what, name)
	}
	return fmt.Errorf("unknown %s %q; use one of %s", what, name, strings.Join(few, ", "))
}
