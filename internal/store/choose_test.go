package store

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func newHistory(t *testing.T, name string) History {
	command := exec.Command("sh", "-ec", `unset $(git rev-parse --local-env-vars); git init -q .
		git -c user.name=T -c user.email=t@example.invalid commit -q --allow-empty -m "$0"; pwd -P; git rev-parse HEAD`, name)
	command.Dir = t.TempDir()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	dir, commit, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	return History{Repository: dir, Commit: commit}
}

func TestAJournalBelongsToTheSearchThatLastUsedItsPath(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	journal := filepath.Join(t.TempDir(), "search.jsonl")
	if err := os.WriteFile(journal, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	first, second := newHistory(t, "first"), newHistory(t, "second")
	for _, history := range []History{first, second} {
		t.Chdir(history.Repository)
		if err := Note(journal, history); err != nil {
			t.Fatal(err)
		}
	}
	for _, user := range []History{first, second} {
		t.Chdir(user.Repository)
		searches, err := Searches(t.Context(), nil)
		if err != nil || len(searches) != 1 {
			t.Fatalf("got %+v, %v", searches, err)
		}
		if s := searches[0]; s.History != second || s.Here != (user == second) || s.Foreign == s.Here {
			t.Errorf("from %s, got %+v", user.Repository, s)
		}
	}
}
