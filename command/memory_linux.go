package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Linux counts in a process's peak the memory of whatever started it, up to its exec. Ours would hide
// a small program's, and would grow as the search does. So a shell starts the test and exits,
// and we adopt the test: its peak then starts from the shell's megabyte or so.

// starter prints the test's process id on descriptor 4. The test waits until descriptor 3 is closed.
const starter = `(read -r _ <&3; exec "$@" 3<&-) 4>&- & echo $! >&4`

// adopting is held while orphans come to this process, which is no longer than it must be.
var adopting sync.Mutex

// startForMemory is Start for a process whose peak memory is wanted.
func (c *child) startForMemory() error {
	if c.Err != nil {
		return c.Err
	}
	gate, release, gateErr := os.Pipe()
	told, tell, err := os.Pipe()
	for _, end := range []*os.File{gate, release, told, tell} {
		defer end.Close()
	}
	if err = errors.Join(gateErr, err); err != nil {
		return err
	}
	c.Args, c.ExtraFiles = slices.Concat([]string{"sh", "-c", starter, "sh", c.Path}, c.Args[1:]), []*os.File{gate, tell}
	c.Path = "/bin/sh"
	if err := c.startAndAdopt(); err != nil {
		return err
	}
	var test int
	_ = tell.Close() // so that a shell which has failed ends the reading
	_, err = fmt.Fscan(told, &test)
	c.waitForTest = func() (outcome, error) {
		if err != nil {
			return outcome{}, fmt.Errorf("cannot start the command through /bin/sh: %w", err)
		}
		return c.waitFor(test)
	}
	return nil
}

// startAndAdopt returns once the shell has exited. It is left to be waited for, which keeps its group.
func (c *child) startAndAdopt() error {
	adopting.Lock()
	defer adopting.Unlock()
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return err
	}
	defer unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
	if err := c.Start(); err != nil {
		return err
	}
	for {
		if err := unix.Waitid(unix.P_PID, c.Process.Pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil); !errors.Is(err, unix.EINTR) {
			return nil // any other error comes again in waiting for the test
		}
	}
}

func (c *child) waitFor(test int) (outcome, error) {
	// Package exec would kill only the shell, if the test ignores the request to end.
	over := make(chan struct{})
	defer close(over)
	defer context.AfterFunc(c.ctx, func() {
		select {
		case <-over:
		case <-time.After(grace):
			killGroup(c.Process)
		}
	})()
	var status syscall.WaitStatus
	var usage syscall.Rusage
	_, err := syscall.Wait4(test, &status, 0, &usage)
	for errors.Is(err, syscall.EINTR) {
		_, err = syscall.Wait4(test, &status, 0, &usage)
	}
	ended := outcome{Code: status.ExitStatus(), Ending: fmt.Sprint("exit status ", status.ExitStatus()), PeakBytes: int64(usage.Maxrss) << 10}
	if status.Signaled() {
		ended.Ending = "signal: " + status.Signal().String()
	}
	return ended, err
}

// peakOf returns 0: only the peak of a process from startForMemory is its own.
func peakOf(*os.ProcessState) int64 { return 0 }
