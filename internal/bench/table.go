package main

import (
	"fmt"
	"strings"
)

// table is a Markdown table, whose first row is the heading.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// String returns the table as Markdown.
func (t table) String() string {
	var lines []string
	for i, row := range t {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
		if i == 0 {
			lines = append(lines, strings.Repeat("|---", len(row))+"|")
		}
	}
	return strings.Join(lines, "\n")
}

func mean(total, count int) string { return fmt.Sprintf("%.1f", float64(total)/float64(count)) }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
