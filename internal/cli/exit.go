package cli

import (
	"context"
	"errors"
	"os"
	"sync/atomic"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/internal/runner"
	"github.com/sonde/sonde/internal/textio"
)

const exitHelp = `Exit status: 0 the goal was met, or questions were handed out; 1 sonde could not
run; 2 bad usage or input; 3 stopped with a partial result; 4 the answers
contradict each other; 130 interrupted.`

const (
	exitFailed        = 1
	exitBadInput      = 2
	exitPartial       = 3
	exitContradiction = 4
	exitInterrupted   = 130
)

// These carry only a status: the result that was printed says the rest.
var (
	errPartial       = errors.New("partial result")
	errContradiction = errors.New("contradiction")
)

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput marks an error, if there is one, as the user's to mend.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

func statusError(status inquiry.Status) error {
	switch status {
	case inquiry.Stopped:
		return errPartial
	case inquiry.Contradiction:
		return errContradiction
	}
	return nil
}

// exitStatus prints an error and returns the status that it means.
func (a *app) exitStatus(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errPartial):
		return exitPartial
	case errors.Is(err, errContradiction):
		return exitContradiction
	case errors.Is(err, context.Canceled):
		a.say("sonde: interrupted")
		return exitInterrupted
	}
	a.say("sonde: %s", err)
	_, inFile := errors.AsType[*textio.Error](err)
	_, inInput := errors.AsType[inputError](err)
	switch {
	case errors.Is(err, runner.ErrNoVerdict):
		return exitPartial
	case inFile, inInput, errors.Is(err, prompt.ErrBadReply), errors.Is(err, inquiry.ErrMalformed):
		return exitBadInput
	}
	return exitFailed
}

// tidying counts the tasks under way that clean up after an interruption.
var tidying atomic.Int32

// willTidy holds off exitIfDeaf until the returned function is called.
func willTidy() (done func()) {
	tidying.Add(1)
	return func() { tidying.Add(-1) }
}

// exitIfDeaf ends an interrupted process that is busy reading or computing, and
// so has nothing to clean up and will not look at its context.
func exitIfDeaf() {
	for idle := 0; idle < 3; idle++ {
		time.Sleep(100 * time.Millisecond)
		if tidying.Load() > 0 {
			idle = 0
		}
	}
	os.Exit(exitInterrupted)
}
