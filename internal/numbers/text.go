package numbers

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/textio"
)

// ErrMissing is wrapped by the error for an output that lacks its number, as a broken run's does.
var ErrMissing = errors.New("no number")

var (
	// word keeps a colon between digits, so that a time of day is one word, and no number.
	word    = lazy.Regexp(`(?:\d:\d|[^\s=:;()\[\]{}<>"'|~≈±])+`)
	numeral = lazy.Regexp(`^([-+]?)[$€£]?(\d[\d,]*(?:\.\d+)?|\.\d+)([eE][-+]?\d+)?([\pL%]*(?:/\pL+)?)$`)
	// deviation is what follows a mean. A unit after it is the mean's too, and so stays.
	deviation = lazy.Regexp(`\(?(?:±|\+/?-)\s*[\d.,]+(?:[eE][-+]?\d+)?\s*%?\)?`)
	thousands = lazy.Regexp(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	notFinite = lazy.Regexp(`^[-+]?(?i:nan|inf|infinity)$`)
	rate      = lazy.Regexp(`^\pL+/\pL+$`)
)

// lastIn returns the last number of a line that stands as a word of its own, and so
// is no part of a name, a version or a date. It reports false if there is none.
func lastIn(line string) (n Number, found bool, err error) {
	words := word().FindAllString(joined(deviation().ReplaceAllString(strings.ReplaceAll(line, "−", "-"), " ")), -1)
	for i := range words {
		words[i] = strings.TrimRight(words[i], ".,!")
	}
	for i, text := range slices.Backward(words) {
		if n, found, err = parseWord(text); !found {
			continue
		}
		if n.Unit == "" && i+1 < len(words) {
			if _, _, known := multipleOf(words[i+1]); known || words[i+1] == "%" || rate().MatchString(words[i+1]) {
				n.Unit = words[i+1]
			}
		}
		return n, true, err
	}
	return n, false, nil
}

var (
	// One space between three digits and those before may part two numbers. Twice, or before a 0, it does not.
	grouped  = lazy.Regexp(`\b\d{1,3}(?:(?:['’_\x{A0}\x{202F}]\d{3})+|(?: \d{3}){2,}| 0\d\d)\b`)
	clocked  = lazy.Regexp(`\b(?:\d+ ?(?:h|hours?|m|mins?|minutes?),? )+[\d.]+ ?(?:s|secs?|seconds?|m|mins?|minutes?)\b`)
	notDigit = lazy.Regexp(`\D`)
	initial  = lazy.Regexp(` ?([hms])\pL*,? ?`)
)

// joined makes one word of a number whose digits are in groups, and of a time such as "1 min 10 s".
func joined(line string) string {
	line = grouped().ReplaceAllStringFunc(line, func(digits string) string { return notDigit().ReplaceAllString(digits, "") })
	return clocked().ReplaceAllStringFunc(line, func(time string) string { return initial().ReplaceAllString(time, "$1") })
}

func parseWord(text string) (n Number, found bool, err error) {
	if notFinite().MatchString(text) {
		return n, true, fmt.Errorf("%w, but %s", ErrMissing, text)
	}
	parts := numeral().FindStringSubmatch(text)
	if parts == nil {
		took, err := time.ParseDuration(text) // a shell writes a time as 1m2.5s
		return Number{took.Seconds(), Seconds}, err == nil, nil
	}
	if strings.Contains(parts[2], ",") && !thousands().MatchString(parts[2]) {
		return n, true, fmt.Errorf("%w for sure: %.30q may be a list, or have a decimal comma", ErrMissing, text)
	}
	n.Value, _ = strconv.ParseFloat(parts[1]+strings.ReplaceAll(parts[2], ",", "")+parts[3], 64)
	if n.Unit = parts[4]; math.Abs(n.Value) > largest {
		return n, false, nil // such as the hash 12e4567
	}
	return n, true, nil
}

// largest is the most that a search takes.
const largest = 1e100

var typed = lazy.Regexp(`^(\S*?[\d.])\s*([\pL%]+(?:/\pL+)?)?$`)

// Parse reads a number as a person types it, with a decimal point or comma, and perhaps a unit.
func Parse(text string) (Number, error) {
	text = joined(strings.TrimSpace(strings.ReplaceAll(text, "−", "-")))
	if parts := typed().FindStringSubmatch(text); parts != nil {
		if value, ok := textio.Number(parts[1]); ok && math.Abs(value) <= largest {
			return Number{value, parts[2]}, nil
		}
		if thousands().MatchString(parts[1]) {
			return Number{}, fmt.Errorf("%.40q may be read in two ways; write it without the comma", text)
		}
	}
	if took, err := time.ParseDuration(text); err == nil {
		return Number{took.Seconds(), Seconds}, nil
	}
	return Number{}, fmt.Errorf("%.40q is not a number", text)
}
