//go:build unix

package command

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sonde/sonde/cut"
)

func TestVerdicts(t *testing.T) {
	t.Parallel()
	const brief = 30 * time.Millisecond
	for _, c := range []struct {
		script string
		rules  Command
		want   cut.Verdict
		stops  string
	}{
		{script: "exit 0", want: cut.Good},
		{script: "exit 1", want: cut.Bad},
		{script: "exit 124", want: cut.Bad},
		{script: "exit 125", want: cut.Skip},
		{script: "exit 128", stops: "crashed (exit status 128)"},
		{script: "kill -9 $$", stops: "resume with --on-crash bad"},
		{script: "kill -9 $$", rules: Command{OnCrash: CountBad}, want: cut.Bad},
		{script: "exit 255", rules: Command{OnCrash: CountSkip}, want: cut.Skip},
		{script: "sleep 60", rules: Command{Timeout: brief, OnCrash: CountBad}, stops: `the test of "v" ran past 30ms`},
		{script: "sleep 60", rules: Command{Timeout: brief, OnTimeout: CountBad}, want: cut.Bad},
		{script: "trap 'exit 0' TERM; sleep 60", rules: Command{Timeout: brief, OnTimeout: CountSkip}, want: cut.Skip},
		{script: `printf 'a\r\n\033[31mboom\033[0m\n' >&2; exit 1`, rules: Command{FailsWith: "^boom$"}, want: cut.Bad},
		{script: "echo other; exit 1", rules: Command{FailsWith: "boom"}, want: cut.Skip},
		{script: "echo boom", rules: Command{FailsWith: "boom"}, want: cut.Good},
		{script: "echo boom; exit 125", rules: Command{FailsWith: "boom"}, want: cut.Skip},
		{script: "echo boom; exit 139", rules: Command{FailsWith: "boom"}, want: cut.Bad},
		{script: "exit 139", rules: Command{FailsWith: "boom"}, want: cut.Skip},
		{script: "echo boom; exit 139", rules: Command{FailsWith: "boom", OnCrash: Stop}, stops: "crashed"},
	} {
		command := c.rules
		command.Args = []string{"sh", "-c", c.script}
		got, err := test(t.Context(), newJob(t, command))
		if got != c.want || errors.Is(err, ErrNoVerdict) != (c.stops != "") || err != nil && !strings.Contains(err.Error(), c.stops) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestAMissingScriptIsNoFault(t *testing.T) {
	t.Parallel()
	_, err := test(t.Context(), newJob(t, shell(t, "./missing.sh")))
	wantError(t, err, `exits 127 at "end" and has passed nowhere`)
	wantError(t, err, "0001-check-end.log")

	_, err = TestVertices(nil, "")(t.Context(), newJob(t, shell(t, "exit 126")), cut.Question{Vertex: "v"})
	wantError(t, err, `exits 126 at "v"`)
}

func TestAFaultMayShowAs127(t *testing.T) {
	t.Parallel()
	command := shell(t, "echo {} >>ran; test {} = end || exit 127")
	job := newJob(t, command)
	for range 2 {
		if got, err := test(t.Context(), job); got != cut.Bad || filepath.Base(job.Log()) != "0001-v.log" {
			t.Errorf("got %q, %v, with the log %s", got, err, job.Log())
		}
	}
	if ran := read(t, command.Dir, "ran"); ran != "v\nend\nv" {
		t.Errorf("the control should run once; ran %q", ran)
	}
}

type siteFunc func(slot int, vertex string) (Process, error)

func (f siteFunc) Prepare(_ context.Context, slot int, vertex string) (Process, error) {
	return f(slot, vertex)
}

func TestASiteDecidesWhatRuns(t *testing.T) {
	t.Parallel()
	errBroken := errors.New("no checkout")
	task := TestVertices(siteFunc(func(_ int, vertex string) (Process, error) {
		if vertex == "broken" {
			return Process{}, errBroken
		}
		return Process{Name: vertex, Args: []string{"sh", "-c", "exit " + vertex}}, nil
	}), "broken")
	for vertex, want := range map[string]cut.Verdict{"125": cut.Skip, "broken": "", "127": ""} {
		got, err := task(t.Context(), newJob(t, Command{}), cut.Question{Vertex: vertex})
		if got != want || errors.Is(err, errBroken) != (want == "") {
			t.Errorf("%s: got %q, %v", vertex, got, err)
		}
	}
}

func TestJudgeFollowsThePattern(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(log, []byte("boom\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		pattern       string
		earlier, want cut.Verdict
	}{
		{"boom", cut.Skip, cut.Skip}, // the test asked for this skip
		{"other", cut.Good, cut.Good},
		{"other", cut.Bad, cut.Skip},
		{"sonde", cut.Skip, cut.Skip}, // the mark is no output
		{"boom", cut.Skip, cut.Bad},
		{"", cut.Skip, cut.Bad},
	} {
		if got, err := (Command{FailsWith: step.pattern}).Judge(step.earlier, log); got != step.want || err != nil {
			t.Errorf("%+v: got %q, %v", step, got, err)
		}
	}
	if _, err := (Command{FailsWith: "boom"}).Judge(cut.Bad, log+".gone"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("for a log that has gone, got %v", err)
	}
}

func TestOutput(t *testing.T) {
	t.Parallel()
	command := shell(t, `read -r line; echo noise >&2; echo " $line "`)
	job, process := newJob(t, command), command.Process("question")
	process.Input = []byte("hello\n")
	if got, err := job.Output(t.Context(), process); got != "hello" || !strings.Contains(read(t, job.Log()), "noise") {
		t.Errorf("got %q, %v", got, err)
	}
	_, err := job.Output(t.Context(), shell(t, "echo a; exit 3").Process("question"))
	wantError(t, err, "the command failed (exit status 3)")

	slow := Process{Args: []string{"sleep", "60"}, Timeout: 30 * time.Millisecond}
	if _, err = job.Output(t.Context(), slow); !errors.Is(err, ErrNoVerdict) {
		t.Errorf("after a timeout, got %v", err)
	}
	got, err := job.Output(t.Context(), shell(t, "yes | head -c 1000000; echo end").Process("long"))
	if len(got) > maxCaptured || !strings.HasSuffix(got, "y\nend") {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}
