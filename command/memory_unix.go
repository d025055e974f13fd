//go:build unix && !linux

package command

import (
	"os"
	"runtime"
	"syscall"
)

// startForMemory is Start for a process whose peak memory is wanted.
func (c *child) startForMemory() error { return c.Start() }

func peakOf(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" { // which alone counts bytes
		return peak
	}
	return peak << 10
}
