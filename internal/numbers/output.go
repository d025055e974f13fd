package numbers

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/phrase"
)

// Found is a number in an output.
type Found struct {
	Number
	// Source says in a few words which number it is.
	Source string
	// words holds those of its line, if it was taken for being the last.
	words []string
}

// IsLike reports whether two numbers seem to be of the same thing: their lines have a word in common, or none at all.
func (f Found) IsLike(other Found) bool {
	isShared := func(word string) bool { return slices.Contains(other.words, word) }
	return len(f.words)+len(other.words) == 0 || slices.ContainsFunc(f.words, isShared)
}

// InOutput returns the measurement that a program has printed: the result of hyperfine or of a Go
// benchmark, or else the last number. Pick, if not nil, narrows that to what it matches; or, if it
// has a group, gives the number itself. An error that does not wrap ErrMissing is for the user to mend.
func InOutput(output string, pick *regexp.Regexp) (Found, error) {
	output = failure.Plain(output)
	if pick != nil && pick.NumSubexp() > 0 {
		return inGroup(output, pick)
	}
	for _, read := range []func(string, *regexp.Regexp) ([]result, bool){hyperfineJSON, hyperfineText, goBenchmarks} {
		if results, recognised := read(output, pick); recognised {
			return theOne(results)
		}
	}
	for _, line := range slices.Backward(strings.Split(output, "\n")) {
		// Where a benchmark does not exist yet, the time that go test took must not pass for it.
		if pick == nil && goTestSummary().MatchString(line) || pick != nil && !pick.MatchString(line) {
			continue
		}
		if n, found, err := lastIn(line); found {
			last := Found{Number: n, Source: fmt.Sprintf("the last number of %.80q", strings.TrimSpace(line))}
			if pick == nil {
				last.words = label().FindAllString(line, -1)
			}
			return last, err
		}
	}
	if pick != nil {
		return Found{}, fmt.Errorf("%w where --pick matches", ErrMissing)
	}
	return Found{}, ErrMissing
}

var (
	goTestSummary = lazy.Regexp(`^ok\s+\S+\s+(\d+\.\d+s|\(cached\))`)
	unitAfter     = lazy.Regexp(`^[ \t]?[\pL%/]+`)
	label         = lazy.Regexp(`\b\pL{3,}\b`)
	// These are the parts of a number that a group such as (\d+) may leave out.
	numberStart = lazy.Regexp(`(?:(?:^|[\s=:(])-)?(?:\d[\d.,]*)?$`)
	numberEnd   = lazy.Regexp(`^(?:[.,]?\d+)*(?:[eE][-+]?\d+)?`)
)

const widestNumber = 40

// inGroup returns the number in the first group that takes part in the last match.
func inGroup(output string, pick *regexp.Regexp) (Found, error) {
	for _, match := range slices.Backward(pick.FindAllStringSubmatchIndex(output, -1)) {
		for group := range slices.Chunk(match[2:], 2) {
			if group[0] < 0 {
				continue
			}
			// Where the pattern says nothing of what lies beside the group, the whole number is meant.
			from, to := group[0], group[1]
			if from == match[0] {
				from -= len(numberStart().FindString(output[max(0, from-widestNumber):from]))
			}
			if to == match[1] {
				to += len(numberEnd().FindString(output[to:]))
			}
			if n, found, err := lastIn(output[from:to] + unitAfter().FindString(output[to:])); found {
				around := strings.TrimSpace(output[min(from, match[0]):max(to, match[1])])
				return Found{Number: n, Source: fmt.Sprintf("the number in %.80q", around)}, err
			}
		}
	}
	return Found{}, fmt.Errorf("%w in a group of --pick", ErrMissing)
}

// result is one of those that a benchmarking tool lists.
type result struct {
	name string
	Number
}

// theOne returns the median of the results, which must be of one thing.
func theOne(results []result) (Found, error) {
	if len(results) == 0 {
		return Found{}, fmt.Errorf("%w of a benchmark that --pick matches", ErrMissing)
	}
	var names []string
	var values []float64
	for _, r := range results {
		if values = append(values, r.Value); !slices.Contains(names, r.name) {
			names = append(names, r.name)
		}
	}
	if len(names) > 1 {
		return Found{}, fmt.Errorf("the command prints %d benchmarks (%s); start a search that runs just one, or chooses it with --pick",
			len(names), phrase.SomeOf(names, 4))
	}
	slices.Sort(values)
	median := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	if !(math.Abs(median) <= largest) {
		return Found{}, fmt.Errorf("%w, but %v", ErrMissing, median)
	}
	return Found{Number: Number{median, results[0].Unit}, Source: names[0]}, nil
}

var (
	hyperfineExport = lazy.Regexp(`\{\s*"results"\s*:`)
	hyperfineTime   = lazy.Regexp(`(?m)^Benchmark #?\d+: (.*)\n\s+Time \((?:mean ± σ|abs ≡)\):\s+([\d.]+ \pL+)`)
)

// hyperfineJSON reads the last export, since hyperfine writes one after each of its commands.
func hyperfineJSON(output string, pick *regexp.Regexp) (results []result, recognised bool) {
	var export struct {
		Results []struct {
			Command string   `json:"command"`
			Median  *float64 `json:"median"`
		} `json:"results"`
	}
	starts := hyperfineExport().FindAllStringIndex(output, -1)
	if starts == nil || json.NewDecoder(strings.NewReader(output[starts[len(starts)-1][0]:])).Decode(&export) != nil {
		return nil, false
	}
	for _, r := range export.Results {
		if recognised = r.Median != nil && r.Command != ""; !recognised {
			return nil, false
		}
		if pick == nil || pick.MatchString(r.Command) {
			results = append(results, result{fmt.Sprintf("hyperfine's median for %.60q", r.Command), Number{*r.Median, Seconds}})
		}
	}
	return results, recognised
}

// hyperfineText reads its report for people, whose last number is only the count of its runs.
func hyperfineText(output string, pick *regexp.Regexp) (results []result, recognised bool) {
	for _, match := range hyperfineTime().FindAllStringSubmatch(output, -1) {
		n, found, _ := lastIn(match[2])
		if recognised = true; found && (pick == nil || pick.MatchString(match[1])) {
			results = append(results, result{fmt.Sprintf("hyperfine's mean for %.60q", match[1]), n})
		}
	}
	return results, recognised
}

// goBenchmarks takes each benchmark's first measure, which is its time, or the one whose whole unit pick matches.
func goBenchmarks(output string, pick *regexp.Regexp) (results []result, recognised bool) {
	for reader := benchfmt.NewReader(strings.NewReader(output), ""); reader.Scan(); {
		r, ok := reader.Result().(*benchfmt.Result)
		if !ok || len(r.Values) == 0 {
			continue
		}
		name := "Benchmark" + r.Name.String()
		matches := pick == nil || pick.MatchString(name) || pick.MatchString(strings.TrimSuffix(name, processors().FindString(name)))
		if in := r.GetConfig("pkg"); in != "" {
			name += " in " + in
		}
		chosen := numberOf(r.Values[0])
		for _, value := range r.Values {
			if n := numberOf(value); pick != nil && pick.FindString(n.Unit) == n.Unit {
				chosen, matches = n, true
			}
		}
		if recognised = true; matches {
			results = append(results, result{name, chosen})
		}
	}
	return results, recognised
}

var processors = lazy.Regexp(`-\d+$`)

func numberOf(value benchfmt.Value) Number {
	if value.OrigUnit != "" {
		return Number{value.OrigValue, value.OrigUnit}
	}
	return Number{value.Value, value.Unit}
}
