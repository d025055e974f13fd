package journal_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/journal"
)

type word string

func (w word) String() string { return string(w) }

type fact = inquiry.Fact[word, bool]

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// sample writes a journal of four lines, three of them answers.
func sample(t *testing.T) (path string, data []byte) {
	path = filepath.Join(t.TempDir(), "search.jsonl")
	writer, err := journal.Open(path)
	check(t, err)
	check(t, writer.Start("test", []byte(`{"p":1}`), []byte(`{"s":1}`)))
	for id := 1; id <= 3; id++ {
		check(t, journal.For[word, bool](writer).Answered(fact{ID: id, Question: "wörd\n", Answer: true}))
	}
	check(t, writer.Close())
	data, err = os.ReadFile(path)
	check(t, err)
	return path, data
}

func history(t *testing.T, path string) inquiry.History[word, bool] {
	t.Helper()
	contents, err := journal.Read(path)
	check(t, err)
	got, err := journal.History[word, bool](contents)
	check(t, err)
	return got
}

func TestACrashAtAnyByteLosesOnlyTheIncompleteLine(t *testing.T) {
	path, data := sample(t)
	for size := range len(data) {
		check(t, os.WriteFile(path, data[:size], 0o666))
		whole := bytes.Count(data[:size+1], []byte("\n")) // a line counts without its line end
		writer, err := journal.Open(path)
		check(t, err)
		if whole == 0 {
			check(t, writer.Start("test", []byte("1"), []byte("2")))
		} else if incomplete := data[size] != '\n' && data[size-1] != '\n'; writer.Contents().Torn != incomplete {
			t.Fatalf("cut at %d: Torn is not %v", size, incomplete)
		}
		check(t, journal.For[word, bool](writer).Answered(fact{ID: 9, Question: "after"}), writer.Close())
		if got := history(t, path).Facts; len(got) != max(1, whole) || got[len(got)-1].ID != 9 {
			t.Fatalf("cut at %d: %+v", size, got)
		}
	}
}

func TestDamageIsNamedAndLeftAlone(t *testing.T) {
	path, data := sample(t)
	lines := slices.Collect(strings.Lines(string(data)))
	for want, damaged := range map[string]string{
		":2: wrong checksum":    strings.Replace(string(data), "true", "null", 1),
		":3: wrong checksum":    lines[0] + lines[1] + lines[3],
		":3: damaged line":      lines[0] + lines[1] + "{oops\n" + lines[3],
		"needs a newer sonde":   strings.Replace(string(data), `journal":1`, `journal":2`, 1),
		": not a sonde journal": "a\tb",
	} {
		check(t, os.WriteFile(path, []byte(damaged), 0o666))
		if _, err := journal.Open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if after, _ := os.ReadFile(path); string(after) != damaged {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestWindowsLineEndsAreNoDamage(t *testing.T) {
	path, data := sample(t)
	check(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(string(data), "\n", "\r\n")), 0o666))
	if got := history(t, path).Facts; len(got) != 3 {
		t.Errorf("%+v", got)
	}
}

func TestOneWriterManyReaders(t *testing.T) {
	path, _ := sample(t)
	writer, err := journal.Open(path)
	check(t, err)
	defer writer.Close()
	if _, err := journal.Open(path); !errors.Is(err, journal.ErrLocked) {
		t.Errorf("a second writer got %v", err)
	}
	recorder := journal.For[word, bool](writer)
	check(t, recorder.Undone(2), recorder.Asked([]inquiry.Asked[word]{{ID: 4, Question: "x"}, {ID: 5, Question: "y"}}),
		recorder.Answered(fact{ID: 4, Question: "x"}))
	got := history(t, path)
	if len(got.Facts) != 3 || got.Facts[1].ID != 3 || len(got.Open) != 1 || got.Open[0].ID != 5 || got.LastID != 5 {
		t.Errorf("%+v", got)
	}
}

func FuzzReadNamesTheFile(f *testing.F) {
	for _, kind := range []string{"cut", "prefs"} {
		data, err := os.ReadFile("../cmd/sonde/testdata/v1/" + kind + ".jsonl")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		path := filepath.Join(t.TempDir(), "search.jsonl")
		check(t, os.WriteFile(path, data, 0o666))
		if _, err := journal.Read(path); err != nil && !strings.Contains(err.Error(), "search.jsonl") {
			t.Errorf("%q: %v", data, err)
		}
	})
}
