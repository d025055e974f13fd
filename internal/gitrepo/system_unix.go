//go:build unix

package gitrepo

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// ownSession takes a process from the terminal altogether. With only a group of
// its own it would be stopped, for ever, at its first prompt.
func ownSession() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// IsRunning reports whether a process that led a session of its own still does.
func IsRunning(pid int) bool {
	session, err := unix.Getsid(pid)
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)) // in a container, nothing may reap an orphan
	return err == nil && session == pid && !strings.Contains(string(stat), ") Z ")
}
