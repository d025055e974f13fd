package sonde_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/sonde/sonde/"

// rows lists the packages from the top down. Each imports only from rows below.
var rows = [][]string{
	{"cmd/sonde", "internal/bench", "internal/release"},
	{"internal/cli"},
	{"internal/web", "internal/store"},
	{"internal/runner", "internal/prompt", "internal/gitrepo", "internal/catalogue", "internal/draw"},
	{"graphfile", "netfile", "journal", "theory"},
	{"cut", "elicit"},
	{"internal/poset", "internal/testkit"},
	{"inquiry", "dag", "cpnet", "cover"},
	{"internal/textio", "internal/smallset", "internal/failure"},
}

func rowOf(path string) int {
	return slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, strings.TrimPrefix(path, module)) })
}

func TestImportsPointDown(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if len(paths) == 0 || !strings.HasPrefix(paths[0], module) {
			continue
		}
		if rowOf(paths[0]) < 0 {
			t.Errorf("%s has no row", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && rowOf(imported) <= rowOf(paths[0]) {
				t.Errorf("%s imports %s, which is not below it", paths[0], imported)
			}
		}
	}
}
