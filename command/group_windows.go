package command

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// stopGroup ends a process and its descendants.
func stopGroup(leader *os.Process) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
}

// killGroup does nothing: Windows cannot name the children of a process that
// has ended.
func killGroup(*os.Process) {}

// lendTerminal does nothing: any process of a console may read it.
func lendTerminal(*os.Process, string, func(error)) (reclaim func()) { return func() {} }
