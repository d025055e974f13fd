//go:build unix

package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// A test has a process group of its own, so that it can be ended with all that
// it started. The system stops such a group when it reads the terminal, as sudo
// and ssh do for a password. So sonde does what a shell would: it makes the group
// the terminal's foreground until the test ends.
//
// The group's leader may ignore the signal that stops the rest, and may trap
// Ctrl-C and exit as if it had failed. So the signals are seen through a
// witness: an idle process in the group, which takes each as it comes.

// terminalTurn is held by the one test that has the terminal.
var terminalTurn = make(chan struct{}, 1)

var errInBackground = fmt.Errorf("%w: the command wants the terminal, perhaps for a password, but sonde runs in the background "+
	"or through a launcher; run it in the foreground, or give the command what it needs beforehand", ErrNoVerdict)

// lender lends the terminal to one test's process group.
type lender struct {
	terminal *os.File
	group    int
	name     string
	// saved is the terminal's state, for as long as the group has it.
	saved *term.State
}

// lendTerminal lets the group of a process that has started prompt on the
// terminal. It calls abort if the test must not give a verdict after all. Call
// the function that it returns once the process has ended, and before its group is killed.
func lendTerminal(leader *os.Process, name string, abort func(error)) (reclaim func()) {
	terminal, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return func() {} // without a terminal, a prompt fails at once
	}
	witness := exec.Command("/bin/sh", "-c", "read -r line")
	witness.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Pid}
	// The group is held while the witness joins it. A prompt would otherwise stop
	// the witness before it has become a shell, and Start would wait for ever.
	_ = syscall.Kill(-leader.Pid, syscall.SIGSTOP)
	idle, err := witness.StdinPipe()
	if err == nil {
		err = witness.Start()
	}
	// What had prompted already tries again, and is stopped again.
	if _ = syscall.Kill(-leader.Pid, syscall.SIGCONT); err != nil { // the group has ended already
		return func() { _ = terminal.Close() }
	}
	l := &lender{terminal: terminal, group: leader.Pid, name: name}
	ctx, ended := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := l.watch(ctx, witness.Process.Pid); err != nil {
			abort(err)
		}
	}()
	return func() {
		ended()
		// Left to end by itself, the witness first takes any Ctrl-C that is on its way.
		_ = idle.Close()
		<-done
		l.takeBack()
		_ = witness.Process.Release()
		_ = terminal.Close()
	}
}

// watch acts on what happens to the witness until it has ended, and returns at
// once only with an error.
func (l *lender) watch(ctx context.Context, witness int) error {
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(witness, &status, syscall.WUNTRACED, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return nil
		case !status.Stopped():
			if l.saved != nil && status.Signaled() && status.Signal() != syscall.SIGTERM && status.Signal() != syscall.SIGKILL {
				return context.Canceled // Ctrl-C, or a hang-up, went to the test in place of sonde
			}
			return nil
		case ctx.Err() != nil:
			_ = syscall.Kill(witness, syscall.SIGCONT)
		case status.StopSignal() == syscall.SIGTTIN, status.StopSignal() == syscall.SIGTTOU:
			if err := l.lend(ctx); err != nil {
				_ = syscall.Kill(witness, syscall.SIGKILL)
				_, _ = syscall.Wait4(witness, &status, 0, nil)
				return err
			}
			_ = syscall.Kill(-l.group, syscall.SIGCONT)
		case status.StopSignal() == syscall.SIGTSTP && l.saved != nil:
			// Ctrl-Z is for the whole search. The test asks for the terminal again afterwards.
			l.takeBack()
			_ = syscall.Kill(0, syscall.SIGTSTP)
			_ = syscall.Kill(-l.group, syscall.SIGCONT)
		default:
			_ = syscall.Kill(witness, syscall.SIGCONT)
		}
	}
}

// lend gives the group the terminal, once no other test has it.
func (l *lender) lend(ctx context.Context) error {
	l.takeBack()
	select {
	case terminalTurn <- struct{}{}:
	case <-ctx.Done():
		return nil
	}
	fd := int(l.terminal.Fd())
	own, _ := unix.Getpgid(0) // a process always has a group
	if foreground, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP); err == nil && int(int32(foreground)) == own {
		if saved, err := term.GetState(fd); err == nil {
			fmt.Fprintf(l.terminal, "\n[sonde: %q waits for you at the terminal]\n", l.name)
			l.saved = saved
			_ = unix.IoctlSetPointerInt(fd, unix.TIOCSPGRP, l.group) // it fails only if the group has ended
			return nil
		}
	}
	<-terminalTurn
	return errInBackground
}

// takeBack makes sonde's group the foreground again, if the test has the terminal.
func (l *lender) takeBack() {
	if l.saved == nil {
		return
	}
	// To ask for that from the background would stop sonde, unless a signal is
	// blocked. Go blocks it just while it starts a process, so one is started.
	fd := int(l.terminal.Fd())
	own, _ := unix.Getpgid(0)
	errand := exec.Command("/bin/sh", "-c", ":")
	errand.SysProcAttr = &syscall.SysProcAttr{Foreground: true, Ctty: fd, Pgid: own}
	if errand.Run() == nil {
		_ = term.Restore(fd, l.saved) // a prompt that was cut short leaves the echo off
	}
	l.saved = nil
	<-terminalTurn
}
