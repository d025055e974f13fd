package console

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		names, words string
		dash         int
		want         string
	}{
		{"GRAPH --", "g make check", 1, "{[g] [make check]}"},
		{"[RANGE] --", "make", 0, "{[] [make]}"},
		{"SPEC ANSWERS...", "s a b", -1, "{[s a b] []}"},
		{"SPEC ANSWERS...", "s", -1, "missing ANSWERS"},
		{"GRAPH --", "g", 1, "no command after --"},
		{"GRAPH --", "g make", -1, `unexpected argument "make"; a command to run goes after --`},
	} {
		args, err := (&Command{Args: strings.Fields(c.names)}).Parse(strings.Fields(c.words), c.dash)
		_ = append(args.Words, "more") // which must not reach the command
		got := fmt.Sprint(args)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s with %s: got %s, want %s", c.names, c.words, got, c.want)
		}
	}
}

func TestAnOutputReplacesNoInputAndNoJournal(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"input": "a b\n", "kept.jsonl": `{"sonde_journal":1}`, "old.txt": "old"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Link("input", "twin"); err != nil {
		t.Fatal(err)
	}
	for path, refused := range map[string]bool{
		"./input": true, "twin": true, "kept.jsonl": true, ".": true, "absent/new": true, "new.xlsx": true, "new.txt": false,
		"old.txt": false,
	} {
		if _, err := CheckOutput(path, "input"); IsBadInput(err) != refused {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
