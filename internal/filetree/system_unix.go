//go:build unix

package filetree

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

// ChangeTime returns when a file was last written, moved or given another mode.
func ChangeTime(path string) (time.Time, error) {
	var stat unix.Stat_t
	err := unix.Lstat(path, &stat)
	return time.Unix(stat.Ctim.Unix()), err
}

// Inode returns the numbers of a file's device and of its inode, or "" if they are not known.
func Inode(path string) (device, inode string) {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return "", ""
	}
	return fmt.Sprint(stat.Dev), fmt.Sprint(stat.Ino)
}
