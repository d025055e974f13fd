package command

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/sonde/sonde/internal/testlog"
)

// A launcher's exit status cannot be the verdict: srun exits 0 for some
// cancelled jobs and 1 for an unknown partition. So the launcher starts this
// program itself, which runs the test and prints a record of how it ended. No record,
// no verdict.

// LaunchedArgument is the first argument of the program when a launcher starts
// it. The second is an order for [Serve].
const LaunchedArgument = "run-launched"

const (
	launchAttempts = 3
	// signalDelay is how long Serve waits for a cancellation that reached the
	// test before it reached Serve.
	signalDelay = 250 * time.Millisecond
)

// order is what Serve is to do. It travels in base64, which no remote shell
// splits or expands.
type order struct {
	Process Process     `json:"process"`
	Keep    observation `json:"keep"`
	Token   string      `json:"token"` // marks the record
}

type record struct {
	Outcome outcome `json:"outcome"`
	Failure string  `json:"failure"` // why the test could not start
}

// runLogged runs a process, through a launcher if there is one, with its output in
// the file logPath. It returns an error if there is no outcome to judge.
func runLogged(ctx context.Context, process Process, keep observation, launcher []string, logPath string) (_ outcome, err error) {
	if len(process.Args) == 0 {
		return outcome{}, errNoProgram
	}
	log, err := testlog.Create(logPath)
	if err != nil {
		return outcome{}, fmt.Errorf("cannot keep the test's output: %w", err)
	}
	defer func() {
		// Where the log does not fit, the test may have failed for lack of room.
		if closeErr := log.Close(); err == nil && closeErr != nil {
			err = fmt.Errorf("cannot keep the test's output: %w", closeErr)
		}
	}()
	if len(launcher) == 0 {
		return process.run(ctx, keep, log, log)
	}
	for attempt := 1; ; attempt++ {
		found, launched, err := launch(ctx, process, keep, launcher, log)
		switch {
		case err != nil:
			return outcome{}, err
		case found != nil && found.Failure == "":
			return found.Outcome, nil
		case found != nil:
			return outcome{}, fmt.Errorf("through %s: %s", launcher[0], found.Failure)
		case attempt == launchAttempts:
			return outcome{}, fmt.Errorf("%s ended %d times without the test's verdict (last: %s); see %s",
				launcher[0], attempt, launched.Ending, logPath)
		}
		fmt.Fprintf(log, "[sonde: %s ended without a verdict (%s); trying again]\n", launcher[0], launched.Ending)
		select {
		case <-ctx.Done():
			return outcome{}, ctx.Err()
		case <-time.After(time.Duration(attempt) * 500 * time.Millisecond):
		}
	}
}

// launch returns the test's record, or nil, and how the launcher itself ended.
func launch(ctx context.Context, process Process, keep observation, launcher []string, log io.Writer) (*record, outcome, error) {
	if wasLaunched() {
		// Otherwise each copy of the program would launch another.
		return nil, outcome{}, errors.New("to use a launcher, the program's main must first call command.ServeIfLaunched")
	}
	self, err := os.Executable()
	if err != nil {
		return nil, outcome{}, err
	}
	token := "sonde-record-" + rand.Text()
	encoded, err := json.Marshal(order{process, keep, token})
	if err != nil {
		return nil, outcome{}, err
	}
	printed := &testlog.Tail{Limit: 2 * maxCaptured}
	args := slices.Concat(launcher, []string{self, LaunchedArgument, base64.URLEncoding.EncodeToString(encoded)})
	launched, err := Process{Args: args}.run(ctx, observation{}, printed, log)
	if err != nil {
		return nil, launched, err
	}
	before, after, _ := bytes.Cut(printed.Bytes(), []byte(token))
	if before = bytes.TrimSpace(before); len(before) > 0 {
		fmt.Fprintf(log, "%s\n", before)
	}
	var found record
	if json.NewDecoder(bytes.NewReader(after)).Decode(&found) != nil {
		return nil, launched, nil
	}
	return &found, launched, nil
}

func wasLaunched() bool { return len(os.Args) == 3 && os.Args[1] == LaunchedArgument }

// ServeIfLaunched must be the first call in the main of a program that sets
// [Command.Launcher]. If a launcher has started the program, it runs one test and
// exits. Otherwise it returns at once.
func ServeIfLaunched() {
	if !wasLaunched() {
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe must end the test too
	err := Serve(ctx, os.Args[2], os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "sonde:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Serve is the far end of a launcher, for a program that reads its own arguments
// and signals in place of calling [ServeIfLaunched]. It runs the test that argument
// describes, with the test's output on stderr, and reports to stdout how it ended,
// unless ctx ends first.
func Serve(ctx context.Context, argument string, stdout, stderr io.Writer) error {
	var todo order
	encoded, err := base64.URLEncoding.DecodeString(argument)
	if err != nil || json.Unmarshal(encoded, &todo) != nil || len(todo.Process.Args) == 0 {
		return errors.New("this command is for sonde's own use, through --launcher")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	finished := make(chan record, 1)
	go func() {
		ended, err := todo.Process.run(ctx, todo.Keep, stderr, stderr)
		time.Sleep(signalDelay)
		if err != nil {
			finished <- record{Failure: err.Error()}
			return
		}
		finished <- record{Outcome: ended}
	}()
	for pulse := time.Tick(time.Second); ; {
		select {
		case <-pulse:
			// ssh passes on no signal: a failed write shows that nobody waits.
			if _, err := fmt.Fprintln(stdout); err != nil {
				cancel()
			}
		case result := <-finished:
			if err := ctx.Err(); err != nil {
				return err
			}
			line, err := json.Marshal(result)
			if err == nil {
				_, err = fmt.Fprintf(stdout, "%s %s\n", todo.Token, line)
			}
			return err
		}
	}
}
