package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

var damages = flag.Int("damages", 12, "how many ways to damage each sample journal")

// sampleJournals returns by name the journals that the first release wrote.
func sampleJournals(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../cmd/sonde/testdata/v1/*.jsonl")
	journals := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		journals[strings.TrimSuffix(filepath.Base(path), ".jsonl")] = checksum.ReplaceAllString(string(text), "}")
	}
	if len(journals) == 0 {
		t.Fatal("there are no sample journals")
	}
	return journals
}

var checksum = regexp.MustCompile(`(?m),"sum":"\w{8}"}\r?$`)

// writeJournal gives each line the right checksum, so that only its values can be found wrong.
func writeJournal(t *testing.T, path, text string) {
	var sealed strings.Builder
	var sum uint32
	for line := range strings.Lines(text) {
		body := strings.TrimSuffix(line, "}\n")
		sum = crc32.Update(sum, crc32.IEEETable, []byte(body))
		fmt.Fprintf(&sealed, "%s,\"sum\":\"%08x\"}\n", body, sum)
	}
	write(t, path, sealed.String())
}

func TestImpossibleValuesAreRefusedWithTheirCause(t *testing.T) {
	journals := sampleJournals(t)
	enterFolder(t)
	for _, c := range []struct{ sample, pattern, damaged, want string }{
		{"cut", `"jobs":1`, `"jobs":0`, `j: damaged settings: "jobs" cannot be 0`},
		{"flaky", `"on_timeout":"skip"`, `"on_timeout":"good"`, `j: damaged settings: "on_timeout" cannot be "good"`},
		{"flaky", `"on_timeout":"skip"`, `"fails_with":"("`, `j: damaged settings: "fails_with": `},
		{"flaky", `"flaky":true`, `"good":["nowhere"]`, `j: damaged settings: the graph has no vertex "nowhere"`},
		{"flaky", `"flaky":true`, `"known":[{"vertex":"orders"}]`, `j: damaged settings: "verdict" cannot be ""`},
		{"grid", `"order":\[[^\]]*\]`, `"order":[]`, `j:1: damaged problem: the values of "python" do not fit`},
		{"cut", `"problem":{`, `"problem":{"titles":["a"],`, `j:1: damaged problem: its picture has 1 of 18 vertices`},
		{"git", `"no-checkout"`, `"elsewhere"`, `j: damaged settings: "checkout" cannot be "elsewhere"`},
		{"best", `"goal":"best"`, `"goal":"worst"`, `j: damaged settings: "goal" cannot be "worst"`},
		{"shortlist", `"rank":1,`, `"rank":99,`, `j:1: damaged problem: the row of line 2 is none of the outcomes`},
	} {
		writeJournal(t, "j", regexp.MustCompile(c.pattern).ReplaceAllLiteralString(journals[c.sample], c.damaged))
		sonde(t, "status --journal j", "exit 2\nsonde: "+c.want)
		sonde(t, "resume --manual --journal j", "exit 2\nsonde: "+c.want)
	}
}

// span is where a value is in a journal's text.
type span struct{ from, to int }

// valuesIn returns every value of every line, but of a list only the first and the last.
func valuesIn(text string) (values []span) {
	decoder := json.NewDecoder(strings.NewReader(text))
	var walk func() []span
	walk = func() (within []span) {
		from := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], ",:\n"))
		token, _ := decoder.Token()
		if opening, ok := token.(json.Delim); ok {
			var parts [][]span
			for decoder.More() {
				if opening == '{' {
					_, _ = decoder.Token() // the key
				}
				parts = append(parts, walk())
			}
			if opening == '[' && len(parts) > 2 {
				parts = slices.Delete(parts, 1, len(parts)-1)
			}
			within = slices.Concat(parts...)
			_, _ = decoder.Token()
		}
		return append(within, span{from, int(decoder.InputOffset())})
	}
	for decoder.More() {
		line := walk()
		values = append(values, line[:len(line)-1]...)
	}
	return values
}

// damagedCopies returns a journal with one value replaced, in every way, by what might still decode.
func damagedCopies(text string) (copies []string) {
	for _, value := range valuesIn(text) {
		others, ok := map[byte][]string{
			'"': {`""`, `"odd"`}, '[': {"[]", "[null]"}, '{': {"{}"}, 't': {"false"}, 'f': {"true"},
		}[text[value.from]]
		if !ok {
			others = []string{"0", "-1", "1000000"}
		}
		for _, other := range append(others, "null") {
			copies = append(copies, text[:value.from]+other+text[value.to:])
		}
	}
	return copies
}

// TestDamagedJournals wants a journal with any one value changed to be used, or refused by name.
// Add -damages 100000 to try every such change.
func TestDamagedJournals(t *testing.T) {
	for name, text := range sampleJournals(t) {
		t.Run(name, func(t *testing.T) {
			enterFolder(t)
			copies := damagedCopies(text)
			for _, at := range rand.New(rand.NewPCG(1, 2)).Perm(len(copies))[:min(len(copies), *damages)] {
				useDamaged(t, text, copies[at])
			}
		})
	}
}

func useDamaged(t *testing.T, sound, damaged string) {
	at := 0
	for at < min(len(sound), len(damaged)) && sound[at] == damaged[at] {
		at++
	}
	place := damaged[max(0, at-40):min(len(damaged), at+20)]
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("with %s: %v\n%s", place, cause, debug.Stack())
		}
	}()
	writeJournal(t, "damaged.jsonl", damaged)
	got := transcript("status --journal damaged.jsonl --report page.html", nil)
	if strings.HasPrefix(got, "exit 0\n") {
		transcript("resume --manual --journal damaged.jsonl", nil) // which runs no command
	} else if !strings.HasPrefix(got, "exit 2\n") || !strings.Contains(got, "\nsonde: damaged.jsonl:") {
		t.Errorf("with %s: %s", place, got)
	}
}
