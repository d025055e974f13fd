// Package failure tells one way of failing from another, by what tests print.
package failure

import (
	"regexp"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
)

// terminalCode matches the sequences that colour text, move the cursor or set a title.
var terminalCode = lazy.Regexp(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(\a|\x1b\\)|\(B)`)

// Plain returns output without terminal codes, and with "\n" for every line end.
func Plain(output string) string {
	if strings.Contains(output, "\x1b") {
		output = terminalCode().ReplaceAllString(output, "")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(output)
}

// Pattern compiles the regular expression that picks out one failure. It is
// matched against [Plain] output, in which ^ and $ stand at each line's ends.
func Pattern(expression string) (*regexp.Regexp, error) {
	if _, err := regexp.Compile(expression); err != nil { // so that an error quotes only what was typed
		return nil, err
	}
	return regexp.Compile("(?m)" + expression)
}

// widestLine is how many characters of a line are shown or compared.
const widestLine = 200

// Lines returns the lines of output that are not blank, each cut to a length fit to show.
func Lines(output string) (lines []string) {
	for line := range strings.Lines(Plain(output)) {
		if line = strings.TrimRight(line, " \t\n"); line != "" {
			lines = append(lines, shorten(line, widestLine))
		}
	}
	return lines
}

func shorten(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "..."
		}
	}
	return text
}

// absoluteFolder matches the folder of an absolute path, and the character before it.
var absoluteFolder = lazy.Regexp(`(^|[\s"'(=\[]|file://)(?:[A-Za-z]:)?(?:[/\\][^\s/\\:"']+)+[/\\]`)

// WithoutFolders cuts each absolute path in a line down to its last name.
func WithoutFolders(line string) string { return absoluteFolder().ReplaceAllString(line, "$1.../") }
