//go:build unix && !linux

package runner

import "syscall"

// dieWithParent does nothing: the means is particular to Linux.
func dieWithParent(*syscall.SysProcAttr) {}
