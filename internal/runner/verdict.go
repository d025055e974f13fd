package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
)

// Policy says what a test that timed out or crashed counts as.
type Policy string

// The policies. The zero value stops.
const (
	CountBad  Policy = "bad"
	CountSkip Policy = "skip"
	Stop      Policy = "stop"
)

// ErrNoVerdict stops a search at a test that neither passed nor failed.
var ErrNoVerdict = errors.New("no verdict")

// Command is how the user wants questions answered.
type Command struct {
	Args      []string      `json:"args,omitempty"`
	Dir       string        `json:"dir,omitempty"`
	Launcher  []string      `json:"launcher,omitempty"`
	Timeout   time.Duration `json:"timeout_ns,omitempty"`
	OnTimeout Policy        `json:"on_timeout,omitempty"`
	OnCrash   Policy        `json:"on_crash,omitempty"`
	// FailsWith, if set, matches the output of the failure being looked for. Any other is a skip.
	FailsWith string `json:"fails_with,omitempty"`
}

// Process returns a run of the command in which each "{key}" in an argument
// stands for a value. Fill holds keys, braces included, and values in turn.
func (c Command) Process(fill ...string) Process {
	replacer := strings.NewReplacer(fill...) // in one pass, so a value is never itself expanded
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = replacer.Replace(arg)
	}
	return Process{Args: args, Dir: c.Dir, Timeout: c.Timeout}
}

// Tester turns exit statuses into verdicts, as git bisect run does.
type Tester struct {
	Command Command
	// Logs is the folder for the tests' output.
	Logs string
	// Prepare returns the process that tests a vertex in a slot.
	Prepare func(ctx context.Context, slot int, vertex string) (Process, error)
	// GoodEnd is a vertex given as good, if there is one.
	GoodEnd string
	// Works is set once the command is known to have passed somewhere.
	Works atomic.Bool

	checking sync.Mutex
}

// Test is the Task that tests one vertex.
func (t *Tester) Test(ctx context.Context, slot int, asked inquiry.Asked[cut.Question]) (cut.Verdict, string, error) {
	vertex := asked.Question.Vertex
	log := LogPath(t.Logs, asked.ID, vertex)
	outcome, err := t.run(ctx, slot, vertex, log)
	if err != nil {
		return "", log, err
	}
	var verdict cut.Verdict
	switch code := outcome.Code; {
	case outcome.TimedOut:
		verdict, err = t.Command.OnTimeout.apply("--on-timeout", fmt.Sprintf("the test of %q ran past %v", vertex, t.Command.Timeout), log)
	case (code < 0 || code > 127) && t.Command.OnCrash == "" && t.Command.FailsWith != "":
		verdict = cut.Bad // the output says whether this crash is the fault
	case code < 0 || code > 127:
		verdict, err = t.Command.OnCrash.apply("--on-crash", fmt.Sprintf("the test of %q crashed (%s)", vertex, outcome.Ending), log)
	case code == 0:
		verdict = cut.Good
		t.Works.Store(true)
	case code == 125:
		verdict = cut.Skip
	case notFound(code):
		verdict, err = cut.Bad, t.checkPresent(ctx, slot, asked, code, log)
	default:
		verdict = cut.Bad
	}
	if verdict == cut.Bad && err == nil {
		verdict, err = t.Command.Judge(verdict, log)
	}
	return verdict, log, err
}

func (t *Tester) run(ctx context.Context, slot int, vertex, log string) (Outcome, error) {
	process, err := t.Prepare(ctx, slot, vertex)
	if err != nil {
		return Outcome{}, err
	}
	return Run(ctx, process, t.Command.Launcher, log)
}

// notFound reports whether a status is a shell's "cannot run that".
func notFound(code int) bool { return code == 126 || code == 127 }

// checkPresent tells a fault that shows as 126 or 127 from a missing script,
// which would show at a good vertex too.
func (t *Tester) checkPresent(ctx context.Context, slot int, asked inquiry.Asked[cut.Question], code int, log string) error {
	t.checking.Lock()
	defer t.checking.Unlock()
	if t.Works.Load() {
		return nil
	}
	vertex := asked.Question.Vertex
	if t.GoodEnd != "" && t.GoodEnd != vertex {
		vertex, log = t.GoodEnd, LogPath(t.Logs, asked.ID, "check-"+t.GoodEnd)
		outcome, err := t.run(ctx, slot, vertex, log)
		if err != nil {
			return err
		}
		if code = outcome.Code; !notFound(code) {
			t.Works.Store(true)
			return nil
		}
	}
	return fmt.Errorf("the command exits %d at %q and has passed nowhere: a script or program is probably missing or not executable; see %s",
		code, vertex, log)
}

func (p Policy) apply(flag, happened, log string) (cut.Verdict, error) {
	switch p {
	case CountBad:
		return cut.Bad, nil
	case CountSkip:
		return cut.Skip, nil
	}
	return "", fmt.Errorf("%w: %s; see %s\nif that is the fault, resume with %s bad; to pass over such vertices, %[4]s skip",
		ErrNoVerdict, happened, log, flag)
}

// Printed runs a process that prints its answer, and returns the end of what it
// printed.
func (c Command) Printed(ctx context.Context, process Process, log string) (string, error) {
	process.Capture = true
	outcome, err := Run(ctx, process, c.Launcher, log)
	switch {
	case err != nil:
		return "", err
	case outcome.TimedOut:
		return "", fmt.Errorf("%w: the command ran past %v; see %s", ErrNoVerdict, c.Timeout, log)
	case outcome.Code != 0:
		return "", fmt.Errorf("the command failed (%s); it should print its answer and exit 0; see %s", outcome.Ending, log)
	}
	return strings.TrimSpace(string(outcome.Output)), nil
}
