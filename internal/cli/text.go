package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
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
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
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

// price is the value of --cost: what one question takes, in time or in units.
type price struct {
	Each float64 `json:"each"`
	// Unit is "seconds" for a time, and otherwise empty.
	Unit string `json:"unit,omitempty"`
}

func (c *price) Type() string { return "cost" }

func (c *price) String() string {
	switch {
	case c.Each == 0:
		return ""
	case c.Unit != "":
		return fmt.Sprintf("%vs", c.Each)
	}
	return fmt.Sprint(c.Each)
}

func (c *price) Set(text string) error {
	*c = price{}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		c.Each = number
	} else if duration, err := time.ParseDuration(text); err == nil {
		*c = price{duration.Seconds(), "seconds"}
	} else if days, err := strconv.ParseFloat(strings.TrimSuffix(text, "d"), 64); err == nil {
		*c = price{days * 86400, "seconds"}
	}
	if !(c.Each > 0 && c.Each < 1e15) {
		return fmt.Errorf("use a positive number, or a time such as 90s, 20m, 2h or 7d")
	}
	return nil
}

// of writes the cost of some questions, or nothing if no cost was given.
func (c price) of(questions float64) string {
	switch {
	case c.Each == 0:
		return ""
	case c.Unit != "":
		return span(c.Each * questions)
	}
	return "costing " + strconv.FormatFloat(math.Round(c.Each*questions*100)/100, 'f', -1, 64)
}
