package script

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, dir, name, content string) {
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestPositions(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "t", "")
	write(t, dir, "input", "")
	for line, want := range map[string][]int{
		"":                       nil,
		"./t input":              {0},
		"t input":                nil, // that is a program on the PATH
		"./gone":                 nil,
		"grep -q x input":        nil,
		"python3.12 -u t input":  {2},
		"python3 -m pytest t":    nil,
		"sh -ec t":               nil,
		"bash -o pipefail t":     {3},
		"node gone input":        nil,
		"timeout 5 ./t":          {2},
		"env A=1 nice /bin/sh t": {4},
		"env A=1 make input":     nil,
	} {
		if got := Positions(strings.Fields(line), dir); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", line, got, want)
		}
	}
}

func TestSumFollowsTheScriptAlone(t *testing.T) {
	dir, args := t.TempDir(), []string{"sh", "t", "input"}
	if sum := Sum(args, dir); sum != "" {
		t.Errorf("without a script, got %q", sum)
	}
	write(t, dir, "t", "")
	write(t, dir, "input", "anything")
	if sum := Sum(args, dir); sum != "e3b0c44298fc1c14" { // journals hold these
		t.Errorf("got %q", sum)
	}
}
