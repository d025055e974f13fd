package main

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"
)

// finding is the part of a result that must not depend on how it was reached.
type finding struct {
	Status                string
	Origins               []struct{ Vertices []string }
	Net, Best, Acceptable json.RawMessage
	MendedBy              []string `json:"mended_by"`
}

// alphabetical is a person who prefers the outcome that is first in the alphabet.
const alphabetical = `IFS='{}' read -r _ _ a _ b _; if expr "$a" \< "$b" >/dev/null; then echo a; else echo b; fi`

// oneCorrection is the same person in a review, who cares only about the wine.
const oneCorrection = `read -r line; case $line in *'"preferences":{}'*) echo 'wine=red > wine=white' ;;
*review*) echo ok ;; *) echo "$line" | (` + alphabetical + `) ;; esac`

// oneContext gives the same cut in every run, so that only one result is right.
const oneContext = `for step; do case $step in mailing_list | newsletter) echo bad ;; *) echo good ;; esac; done`

func TestKilledSearchesResumeToTheSameResult(t *testing.T) {
	pipeline := []string{"cut", "find", "examples/pipeline/graph.tsv"}
	check := []string{"--", "sh", "examples/pipeline/check.sh", "{}"}
	history := t.TempDir()
	build := exec.Command("sh", "-ec",
		`git init -q; for i in $(seq 24); do echo $i >n; git add n; git -c user.name=T -c user.email=t@example.invalid commit -qm $i; done`)
	build.Dir = history
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, search := range []struct {
		name, folder  string
		start, answer []string
	}{
		{"cut", "../..", pipeline, check},
		{"jobs", "../..", append(slices.Clone(pipeline), "--jobs", "3"), check},
		{"contexts", "../..", []string{"cut", "find", "examples/pipeline/graph.tsv", "--contexts", "2"},
			[]string{"--", "sh", "-c", oneContext, "sh"}},
		{"git", history, []string{"git", "--good", "HEAD~23"}, []string{"--", "sh", "-c", "test $(cat n) -lt 9"}},
		{"window", history, []string{"git", "--shape", "window", "--good", "HEAD~23", "--bad", "HEAD~12"},
			[]string{"--", "sh", "-c", "test $(cat n) -lt 9 -o $(cat n) -gt 17"}},
		{"flaky git", history, []string{"git", "--good", "HEAD~23", "--flaky"}, []string{"--", "sh", "-c", "test $(cat n) -lt 9"}},
		{"prefs", "../..", []string{"prefs", "learn", "examples/dinner/menu.yaml"}, []string{"--", "sh", "-c", alphabetical}},
		{"best", "../..", []string{"prefs", "learn", "examples/dinner/menu.yaml", "--goal", "best"},
			[]string{"--", "sh", "-c", alphabetical}},
		{"review", "../..", []string{"prefs", "learn", "examples/dinner/menu.yaml", "--review"}, []string{"--", "sh", "-c", oneCorrection}},
		{"shortlist", "../..", []string{"prefs", "shortlist", "examples/dinner/net.yaml", "examples/dinner/offers.csv"},
			[]string{"--", "expr", "{}", ":", "main=fish"}},
	} {
		t.Run(search.name, func(t *testing.T) {
			state := t.TempDir()
			run := func(limit time.Duration, journal string) (found finding) {
				ctx, cancel := context.WithTimeout(t.Context(), limit)
				defer cancel()
				journal = filepath.Join(state, journal)
				args := slices.Concat(search.start, []string{"--json", "--journal", journal}, search.answer)
				// A search killed before its first line has nothing to resume.
				if written, _ := os.ReadFile(journal); slices.Contains(written, '\n') {
					args = []string{"resume", "--json", "--journal", journal}
				}
				sonde := exec.CommandContext(ctx, "sonde", args...)
				sonde.Dir, sonde.Env = search.folder, append(os.Environ(), "XDG_STATE_HOME="+state, "XDG_CACHE_HOME="+state)
				output, err := sonde.Output()
				if exit, ok := err.(*exec.ExitError); ok && ctx.Err() == nil {
					t.Fatalf("%v: %s", err, exit.Stderr)
				}
				_ = json.Unmarshal(output, &found) // a killed run prints nothing
				slices.SortFunc(found.Origins, func(a, b struct{ Vertices []string }) int { return slices.Compare(a.Vertices, b.Vertices) })
				return found
			}
			started := time.Now()
			want := run(time.Minute, "whole.jsonl")
			// Kills come within a third of a whole run, however fast this machine is.
			random, third := rand.New(rand.NewPCG(1, 1)), time.Since(started)/3
			for range 6 {
				run(time.Duration(random.Float64()*float64(third)), "killed.jsonl")
			}
			if got := run(time.Minute, "killed.jsonl"); want.Status != "complete" || !reflect.DeepEqual(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
