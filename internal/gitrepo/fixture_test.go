package gitrepo

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	for _, name := range LocalVariables() {
		os.Unsetenv(name)
	}
	os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	os.Setenv("GIT_CONFIG_PARAMETERS",
		"'user.name=T' 'user.email=t@example.invalid' 'init.defaultBranch=main' 'protocol.file.allow=always'")
	os.Exit(m.Run())
}

// fixture is a repository and a folder for workspaces, side by side.
type fixture struct {
	*testing.T
	Repo
	parent string
	said   []string
}

// newFixture runs a script in a new repository.
func newFixture(t *testing.T, script string) *fixture {
	root, err := filepath.EvalSymlinks(t.TempDir())
	f := &fixture{T: t, Repo: Repo{filepath.Join(root, "repo")}, parent: filepath.Join(root, "worktrees")}
	f.check(err)
	f.sh(root, "git init -q --template= repo; cd repo; mkdir .git/info .git/hooks\n"+script)
	return f
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatalf("%v\nsaid: %s", err, strings.Join(f.said, "\n"))
	}
}

func (f *fixture) sh(dir, script string) string {
	f.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		f.Fatalf("%s\n%v: %s\nsaid: %s", script, err, output, strings.Join(f.said, "\n"))
	}
	return strings.TrimSpace(string(output))
}

func (f *fixture) want(dir, script, output string) {
	f.Helper()
	if got := f.sh(dir, script); got != output {
		f.Errorf("%s\ngot:\n%s\nwant:\n%s\nsaid: %s", script, got, output, strings.Join(f.said, "\n"))
	}
}

func (f *fixture) wantSaid(words string) {
	f.Helper()
	if all := strings.Join(f.said, "\n"); !strings.Contains(all, words) {
		f.Errorf("nothing was said of %q in:\n%s", words, all)
	}
}

// commits returns those of the branch main, oldest first.
func (f *fixture) commits() []string {
	return strings.Fields(f.sh(f.Dir, "git rev-list --reverse refs/heads/main"))
}

func (f *fixture) say(line string) { f.said = append(f.said, line) }

func (f *fixture) open(options Options) *Workspace {
	f.Helper()
	options.Say, options.Commits = f.say, f.commits()
	w, err := f.Open(f.parent, options)
	f.check(err)
	_, err = w.Survey(nil)
	f.check(err)
	return w
}

func (f *fixture) sweep(want int) {
	f.Helper()
	swept, err := f.Sweep(f.parent, f.say)
	if f.check(err); swept != want {
		f.Fatalf("swept %d workspaces, want %d", swept, want)
	}
}

// crash leaves a workspace as the death of its process does.
func crash(w *Workspace) {
	w.heartbeat.stop()
	w.lock.Close()
}

// state describes all that a search in place must give back.
func (f *fixture) state() (lines []string) {
	f.check(filepath.WalkDir(f.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, _ := inside(f.Dir, path)
		if entry.Name() == ".git" {
			output := f.sh(filepath.Dir(path), `git for-each-ref; git ls-files --stage -v; git stash list --format='%H %gs'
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

func (f *fixture) wantState(before []string) {
	f.Helper()
	after := f.state()
	if slices.Equal(before, after) {
		return
	}
	without := func(a, b []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) }), "\n")
	}
	f.Fatalf("the checkout has changed\nlost:\n%s\ngained:\n%s\nsaid: %s",
		without(before, after), without(after, before), strings.Join(f.said, "\n"))
}
