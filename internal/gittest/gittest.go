// Package gittest makes small repositories for tests.
package gittest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Scripts for New. WithLib adds a submodule to any other.
const (
	ThreeCommits = `echo committed >notes; echo '*.o' >.gitignore; mkdir sub; echo 0 >sub/x
		for i in 1 2 3; do echo $i >a; echo $i >n; echo $i >only$i; git add -A; git commit -qm $i; rm only$i; done; git checkout -q .
	`
	WithEdits = ThreeCommits + "echo staged >notes; git add notes; echo edited >notes; echo mine >mine\n"
	WithLib   = `git init -q ../lib; (cd ../lib; echo .env >.gitignore; git add -A; git commit -qm lib)
		git submodule -q add ../lib lib; git commit -qm lib; echo secret >lib/.env
	`
)

// Main runs a package's tests apart from the user's git settings and sonde's state folder.
func Main(m *testing.M) {
	for _, name := range gitrepo.LocalVariables() {
		os.Unsetenv(name)
	}
	os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	os.Setenv("GIT_CONFIG_PARAMETERS", "'user.name=T' 'user.email=t@example.invalid' 'init.defaultBranch=main' "+
		"'protocol.file.allow=always' 'maintenance.auto=false'")
	state, err := os.MkdirTemp("", "sonde-state-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(state)
	os.Setenv("XDG_STATE_HOME", state)
	m.Run()
}

// Fixture is a repository in a temporary folder, with room beside it.
type Fixture struct {
	*testing.T
	gitrepo.Repo
	// Said holds the lines given to Say.
	Said []string
}

// New runs a shell script in a new repository.
func New(t *testing.T, script string) *Fixture {
	root, err := filepath.EvalSymlinks(t.TempDir())
	f := &Fixture{T: t, Repo: gitrepo.Repo{Dir: filepath.Join(root, "repo")}}
	f.Check(err)
	f.Sh(root, "git init -q --template= repo; cd repo; mkdir .git/info .git/hooks\n"+script)
	return f
}

// Say notes a line meant for the user.
func (f *Fixture) Say(line string) { f.Said = append(f.Said, line) }

// WantError checks that an error has some words.
func (f *Fixture) WantError(err error, words string) {
	f.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		f.Errorf("got the error %v, want one with %q", err, words)
	}
}

// Check ends the test at an error.
func (f *Fixture) Check(err error) {
	f.Helper()
	if err != nil {
		f.Fatalf("%v\nsaid: %s", err, strings.Join(f.Said, "\n"))
	}
}

// Sh runs a script in a folder, and returns what it printed.
func (f *Fixture) Sh(dir, script string) string {
	f.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		f.Fatalf("%s\n%v: %s\nsaid: %s", script, err, output, strings.Join(f.Said, "\n"))
	}
	return strings.TrimSpace(string(output))
}

// Want checks what a script prints.
func (f *Fixture) Want(dir, script, output string) {
	f.Helper()
	if got := f.Sh(dir, script); got != output {
		f.Errorf("%s\ngot:\n%s\nwant:\n%s\nsaid: %s", script, got, output, strings.Join(f.Said, "\n"))
	}
}

// WantSaid checks that some words were given to Say.
func (f *Fixture) WantSaid(words string) {
	f.Helper()
	if all := strings.Join(f.Said, "\n"); !strings.Contains(all, words) {
		f.Errorf("nothing was said of %q in:\n%s", words, all)
	}
}

// Commits returns those of the branch main, oldest first.
func (f *Fixture) Commits() []string {
	return strings.Fields(f.Sh(f.Dir, "git rev-list --reverse refs/heads/main"))
}

// State describes all that a search in place must give back.
func (f *Fixture) State() (lines []string) {
	f.Check(filepath.WalkDir(f.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, _ := filetree.Inside(f.Dir, path)
		if entry.Name() == ".git" {
			output := f.Sh(filepath.Dir(path), `git for-each-ref; git ls-files --stage -v; git stash list --format='%H %gs'
				cat "$(git rev-parse --git-dir)/HEAD"`)
			for line := range strings.Lines(output) {
				lines = append(lines, name+": "+strings.TrimSpace(line))
			}
			if entry.IsDir() {
				return fs.SkipDir
			}
		}
		info, err := entry.Info()
		link, _ := os.Readlink(path)
		var content []byte
		if entry.Type().IsRegular() {
			content, _ = os.ReadFile(path)
		}
		lines = append(lines, fmt.Sprintf("%s %v %s %q", name, info.Mode(), link, content))
		return err
	}))
	return lines
}

// WantState ends the test unless the checkout is in a State from before.
func (f *Fixture) WantState(before []string) {
	f.Helper()
	after := f.State()
	if slices.Equal(before, after) {
		return
	}
	without := func(a, b []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) }), "\n")
	}
	f.Fatalf("the checkout has changed\nlost:\n%s\ngained:\n%s\nsaid: %s",
		without(before, after), without(after, before), strings.Join(f.Said, "\n"))
}

// MoveTo renames the repository.
func (f *Fixture) MoveTo(name string) {
	moved := filepath.Join(filepath.Dir(f.Dir), name)
	f.Check(os.Rename(f.Dir, moved))
	f.Dir = moved
}
