package suitefile_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/suitefile"
	"github.com/sonde/sonde/internal/textio"
)

// samples returns each text, followed by what is to be read in it.
func samples(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/samples.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

// summary writes a run as the samples do.
func summary(run suite.Run) string {
	var text strings.Builder
	for _, test := range slices.Sorted(maps.Keys(run.Tests)) {
		fmt.Fprintf(&text, "%s: %s", run.Tests[test], test)
		if parent := run.Failures[test].Parent; parent != "" {
			fmt.Fprintf(&text, " (in %s)", parent)
		}
		if lines := run.Failures[test].Lines; len(lines) > 0 {
			fmt.Fprintf(&text, " | %s", strings.TrimSpace(lines[0]))
		}
		text.WriteString("\n")
	}
	for _, gap := range run.Gaps {
		fmt.Fprintf(&text, "gap: %s\n", gap)
	}
	return text.String()
}

func TestSamples(t *testing.T) {
	for pair := range slices.Chunk(samples(t), 2) {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			reader := suitefile.Reader{Dir: "/src"}
			err := reader.Read(&textio.File{Name: pair[0].Name, Text: strings.ReplaceAll(string(pair[0].Data), "\n", lineEnd)}, "")
			got := summary(reader.Run)
			if err != nil {
				got += fmt.Sprintf("error: %s\n", err)
			}
			if got != string(pair[1].Data) {
				t.Errorf("%s gives:\n%s", pair[0].Name, got)
				break
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for pair := range slices.Chunk(samples(f), 2) {
		f.Add(string(pair[0].Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		var reader suitefile.Reader
		if err := reader.Read(&textio.File{Name: "results", Text: text}, ""); err != nil && !strings.HasPrefix(err.Error(), "results:") {
			t.Errorf("the error does not name the file: %v", err)
		}
		// A journal must give back the same tests.
		var again suite.Run
		encoded, _ := json.Marshal(reader.Run)
		if err := json.Unmarshal(encoded, &again); err != nil || again.Check() != nil || !reflect.DeepEqual(again.Tests, reader.Run.Tests) {
			t.Errorf("%q comes back as %q: %v", reader.Run.Tests, again.Tests, err)
		}
	})
}
