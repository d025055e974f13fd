package runner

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
	"slices"
	"time"
)

// A launcher's exit status cannot be the verdict: srun exits 0 for some
// cancelled jobs and 1 for an unknown partition. So the launcher starts sonde
// itself, which runs the test and prints a record of how it ended. No record,
// no verdict.

// ServeCommand is the sonde subcommand that a launcher starts; see Serve.
const ServeCommand = "run-launched"

const (
	launchAttempts = 3
	// signalDelay is how long Serve waits for a cancellation that reached the
	// test before it reached Serve.
	signalDelay = 250 * time.Millisecond
)

// order is what Serve is to do. It travels in base64, which no remote shell
// splits or expands.
type order struct {
	Process Process `json:"process"`
	Token   string  `json:"token"` // marks the record
}

type record struct {
	Outcome Outcome `json:"outcome"`
	Failure string  `json:"failure"` // why the test could not start
}

// Run runs a process, through a launcher if there is one, with its output in
// the file logPath. It returns an error if there is no outcome to judge.
func Run(ctx context.Context, process Process, launcher []string, logPath string) (outcome Outcome, err error) {
	log, err := createLog(logPath)
	if err != nil {
		return Outcome{}, fmt.Errorf("cannot keep the test's output: %w", err)
	}
	defer func() {
		// Where the log does not fit, the test may have failed for lack of room.
		if closeErr := log.Close(); err == nil && closeErr != nil {
			err = fmt.Errorf("cannot keep the test's output: %w", closeErr)
		}
	}()
	if len(launcher) == 0 {
		return process.run(ctx, log, log)
	}
	for attempt := 1; ; attempt++ {
		found, launched, err := launch(ctx, process, launcher, log)
		switch {
		case err != nil:
			return Outcome{}, err
		case found != nil && found.Failure == "":
			return found.Outcome, nil
		case found != nil:
			return Outcome{}, fmt.Errorf("through %s: %s", launcher[0], found.Failure)
		case attempt == launchAttempts:
			return Outcome{}, fmt.Errorf("%s ended %d times without the test's verdict (last: %s); see %s",
				launcher[0], attempt, launched.Ending, logPath)
		}
		fmt.Fprintf(log, "[sonde: %s ended without a verdict (%s); trying again]\n", launcher[0], launched.Ending)
		select {
		case <-ctx.Done():
			return Outcome{}, ctx.Err()
		case <-time.After(time.Duration(attempt) * 500 * time.Millisecond):
		}
	}
}

// launch returns the test's record, or nil, and how the launcher itself ended.
func launch(ctx context.Context, process Process, launcher []string, log io.Writer) (*record, Outcome, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, Outcome{}, err
	}
	token := "sonde-record-" + rand.Text()
	encoded, err := json.Marshal(order{process, token})
	if err != nil {
		return nil, Outcome{}, err
	}
	printed := &tail{limit: 2 * maxCaptured}
	args := slices.Concat(launcher, []string{self, ServeCommand, base64.URLEncoding.EncodeToString(encoded)})
	launched, err := Process{Args: args}.run(ctx, printed, log)
	if err != nil {
		return nil, launched, err
	}
	before, after, _ := bytes.Cut(printed.bytes(), []byte(token))
	if before = bytes.TrimSpace(before); len(before) > 0 {
		fmt.Fprintf(log, "%s\n", before)
	}
	var found record
	if json.NewDecoder(bytes.NewReader(after)).Decode(&found) != nil {
		return nil, launched, nil
	}
	return &found, launched, nil
}

// Serve is the far end of a launcher. It runs the test that its argument
// describes, with the test's output on stderr, and writes the record to stdout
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
		outcome, err := todo.Process.run(ctx, stderr, stderr)
		time.Sleep(signalDelay)
		if err != nil {
			finished <- record{Failure: err.Error()}
			return
		}
		finished <- record{Outcome: outcome}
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
