package command

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/testlog"
)

// Job is a task's means of running processes, one at a time. Only a pool makes one.
type Job struct {
	// ID is the question's.
	ID int
	// Slot is a number from 0, below the pool's Jobs, that no other running task has.
	Slot int

	pool  *shared
	state slotState
	// These go into the fact.
	log, reason string
	started     time.Time
	setupTook   time.Duration
}

// shared is what the jobs of one pool have in common.
type shared struct {
	command Command
	logs    func() (string, error)
	notify  func(string)
	// slow is how long a task may run before notify hears of it.
	slow time.Duration
	// works is set once the command is known to start, and checking is held while that is found out.
	works    atomic.Bool
	checking sync.Mutex
}

func newShared(command Command, options Options) *shared {
	logs := func() (string, error) {
		if options.Logs != "" {
			return options.Logs, nil
		}
		return os.MkdirTemp("", "sonde-logs-")
	}
	return &shared{command: command, logs: sync.OnceValues(logs), notify: options.Notify, slow: 30 * time.Second}
}

// Log returns the file with the output of the job's latest process. The pool
// puts it in the fact.
func (j *Job) Log() string { return j.log }

// SkipReason says why the job's test is a skip without having run, as when its setup has failed; or else is "".
func (j *Job) SkipReason() string { return j.reason }

// run runs a process with a log named after a title.
func (j *Job) run(ctx context.Context, process Process, title string, keep observation) (ended outcome, log string, err error) {
	folder, err := j.pool.logs()
	if err != nil {
		return outcome{}, "", fmt.Errorf("cannot keep the test's output: %w", err)
	}
	log = testlog.Path(folder, j.ID, title)
	ended, err = runLogged(ctx, process, keep, j.pool.command.Launcher, log)
	return ended, log, err
}

// Output runs a process that prints its answer and exits 0. It returns the last
// 256 KiB of standard output, without the white space around them.
func (j *Job) Output(ctx context.Context, process Process) (string, error) {
	if err := j.timeSetUp(ctx, process); err != nil {
		if _, failed := j.skips(err); failed {
			err = fmt.Errorf("%w; see %s", err, j.log)
		}
		return "", err
	}
	ended, log, err := j.run(ctx, process, process.Name, observation{Output: true})
	switch j.log = log; {
	case err != nil:
		return "", err
	case ended.TimedOut:
		return "", fmt.Errorf("%w: the command ran past %v; see %s", ErrNoVerdict, process.Timeout, log)
	case ended.Code != 0:
		return "", fmt.Errorf("the command failed (%s); it should print its answer and exit 0; see %s", ended.Ending, log)
	}
	return strings.TrimSpace(string(ended.Output)), nil
}

// sayIfSlow says, after some time and then at twice and four times that, that the
// job still runs and what it last printed. A test that waits for a password in a
// window, or for a lock, would otherwise look like a long build.
func (j *Job) sayIfSlow() (stop func()) {
	if j.pool.notify == nil {
		return func() {}
	}
	id, ended, quiet := j.ID, make(chan struct{}), make(chan struct{})
	go func() {
		defer close(quiet)
		for start, due := time.Now(), j.pool.slow; ; due *= 2 {
			select {
			case <-ended:
				return
			case <-time.After(due - time.Since(start)):
				j.pool.notify(fmt.Sprintf("%d: still running after %v; %s", id, due, j.pool.lastPrinted(id)))
			}
		}
	}()
	return func() { close(ended); <-quiet }
}

func (s *shared) lastPrinted(id int) string {
	if folder, err := s.logs(); err == nil {
		if lines := failure.Lines(testlog.End(folder, id)); len(lines) > 0 {
			return "its last line: " + lines[len(lines)-1]
		}
	}
	return "it has printed nothing"
}
