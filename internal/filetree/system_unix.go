//go:build unix

package filetree

import (
	"time"

	"golang.org/x/sys/unix"
)

// ChangeTime returns when a file was last written, moved or given another mode.
func ChangeTime(path string) (time.Time, error) {
	var stat unix.Stat_t
	err := unix.Lstat(path, &stat)
	return time.Unix(stat.Ctim.Unix()), err
}
