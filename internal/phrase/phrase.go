// Package phrase puts counts, lists, times and commands into words.
package phrase

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"
)

// Count returns "1 test" or "2 tests".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "vertex"):
		noun = strings.TrimSuffix(noun, "ex") + "ices"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// SomeOf lists the first few names, and says how many more there are.
func SomeOf(names []string, most int) string {
	separator := ", "
	if slices.ContainsFunc(names[:min(len(names), most)], func(name string) bool { return strings.Contains(name, ",") }) {
		separator = "; "
	}
	if len(names) <= most {
		return strings.Join(names, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], separator), len(names)-most+1)
}

// SomeTitles is SomeOf by the names' titles. Only the first few get theirs, which may each take a run of git.
func SomeTitles(names []string, title func(string) string, most int) string {
	titles := slices.Clone(names)
	for i := range titles[:min(len(titles), most)] {
		titles[i] = title(titles[i])
	}
	return SomeOf(titles, most)
}

// Span writes a length of time in its two largest units.
func Span(seconds float64) string {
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

// Percent rounds down, so that nothing short of certainty reads as 100%.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", float64(int(share*1000))/10) }

// Command writes words so that they can be pasted into a shell.
func Command(words ...string) string { return shellquote.Join(words...) }

// YesNo returns "yes" or "no".
func YesNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "no"
}

// Escape shows the control characters in a user's text, but for tabs and line
// ends, as escapes, so that they cannot steer a terminal.
func Escape(text string) string {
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
