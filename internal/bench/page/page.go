// Package page writes the parts of the benchmarks page.
package page

import (
	"fmt"
	"os"
	"strings"
)

// Table is a Markdown table, whose first row is the heading.
type Table [][]string

// Add adds a row.
func (t *Table) Add(cells ...string) { *t = append(*t, cells) }

// String returns the table as Markdown.
func (t Table) String() string {
	var lines []string
	for i, row := range t {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
		if i == 0 {
			lines = append(lines, strings.Repeat("|---", len(row))+"|")
		}
	}
	return strings.Join(lines, "\n")
}

// The headings of the sections that need real repositories, and so have commands of their own.
const (
	Regressions = "## Real regressions\n"
	Measured    = "## Measured numbers\n"
)

// Split returns the text of a file before the body of the section with a heading, that body, and the rest.
func Split(path, heading string) (before, body, after string, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return "", "", "", err
	}
	before, body, found := strings.Cut(string(text), heading)
	if !found {
		return "", "", "", fmt.Errorf("%s has no heading %q", path, strings.TrimSpace(heading))
	}
	if end := strings.Index(body, "\n## "); end >= 0 {
		body, after = body[:end], body[end:]
	}
	return before + heading, body, after, nil
}
