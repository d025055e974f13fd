//go:build unix && !linux

package command

import (
	"runtime"
	"syscall"
)

// startForMemory is Start for a process whose peak memory is wanted.
func (c *child) startForMemory() error {
	c.wait = func() (outcome, error) {
		ended, err := c.waitPlainly()
		if c.ProcessState != nil {
			ended.PeakBytes = int64(c.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		}
		if runtime.GOOS != "darwin" { // which alone counts bytes
			ended.PeakBytes <<= 10
		}
		return ended, err
	}
	return c.Start()
}

// awaitExit leaves that to Wait.
func (c *child) awaitExit() {}
