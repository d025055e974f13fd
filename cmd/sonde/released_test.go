package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/cli"
)

// These tests hold what a release has promised to programs. Run them with -release
// only when making one: that adds what is new to the files under testdata/released.
var release = flag.Bool("release", false, "record today's flags and JSON fields as released")

func releasedLines(t *testing.T, path string) []string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

func record(t *testing.T, path string, lines []string) {
	if *release && !t.Failed() {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// spellings returns each way to write a command's flags, with "=" after those that take a value.
func spellings(command *cobra.Command) (all []string) {
	command.InheritedFlags() // which merges them in
	command.Flags().VisitAll(func(f *pflag.Flag) {
		value := "="
		if f.NoOptDefVal != "" {
			value = ""
		}
		if all = append(all, "--"+f.Name+value); f.Shorthand != "" {
			all = append(all, "-"+f.Shorthand+value)
		}
	})
	return all
}

func TestReleasedFlagsAreStillThere(t *testing.T) {
	const path = "testdata/released/flags.txt"
	var lines []string
	today := map[string][]string{}
	for queue := []*cobra.Command{cli.Commands()}; len(queue) > 0; queue = queue[1:] {
		name := queue[0].CommandPath()
		queue, today[name] = append(queue, queue[0].Commands()...), spellings(queue[0])
		lines = append(lines, name+": "+strings.Join(today[name], " "))
	}
	for _, line := range releasedLines(t, path) {
		name, flags, _ := strings.Cut(line, ": ")
		for spelling := range strings.FieldsSeq(flags) {
			if !slices.Contains(today[name], spelling) {
				t.Errorf("%s has lost %s", name, spelling)
			}
		}
	}
	record(t, path, lines)
}

// addFields notes the path and the type of each value in some JSON, as in ".origins[].confidence:number".
func addFields(fields map[string]bool, path string, value json.RawMessage) {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	switch value[0] {
	case '{':
		_ = json.Unmarshal(value, &object) // it has been parsed once
		for name, inner := range object {
			addFields(fields, path+"."+name, inner)
		}
	case '[':
		_ = json.Unmarshal(value, &list)
		for _, inner := range list {
			addFields(fields, path+"[]", inner)
		}
		fields[path+":list"] = true
	case '"':
		fields[path+":string"] = true
	case 't', 'f':
		fields[path+":boolean"] = true
	case 'n':
		fields[path+":null"] = true
	default:
		fields[path+":number"] = true
	}
}

// TestReleasedFieldsAreStillThere runs, in one folder, the shell lines that start with "$ ". Below
// each are its exit status and the fields of the JSON that it printed in a release.
func TestReleasedFieldsAreStillThere(t *testing.T) {
	t.Parallel()
	const path = "testdata/released/fields.txt"
	root, _ := filepath.Abs("../..")
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitConfig), 0o666); err != nil {
		t.Fatal(err)
	}
	var lines []string
	var shown string
	var fields map[string]bool
	for _, line := range releasedLines(t, path) {
		script, isScript := strings.CutPrefix(line, "$ ")
		if !isScript {
			for field := range strings.FieldsSeq(line) {
				if !fields[field] {
					t.Errorf("%s\nhas lost %s", shown, field)
				}
			}
			continue
		}
		shell := exec.Command("sh", "-c", script)
		shell.Dir = home
		shell.Env = append(os.Environ(), "ROOT="+root, "HOME="+home, "XDG_STATE_HOME="+home, "XDG_CACHE_HOME="+home,
			"GIT_CONFIG_NOSYSTEM=1")
		output, _ := shell.Output() // the status is one of the fields
		shown, fields = script, map[string]bool{fmt.Sprint("exit:", shell.ProcessState.ExitCode()): true}
		for printed := range bytes.Lines(output) {
			if json.Valid(printed) {
				addFields(fields, "", bytes.TrimSpace(printed))
			}
		}
		lines = append(lines, line)
		for some := range slices.Chunk(slices.Sorted(maps.Keys(fields)), 4) {
			lines = append(lines, "\t"+strings.Join(some, " "))
		}
	}
	record(t, path, lines)
}
