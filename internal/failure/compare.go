package failure

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
)

// Run is the output of one test.
type Run struct {
	// Name is what was tested. Where the output repeats it, that is no difference.
	Name   string
	Output string
}

// Likeness says how one failure stands to another.
type Likeness string

// The likenesses.
const (
	Same      Likeness = "same"
	Partly    Likeness = "partly" // the wanted failure has this one's errors, and more
	Different Likeness = "different"
	Unknown   Likeness = "unknown" // what they print does not tell
)

// Comparison is how a failure stands to the one that is being looked for.
type Comparison struct {
	Likeness Likeness `json:"likeness"`
	// OnlyHere and OnlyWanted hold a few lines that just one of the two has.
	OnlyHere   []string `json:"only_here,omitempty"`
	OnlyWanted []string `json:"only_wanted,omitempty"`
	// Pattern matches the wanted failure and not this one, if such a pattern was found.
	Pattern string `json:"pattern,omitempty"`
}

const (
	// mostShown is how many differing lines are kept of each side.
	mostShown = 3
	// mostCompared is how many lines are read of each end of an output.
	mostCompared = 10_000
)

// Compare sets a failure beside the wanted one. What passing runs print too says
// nothing of either, and neither do times, paths, addresses and other numbers.
func Compare(here, wanted Run, passes []Run) Comparison {
	usual := map[string]bool{}
	for _, pass := range passes {
		for _, l := range linesOf(pass) {
			usual[l.gist] = true
		}
	}
	mine, theirs := without(linesOf(here), usual), without(linesOf(wanted), usual)
	if len(mine)+len(theirs) == 0 {
		return Comparison{Likeness: Unknown}
	}
	onlyMine, onlyTheirs := without(errorsOf(mine), gistsOf(theirs)), without(errorsOf(theirs), gistsOf(mine))
	if len(onlyTheirs) == 0 && slices.ContainsFunc(theirs, line.isClosing) && !slices.ContainsFunc(theirs, line.isOwnError) {
		// All that agrees is what ends any failure.
		rest, theirRest := slices.DeleteFunc(slices.Clone(mine), line.isClosing), slices.DeleteFunc(slices.Clone(theirs), line.isClosing)
		switch {
		case len(theirRest) > 0 && gistsOf(rest)[theirRest[len(theirRest)-1].gist], len(rest)+len(theirRest) == 0:
		case slices.ContainsFunc(rest, line.isError):
			onlyTheirs = without(errorsOf(theirRest), gistsOf(mine))
			return Comparison{Different, texts(onlyMine), texts(onlyTheirs), patternFor(onlyTheirs, here, wanted)}
		default:
			return Comparison{Likeness: Unknown}
		}
	}
	c := Comparison{Likeness: Different, OnlyHere: texts(onlyMine), OnlyWanted: texts(onlyTheirs)}
	switch {
	case len(onlyTheirs) == 0 && (len(theirs) > 0 || !slices.ContainsFunc(mine, line.isError)):
		return Comparison{Likeness: Same}
	case len(onlyMine) == 0 && len(mine) > 0:
		c.Likeness = Partly
	}
	c.Pattern = patternFor(onlyTheirs, here, wanted)
	return c
}

// line is a line as printed, and its gist: the same with a gap for all that
// changes from run to run.
type line struct{ text, gist string }

const gap = "\x00"

var (
	timestamp = lazy.Regexp(`\d{4}-\d\d-\d\d[T ][\d:.,]+(Z|[+-][\d:]+)?|((Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(\d+ )?` +
		`(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d+\b|\d+:\d\d(:\d\d)? ?[AP]M\b`)
	absolutePath = lazy.Regexp(`(^|[^\w.@/\\-])(?:[A-Za-z]:|~)?[/\\][^\s:"'(),]+`)
	folder       = lazy.Regexp(`[\w.@+-]+[/\\]`)
	// A number with its unit, a hash or an address. Digits within a name, as in test_12, stay.
	number = lazy.Regexp(`(?i)\b(\d[\w.]*( ?(µs|[mnu]?s|secs?|seconds?|minutes?)\b)?|` +
		`[a-f]+\d[0-9a-f]{3,}|[0-9a-f]{7,}|tmp[\w.]+)\b`)
	// A run of marks is a rule or a progress bar, whose length follows the terminal or the number of tests.
	filler = lazy.Regexp(`[\s\x00]*([=_.*#-]{3,}|\s\s+)[\s\x00]*|\x00[\s\x00:.,/-]*\x00`)
)

func linesOf(run Run) []line {
	printed := Lines(run.Output)
	if len(printed) > 2*mostCompared {
		printed = slices.Concat(printed[:mostCompared], printed[len(printed)-mostCompared:])
	}
	name := regexp.MustCompile(`(^|[^\pL\pN_])` + regexp.QuoteMeta(strings.ToValidUTF8(run.Name, "")) + `($|[^\pL\pN_])`)
	lines := make([]line, len(printed))
	for i, text := range printed {
		gist := strings.TrimSpace(text)
		if run.Name != "" && strings.Contains(gist, run.Name) {
			gist = name.ReplaceAllString(gist, "${1}"+gap+"${2}")
		}
		gist = timestamp().ReplaceAllString(gist, gap)
		gist = folder().ReplaceAllString(absolutePath().ReplaceAllString(gist, "${1}"+gap), gap)
		lines[i] = line{strings.TrimSpace(text), filler().ReplaceAllString(number().ReplaceAllString(gist, gap), gap)}
	}
	return lines
}

var (
	errorWord = lazy.Regexp(`(?i)fail|error|err!|panic|assert|exception|fatal|abort|fault|not ok|expected|cannot|` +
		`not found|no such|undefined|denied|timed? ?out|[✗✕✖×]`)
	// The name of a test that passed may have such a word in it.
	harmless = lazy.Regexp(`(?i)^(ok\b|=== RUN|(--- )?(pass|skip)(p?ed|p?ing)?\b|[✓✔√])|` +
		`\b(\.\.\. ok|passed|skipped)( +\[ *\d+%\])?$|^\W*warning\b|warning( ?[:\[]| [A-Z]+\d)`)
	// closing matches what a build tool or a test runner says of any failure.
	closing = lazy.Regexp(`(?i)^(g?make(\[\d+\])?: \*\*\*|ninja: build stopped|npm (err!|error) (test failed|lifecycle script)|` +
		`error command failed with exit|\W*(\d+ )?((tests?|checks?|build) )?(fail(ed|ure)?|error)\W*$)`)
)

func (l line) isError() bool {
	return errorWord().MatchString(l.text) && !harmless().MatchString(l.text)
}

func (l line) isClosing() bool { return closing().MatchString(l.text) }

func (l line) isOwnError() bool { return l.isError() && !l.isClosing() }

// errorsOf returns the lines that speak of an error or, if none does, the last
// ones: the rest is the chatter of a build, which differs from commit to commit.
func errorsOf(lines []line) []line {
	if errors := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !l.isError() }); len(errors) > 0 {
		return errors
	}
	return lines[max(0, len(lines)-mostShown):]
}

func gistsOf(lines []line) map[string]bool {
	gists := map[string]bool{}
	for _, l := range lines {
		gists[l.gist] = true
	}
	return gists
}

// without drops the lines with some gists, and any line like an earlier one.
func without(lines []line, gists map[string]bool) (kept []line) {
	seen := map[string]bool{}
	for _, l := range lines {
		if !gists[l.gist] && !seen[l.gist] {
			kept, seen[l.gist] = append(kept, l), true
		}
	}
	return kept
}

func texts(lines []line) (shown []string) {
	for _, l := range lines[:min(len(lines), mostShown)] {
		shown = append(shown, l.text)
	}
	return shown
}

// patternFor turns the first line that will serve into a pattern that matches
// the wanted failure and not the other.
func patternFor(lines []line, other, wanted Run) string {
	const shortest, longEnough = 4, 50
	otherText, wantedText := Plain(other.Output), Plain(wanted.Output)
	for _, l := range lines[:min(len(lines), mostShown)] {
		var parts []string
		length := 0
		for part := range strings.SplitSeq(strings.TrimSuffix(l.gist, "..."), gap) {
			if part = strings.Trim(part, " \t:,()[]"); len(part) > 2 && length < longEnough {
				parts, length = append(parts, regexp.QuoteMeta(part)), length+len(part)
			}
		}
		expression := strings.Join(parts, ".*")
		pattern, err := Pattern(expression)
		if err == nil && length >= shortest && pattern.MatchString(wantedText) && !pattern.MatchString(otherText) {
			return expression
		}
	}
	return ""
}
