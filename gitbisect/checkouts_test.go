//go:build unix

package gitbisect_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/gitbisect"
	"github.com/sonde/sonde/internal/gittest"
)

// editableEnvironment makes a Python environment that imports from the checkout, and so is left behind.
const editableEnvironment = `echo .venv >.git/info/exclude; mkdir -p .venv/bin; touch .venv/pyvenv.cfg; pwd >.venv/project.pth
	ln -s /bin/sh .venv/bin/python; printf '#!%s\n. "$1"\n' "$PWD/.venv/bin/python" >.venv/bin/pytest; chmod +x .venv/bin/pytest
	echo 'test $(cat n) -lt 2' >t.py
`

func TestPathsIntoTheCheckoutAreThoseOfTheWorktree(t *testing.T) {
	f := gittest.New(t, numbered("2")+editableEnvironment)
	t.Setenv("SOURCES", "/usr/lib:"+f.Path("sub"))
	t.Setenv("TOOLS", f.Path(".venv/bin"))
	line := `cat "$1" ${SOURCES#*:}/half; echo $TOOLS $2 $3; cd ` + f.Dir + "; cat n"
	test := command.Command{Args: []string{"sh", "-c", line, "sh", f.Path("n"), f.Path(".git/HEAD"), f.Dir + "-other"}, Dir: f.Dir}
	h := open(f)
	checkouts, err := h.Checkouts(gitbisect.CheckoutOptions{Command: test, Notify: f.Say})
	f.Check(err)
	defer checkouts.Close()
	process, err := checkouts.Prepare(t.Context(), 0, h.Good[0])
	f.Check(err)
	run := exec.Command(process.Args[0], process.Args[1:]...)
	run.Dir, run.Env = process.Dir, append(os.Environ(), process.Env...)
	output, err := run.CombinedOutput()
	if want := strings.ReplaceAll("1\n0\n@/.venv/bin @/.git/HEAD @-other\n1\n", "@", f.Dir); string(output) != want {
		t.Errorf("got %v:\n%swant:\n%s", err, output, want)
	}
	f.WantSaid("paths into your checkout, in $SOURCES, the command, are pointed at each test's worktree")
	f.WantSaid("warning: $TOOLS names .venv in your checkout")
}

func TestAShellsLineIsNotGivenAPathThatNeedsQuotes(t *testing.T) {
	f := gittest.New(t, numbered("2"))
	t.Setenv("XDG_STATE_HOME", f.Path("../my state"))
	h, test := open(f), shell("cat "+f.Path("n"))
	checkouts, err := h.Checkouts(gitbisect.CheckoutOptions{Command: test, Notify: f.Say})
	f.Check(err)
	defer checkouts.Close()
	process, err := checkouts.Prepare(t.Context(), 0, h.Good[0])
	if f.Check(err); process.Args[2] != test.Args[2] {
		t.Errorf("got %q", process.Args)
	}
	f.WantSaid("warning: the command names your checkout, so it tests your files and not the commit")
}

func TestAProgramThatWasLeftBehindIsNamed(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("2")+editableEnvironment)
	var options gitbisect.Options
	for _, line := range []string{"env A=1 .venv/bin/python t.py", ".venv/bin/python t.py", ".venv/bin/pytest ./t.py"} {
		options = search(f, command.Command{Args: strings.Fields(line)})
		_, err := gitbisect.Run(t.Context(), options)
		f.WantError(err, "in a worktree, since .venv was left behind (an editable install")
		f.WantError(err, "search with --in-place, or add --carry .venv")
	}
	options.Carry = []string{".venv"}
	wantCulprits(f, options, "c2")
}

func TestAPersonsCheckoutsWaitForThem(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("3")+"touch ../search.jsonl")
	h, commits := open(f), f.Commits()
	present := func(commits ...string) (*gitbisect.Checkouts, []string) {
		checkouts, err := h.Checkouts(gitbisect.CheckoutOptions{Jobs: 2, Manual: true, Journal: f.Path("../search.jsonl")})
		f.Check(err)
		var dirs []string
		for _, commit := range commits {
			dir, err := checkouts.Present(t.Context(), commit)
			f.Check(err)
			dirs = append(dirs, dir)
		}
		return checkouts, dirs
	}
	checkouts, dirs := present(commits[0], commits[1])
	f.Check(checkouts.Keep())
	f.Want(dirs[1], "cat n; echo work >n", "2")
	checkouts, dirs = present(commits[1], commits[2])
	f.Want(dirs[0], "cat n "+dirs[1]+"/n", "work\n3")
	f.Check(checkouts.Close())
	f.Want(f.Dir, "git worktree list | wc -l", "1")
}

func TestAnAbandonedSearchInPlaceIsReportedAndThenRestored(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("2")+"echo edited >n; touch ../search.jsonl")
	before, h := f.State(), open(f)
	checkouts, err := h.Checkouts(gitbisect.CheckoutOptions{Mode: gitbisect.InPlace, Journal: f.Path("../search.jsonl")})
	f.Check(err)
	_, err = checkouts.Present(t.Context(), h.Good[0])
	f.Check(err)
	running := h.Unrestored()
	f.Check(checkouts.Keep())
	if waiting := h.Unrestored(); running+waiting != "" {
		t.Errorf("of a live search, got %q and %q", running, waiting)
	}
	_, err = gitbisect.Open(t.Context(), gitbisect.Range{Dir: f.Dir, Good: []string{"c1"}})
	f.WantError(err, "has this checkout")

	f.Sh(f.Dir, "rm ../search.jsonl")
	f.Say(h.Unrestored())
	f.WantSaid("still at the tested commit " + h.Good[0][:12] + " instead of main, and your uncommitted changes are in stash@{0}")
	if warning := open(f).Unrestored(); warning != "" {
		t.Errorf("once restored, got %q", warning)
	}
	f.WantState(before)
}
