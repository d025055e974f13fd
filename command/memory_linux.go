package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Linux counts in a process's peak the memory of whatever started it, up to its exec. Ours would hide
// a small program's, and would grow as the search does. So a shell starts the test and is killed,
// and we adopt the test: its peak then starts from the shell's megabyte or so.

// starter has the test print its process id on descriptor 4, and wait until descriptor 3 is closed.
// The last command keeps the shell from becoming the test.
const starter = `/bin/sh -c 'echo $$ >&4; read -r _ <&3; exec "$@" 3<&- 4>&-' sh "$@"; :`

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
	if err := c.Start(); err != nil {
		return err
	}
	_ = tell.Close() // so that a shell which has failed ends the reading
	var test int
	if _, err = fmt.Fscan(told, &test); err == nil {
		err = c.orphan()
	}
	if err != nil {
		killGroup(c.Process)
		_ = c.Wait()
		return fmt.Errorf("through /bin/sh: %w", err)
	}
	unguard := c.guard()
	c.wait = func() (outcome, error) {
		defer c.Wait() // for the output
		defer unguard()
		return c.waitFor(test)
	}
	return nil
}

// orphan kills the shell, and so makes its child ours. The shell is left to be waited for, which keeps its group.
func (c *child) orphan() error {
	adopting.Lock()
	defer adopting.Unlock()
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return err
	}
	err := c.Process.Kill()
	c.awaitExit()
	return errors.Join(err, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0))
}

// awaitExit returns once the process has ended. Wait would also wait for whatever has kept its output open.
func (c *child) awaitExit() {
	for errors.Is(unix.Waitid(unix.P_PID, c.Process.Pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
	}
}

// guard ends the group if we are killed, which no signal does for an adopted process.
func (c *child) guard() (release func()) {
	watcher := exec.Command("/bin/sh", "-c", "read -r _; kill -KILL 0")
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: c.Process.Pid}
	if _, err := watcher.StdinPipe(); err != nil || watcher.Start() != nil {
		return func() {} // the test still runs, and is measured
	}
	return func() { _, _ = watcher.Process.Kill(), watcher.Wait() }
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
	began := time.Now()
	var status syscall.WaitStatus
	var usage syscall.Rusage
	_, err := syscall.Wait4(test, &status, 0, &usage)
	for errors.Is(err, syscall.EINTR) {
		_, err = syscall.Wait4(test, &status, 0, &usage)
	}
	ended := outcome{Code: status.ExitStatus(), Ending: fmt.Sprint("exit status ", status.ExitStatus())}
	ended.Took, ended.PeakBytes = time.Since(began), int64(usage.Maxrss)<<10
	if status.Signaled() {
		ended.Ending = "signal: " + status.Signal().String()
	}
	return ended, err
}
