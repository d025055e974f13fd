package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/kballard/go-shellquote"
)

// printer collects text for a terminal.
type printer struct{ strings.Builder }

// line adds one line. Control characters in a user's text are shown as
// escapes, so that they cannot steer the terminal.
func (p *printer) line(format string, args ...any) {
	p.WriteString(defuse(fmt.Sprintf(format, args...)))
	p.WriteByte('\n')
}

func defuse(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// table adds indented rows with their columns aligned.
func (p *printer) table(rows [][]string) {
	var aligned strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(writer, defuse("  "+strings.Join(row, "\t")))
	}
	_ = writer.Flush() // a strings.Builder never fails
	for line := range strings.Lines(aligned.String()) {
		p.line("%s", strings.TrimRight(line, " \n"))
	}
}

// count returns "1 test" or "2 tests".
func count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "vertex"):
		noun = strings.TrimSuffix(noun, "ex") + "ices"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// someOf lists the first few names, and says how many more there are.
func someOf(names []string, most int) string {
	separator := ", "
	if slices.ContainsFunc(names[:min(len(names), most)], func(name string) bool { return strings.Contains(name, ",") }) {
		separator = "; "
	}
	if len(names) <= most {
		return strings.Join(names, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], separator), len(names)-most+1)
}

// span writes a length of time in its two largest units.
func span(seconds float64) string {
	whole := int64(math.Round(min(seconds, 1e15)))
	const minute, hour, day = 60, 3600, 86400
	for _, unit := range []struct {
		large, small int64
		format       string
	}{{day, hour, "%dd %dh"}, {hour, minute, "%dh %dm"}, {minute, 1, "%dm %ds"}} {
		if whole >= unit.large {
			text := fmt.Sprintf(unit.format, whole/unit.large, whole%unit.large/unit.small)
			text, _, _ = strings.Cut(text, " 0")
			return text
		}
	}
	return fmt.Sprintf("%ds", whole)
}

// commandLine writes words so that they can be pasted into a shell.
func commandLine(words ...string) string { return shellquote.Join(words...) }

func yesNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "no"
}
