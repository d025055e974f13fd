package textio

import (
	"slices"
	"strings"
)

var (
	startsDotted = matches(`^[vV]?(\d+!)?\d+\.\d`)
	isUnit       = matches(`^ ?[A-Za-z%]+$`)
	endsRevision = matches(`\.\d+-\d+$`)
)

// frame is text that all of some values have round a version, as in python:3.9-slim.
type frame struct{ prefix, suffix string }

// frames lists the frames of some values, the likeliest first.
func frames(values []string) []frame {
	first, suffixes := values[0], []string{""}
	isDigit := func(at int) bool { return at >= 0 && strings.IndexByte(digits, first[at]) >= 0 }
	for at := 1; at < len(first); at++ {
		inNumber := isDigit(at) || first[at] == '.' && at+1 < len(first) && isDigit(at+1)
		if !inNumber && isDigit(at-1) && all(values, func(value string) bool { return strings.HasSuffix(value, first[at:]) }) {
			// 1.5b is no beta, and 5.4.0-42-generic has the number 42.
			if suffixes = append(suffixes, first[at:]); isUnit(first[at:]) || endsRevision(first[:at]) {
				slices.Reverse(suffixes)
			}
			break
		}
	}
	var found, doubtful []frame
	for at := 0; at < len(first) && all(values, func(value string) bool { return strings.HasPrefix(value, first[:at]) }); at++ {
		if at > 0 && (!isDigit(at) || isDigit(at-1) || first[at-1] == '.') {
			continue
		}
		for _, suffix := range suffixes {
			// A lone minus is a sign, and under it the order runs the other way.
			if first[:at] == "-" || !all(values, func(value string) bool { return len(value) > at+len(suffix) }) {
				continue
			}
			if at == 0 || startsDotted(first[at:]) {
				found = append(found, frame{first[:at], suffix})
			} else { // the digit may be part of a name, as in log4j
				doubtful = append(doubtful, frame{first[:at], suffix})
			}
		}
	}
	return append(found, doubtful...)
}

func (f frame) inside(value string) string { return value[len(f.prefix) : len(value)-len(f.suffix)] }

func (f frame) strip(values []string) []string {
	inner := make([]string, len(values))
	for i, value := range values {
		inner[i] = f.inside(value)
	}
	return inner
}

// around turns readings of what is inside the frame into readings of whole values.
func (f frame) around(readings []Reading) []Reading {
	for i, reading := range readings {
		readings[i].Compare = func(a, b string) int { return reading.Compare(f.inside(a), f.inside(b)) }
		readings[i].Obvious = reading.Obvious && f == frame{}
	}
	return readings
}
