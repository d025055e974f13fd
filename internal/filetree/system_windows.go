package filetree

import (
	"os"
	"time"
)

// ChangeTime returns when a file was last written.
func ChangeTime(path string) (time.Time, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

// Inode returns "", since a file's device and inode are not known here.
func Inode(string) (device, inode string) { return "", "" }
