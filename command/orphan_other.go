//go:build unix && !linux

package command

import "syscall"

// dieWithParent does nothing: the means is particular to Linux.
func dieWithParent(*syscall.SysProcAttr) {}
