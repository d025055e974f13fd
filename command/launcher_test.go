//go:build unix

package command

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sonde/sonde/cut"
)

// launcher returns one that runs a script, with the words to launch in "$@".
func launcher(script string) []string { return []string{"sh", "-c", script, "launcher"} }

func TestALaunchersStatusIsNoVerdict(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		launcher, test string
		want           cut.Verdict
	}{
		"it fails":          {`echo queued; "$@"; exit 1`, "echo printed", cut.Good},
		"it succeeds":       {`"$@"; exit 0`, "echo printed; exit 1", cut.Bad},
		"a shell in a line": {`cd /; env -i sh -c "$*"`, `echo printed; test "$SONDE_VERTEX" = v && exit 125`, cut.Skip},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command := shell(t, c.test)
			command.Args[0], command.Launcher = "/bin/sh", launcher(c.launcher)
			job := newJob(t, command)
			if got, err := test(t.Context(), job); got != c.want || !strings.Contains(read(t, job.Log()), "printed") {
				t.Errorf("got %q, %v, and the log %q", got, err, read(t, job.Log()))
			}
		})
	}
}

func TestALaunchThatIsLostIsTriedAgain(t *testing.T) {
	t.Parallel()
	command := shell(t, "echo answer")
	command.Launcher = launcher(`mkdir '` + filepath.Join(command.Dir, "tried") + `' 2>/dev/null || "$@"`)
	job := newJob(t, command)
	if got, err := job.Output(t.Context(), command.Process("v")); got != "answer" || !strings.Contains(read(t, job.Log()), "trying again") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestALauncherThatNeverRunsTheTestIsAnError(t *testing.T) {
	t.Parallel()
	_, err := test(t.Context(), newJob(t, Command{Args: []string{"true"}, Launcher: []string{"true"}}))
	wantError(t, err, "true ended 3 times without the test's verdict")
}

func TestTheFarEndTimesAndStartsTheTest(t *testing.T) {
	t.Parallel()
	slow := Command{Args: []string{"sleep", "60"}, Launcher: []string{"env"}, Timeout: 30 * time.Millisecond, OnTimeout: CountSkip}
	if got, err := test(t.Context(), newJob(t, slow)); got != cut.Skip {
		t.Errorf("got %q, %v", got, err)
	}
	_, err := test(t.Context(), newJob(t, Command{Args: []string{"./gone"}, Launcher: []string{"env"}}))
	wantError(t, err, "through env: cannot start the command")
}

func TestAProgramThatDoesNotServeLaunchesNoCopyOfItself(t *testing.T) {
	defer func(args []string) { os.Args = args }(os.Args)
	os.Args = []string{"bot", LaunchedArgument, "order"}
	_, err := test(t.Context(), newJob(t, Command{Args: []string{"true"}, Launcher: []string{"env"}}))
	wantError(t, err, "ServeIfLaunched")
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestServeEndsATestThatNobodyWaitsFor(t *testing.T) {
	t.Parallel()
	encoded, _ := json.Marshal(order{Process: Process{Args: []string{"sleep", "60"}}})
	if err := Serve(t.Context(), base64.URLEncoding.EncodeToString(encoded), closedPipe{}, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantError(t, Serve(t.Context(), "typed by hand", io.Discard, io.Discard), "for sonde's own use")
}
