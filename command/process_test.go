//go:build unix

package command

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/cut"
)

func TestAValueIsNeverItselfExpanded(t *testing.T) {
	t.Parallel()
	process := Command{Args: []string{"run", "{}:{size}", "{other}"}}.VertexProcess(1, "{size}", "{size}", "{}")
	if want := []string{"run", "{size}:{}", "{other}"}; !slices.Equal(process.Args, want) {
		t.Errorf("got %q, want %q", process.Args, want)
	}
	if want := []string{"SONDE_VERTEX={size}", "SONDE_JOB=2"}; !slices.Equal(process.Env, want) {
		t.Errorf("got %q, want %q", process.Env, want)
	}
}

func TestTheEnvironment(t *testing.T) {
	t.Setenv("KEPT", "1")
	t.Setenv("DROPPED", "2")
	command := shell(t, `echo "$KEPT,$DROPPED,$ADDED"; cat; ls`)
	process := command.Process("env")
	process.Env, process.Unset = []string{"ADDED=3"}, []string{"DROPPED"}
	if got, err := newJob(t, command).Output(t.Context(), process); got != "1,,3" {
		t.Errorf("got %q, %v", got, err)
	}
}

func writeFiles(t *testing.T, modes map[string]os.FileMode) (dir string) {
	dir = t.TempDir()
	for name, mode := range modes {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("exit 125\n"), mode); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// This test is not parallel: a file that another's fork holds open for writing cannot be run.
func TestAScriptNeedsNoInterpreterLine(t *testing.T) {
	command := Command{Args: []string{"./t"}, Dir: writeFiles(t, map[string]os.FileMode{"t": 0o700})}
	if got, err := test(t.Context(), newJob(t, command)); got != cut.Skip {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCheck(t *testing.T) {
	dir := writeFiles(t, map[string]os.FileMode{"run.sh": 0o700, "plain.sh": 0o600})
	t.Chdir(dir)
	for complaint, commands := range map[string][]Command{
		"": {
			{Args: []string{"./run.sh"}}, {Args: []string{"./run.sh"}, Dir: dir}, {Args: []string{"sh", "plain.sh"}},
			{Args: []string{"./{}.sh"}}, {Args: []string{"sh", "{}.sh"}}, {Args: []string{"only-there"}, Launcher: []string{"env"}},
		},
		"names no program":         {{}},
		"write ./run.sh":           {{Args: []string{"run.sh"}}},
		"chmod +x":                 {{Args: []string{"./plain.sh"}}},
		"no shell is involved":     {{Args: []string{"make check"}}},
		"there is no file gone.sh": {{Args: []string{"sh", "gone.sh"}}},
		`cannot start "no-srun"`:   {{Args: []string{"true"}, Launcher: []string{"no-srun"}}},
		"is not a policy":          {{Args: []string{"true"}, OnCrash: "ignore"}},
		"missing closing )":        {{Args: []string{"true"}, FailsWith: "("}},
	} {
		for _, command := range commands {
			if err := command.Check(); complaint != "" {
				wantError(t, err, complaint)
			} else if err != nil {
				t.Errorf("%+v: %v", command, err)
			}
		}
	}
}

func TestAProcessThatCannotRunHasNoVerdict(t *testing.T) {
	t.Parallel()
	job := newJob(t, Command{})
	_, err := job.Verdict(t.Context(), Process{Args: []string{"./gone"}}, nil)
	wantError(t, err, "cannot start the command")
	_, err = job.Verdict(t.Context(), Process{}, nil)
	wantError(t, err, "names no program")

	job.pool = newShared(Command{}, Options{Logs: filepath.Join(os.DevNull, "logs")})
	_, err = job.Verdict(t.Context(), Process{Args: []string{"true"}}, nil)
	wantError(t, err, "cannot keep the test's output")
}

// wantEnded fails unless the process whose number is in a folder's file "pid" ends.
func wantEnded(t *testing.T, dir string) {
	t.Helper()
	pid := read(t, dir, "pid")
	if !await(func() bool {
		stat, _ := os.ReadFile("/proc/" + pid + "/stat") // in a container, nothing may reap an orphan
		return strings.Contains(string(stat), ") Z ") || exec.Command("sh", "-c", "kill -0 "+pid).Run() != nil
	}) {
		t.Errorf("process %s is still running", pid)
	}
}

func TestNothingOutlivesATest(t *testing.T) {
	t.Parallel()
	command := shell(t, "sleep 60 >/dev/null 2>&1 & echo $! >pid")
	if got, err := test(t.Context(), newJob(t, command)); got != cut.Good {
		t.Errorf("got %q, %v", got, err)
	}
	wantEnded(t, command.Dir)
}

func TestCancellationEndsATestThatIgnoresIt(t *testing.T) {
	t.Parallel()
	for name, launcher := range map[string][]string{"here": nil, "launched": {"env"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command := shell(t, "trap '' TERM; echo $$ >pid; exec sleep 60")
			command.Launcher = launcher
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				await(func() bool { return holdsData(command.Dir, "pid") })
				cancel()
			}()
			if got, err := test(ctx, newJob(t, command)); !errors.Is(err, context.Canceled) {
				t.Errorf("got %q, %v", got, err)
			}
			wantEnded(t, command.Dir)
		})
	}
}
