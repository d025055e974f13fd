package command

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sonde/sonde/internal/testlog"
)

// Process is one run of a program. No shell is involved.
type Process struct {
	// Name says what is tested, in messages and in the name of the log.
	Name string
	// Args holds the program and its arguments, and Dir the folder that it runs in.
	Args []string
	Dir  string
	// Setup, if set, holds a program and its arguments that run first, and must succeed.
	Setup []string
	// Env is added to the environment, and Unset names the variables that are not inherited.
	Env   []string
	Unset []string
	// Input is the whole of its standard input.
	Input []byte
	// Timeout, if positive, ends it and all that it started.
	Timeout time.Duration
}

// outcome is how a process ended.
type outcome struct {
	// Code is the exit status, or -1 if a signal ended the process.
	Code     int    `json:"code"`
	Ending   string `json:"ending"` // in words
	TimedOut bool   `json:"timed_out"`
	Output   []byte `json:"output"`
	// Took is the time from its start to its end, and PeakBytes is as in a Run.
	Took      time.Duration `json:"took"`
	PeakBytes int64         `json:"peak_bytes"`
}

// observation says what is to be kept of a process, beside how it ended.
type observation struct {
	// Output is for the end of standard output.
	Output bool `json:"output"`
	Memory bool `json:"memory"`
}

// grace is how long a process has, once told to end, before it is killed.
const grace = 2 * time.Second

// maxCaptured is how much of the end of standard output is kept.
const maxCaptured = 256 << 10

// run runs the process in a group of its own, and leaves none of that group
// behind. It returns an error if the process could not start or ctx ended.
func (p Process) run(ctx context.Context, keep observation, stdout, stderr io.Writer) (outcome, error) {
	// The signal that tells a child of its parent's death follows the thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	limited := ctx
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, p.Timeout)
		defer cancel()
	}
	captured := &testlog.Tail{Limit: maxCaptured}
	if keep.Output {
		stdout = io.MultiWriter(stdout, captured)
	}
	command, start := p.command(limited, p.Args, stdout, stderr), (*child).Start
	if keep.Memory {
		start = (*child).startForMemory
	}
	began := time.Now()
	err := start(command)
	if errors.Is(err, syscall.ENOEXEC) {
		// Like a shell, take an executable file without "#!" for a shell script.
		command = p.command(limited, append([]string{"/bin/sh", command.Path}, p.Args[1:]...), stdout, stderr)
		err = start(command)
	}
	took := time.Since(began)
	if ctx.Err() == nil && err != nil {
		return outcome{}, fmt.Errorf("cannot start the command: %w", err)
	}
	var ended outcome
	if err == nil {
		reclaim := lendTerminal(command.Process, p.Args[0], abort)
		ended, err = command.wait() // the process was held meanwhile
		reclaim()
		killGroup(command.Process)
	}
	if cause := context.Cause(ctx); errors.Is(cause, ErrNoVerdict) {
		return outcome{}, cause
	}
	if ctx.Err() != nil {
		return outcome{}, ctx.Err()
	}
	if err != nil {
		return outcome{}, err
	}
	ended.TimedOut, ended.Output, ended.Took = command.cancelled.Load(), captured.Bytes(), took+ended.Took
	return ended, nil
}

// child is a process that knows whether it was told to end.
type child struct {
	*exec.Cmd
	ctx       context.Context
	cancelled atomic.Bool
	// wait is waitPlainly, unless the start has called for another way.
	wait func() (outcome, error)
}

// waitPlainly returns how the process has ended, or an error if that is not known. Took is the time of the wait.
func (c *child) waitPlainly() (outcome, error) {
	began := time.Now()
	c.awaitExit()
	took := time.Since(began)
	err := c.Wait()
	if c.ProcessState == nil {
		return outcome{}, err
	}
	if runtime.GOOS != "linux" {
		took = time.Since(began)
	}
	return outcome{Code: c.ProcessState.ExitCode(), Ending: c.ProcessState.String(), Took: took}, nil
}

func (p Process) command(ctx context.Context, args []string, stdout, stderr io.Writer) *child {
	c := &child{Cmd: exec.CommandContext(ctx, args[0], args[1:]...), ctx: ctx}
	c.wait = c.waitPlainly
	c.Dir, c.Stdout, c.Stderr = p.Dir, stdout, stderr
	inherited := slices.DeleteFunc(c.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(p.Unset, name)
	})
	c.Env = append(inherited, p.Env...)
	if p.Input != nil {
		c.Stdin = bytes.NewReader(p.Input)
	}
	c.SysProcAttr = ownGroup()
	c.Cancel = func() error {
		c.cancelled.Store(true)
		return stopGroup(c.Process)
	}
	// This also ends the wait for a child that has kept the output open.
	c.WaitDelay = grace
	return c
}
