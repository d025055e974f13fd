package filetree

import (
	"os"
	"path/filepath"
)

// OpenFiles are the files that running programs write to, such as a server's
// database or the log of this very search. Without /proc, only our own output is known.
type OpenFiles map[string]bool

// FindOpenFiles looks at every process.
func FindOpenFiles() OpenFiles {
	open := OpenFiles{}
	links, _ := filepath.Glob("/proc/[0-9]*/fd/*")
	for _, link := range links {
		// The link's own mode tells how the file was opened.
		if info, err := os.Lstat(link); err == nil && info.Mode()&0o200 != 0 {
			target, _ := os.Readlink(link)
			open[target] = true
		}
	}
	return open
}

// Has reports whether a file is open for writing.
func (o OpenFiles) Has(path string) bool { return o[path] || IsOwnOutput(path) }

// IsOwnOutput reports whether this process's output has been sent to a file.
func IsOwnOutput(path string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return false
	}
	for _, output := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := output.Stat(); err == nil && os.SameFile(info, own) {
			return true
		}
	}
	return false
}
