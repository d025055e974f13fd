// Package suitefile reads a test suite's results: JUnit XML, the output of
// "go test -json", or TAP. They may stand among other output, such as a build's.
package suitefile

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/textio"
)

// ErrNoResults says that a text is in none of the formats.
var ErrNoResults = errors.New("holds no JUnit XML, go test -json events or TAP")

// separator parts the levels of a test's name, as in "suite > test".
const separator = " > "

// keptLines is how much of what a failing test says is kept.
const keptLines = 6

// Reader gathers the results of one run.
type Reader struct {
	// Dir is where the suite ran. It is left out of names, since another run may be elsewhere.
	Dir string
	Run suite.Run
}

// Read adds the results in a text, whose format is that of its first line to look like any. Scope,
// if not empty, starts the name of each test in TAP, where names are only a file's own.
// After an error, the results that came before it are kept.
func (r *Reader) Read(file *textio.File, scope string) error {
	// Colours are no part of any format, and XML does not allow them.
	file = &textio.File{Name: file.Name, Text: failure.Plain(file.Text)}
	for _, line := range file.Lines() {
		if _, isEvent := goEventOf(line); isEvent {
			r.readGo(file)
			return nil
		}
		if startsJUnit().MatchString(line) {
			return r.readJUnit(file)
		}
		if startsTAP().MatchString(line) {
			r.readTAP(file, scope)
			return nil
		}
	}
	return &textio.Error{File: file.Name, Cause: ErrNoResults}
}

var whiteSpace = lazy.Regexp(`\s+`)

// name returns the name of a test from its levels, of which any may be empty.
func (r *Reader) name(levels ...string) string {
	name := strings.Join(slices.DeleteFunc(slices.Clone(levels), func(level string) bool { return level == "" }), separator)
	// A journal would change what is not UTF-8, and the name would then be another.
	return strings.ToValidUTF8(strings.TrimSpace(whiteSpace().ReplaceAllString(r.local(name), " ")), "\uFFFD")
}

// local returns a text without the folder in which the suite ran.
func (r *Reader) local(text string) string {
	if r.Dir == "" {
		return text
	}
	return strings.ReplaceAll(text, r.Dir+string(filepath.Separator), "")
}

// excerpt returns the start of what a failing test said.
func (r *Reader) excerpt(said string) []string {
	lines := failure.Lines(r.local(said))
	return slices.Clone(lines[:min(len(lines), keptLines)])
}
