// Package filetree walks, compares and copies the files below a top folder. It
// follows no link, so nothing that a commit or a test puts there can lead it outside.
package filetree

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"time"
)

// File is what tells whether a file, folder or link has changed.
type File struct {
	Path     string // from the top of a checkout, with slashes
	Mode     fs.FileMode
	Size     int64
	Modified time.Time
	Link     string
}

// Describe returns what is at a path below top.
func Describe(top, name string) (File, error) {
	info, err := os.Lstat(filepath.Join(top, name))
	if err != nil {
		return File{}, err
	}
	f := File{Path: name, Mode: info.Mode()}
	switch {
	case f.IsLink():
		f.Link, err = os.Readlink(filepath.Join(top, name))
	case f.Mode.IsRegular():
		f.Size, f.Modified = info.Size(), info.ModTime()
	}
	return f, err
}

// IsLink reports a symbolic link.
func (f File) IsLink() bool { return f.Mode&fs.ModeSymlink != 0 }

// IsSpecial reports a socket, pipe or device, which cannot be copied.
func (f File) IsSpecial() bool { return !f.Mode.IsRegular() && !f.Mode.IsDir() && !f.IsLink() }

// Equal reports whether two files look the same, whatever their paths.
func (f File) Equal(other File) bool {
	return f.Mode == other.Mode && f.Size == other.Size && f.Modified.Equal(other.Modified) && f.Link == other.Link
}

// Walk visits a path and all below it, parents first, and follows no link.
// What has gone or cannot be read is passed over.
func Walk(top, name string, visit func(File) error) error {
	f, err := Describe(top, name)
	if err != nil {
		return nil
	}
	if err := visit(f); err != nil || !f.Mode.IsDir() {
		if errors.Is(err, fs.SkipDir) {
			return nil
		}
		return err
	}
	entries, _ := os.ReadDir(filepath.Join(top, name))
	for _, entry := range entries {
		if err := Walk(top, path.Join(name, entry.Name()), visit); err != nil {
			return err
		}
	}
	return nil
}

// Prefixes yields the folders that lead to a path, from the top down, and then the path.
func Prefixes(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(name) {
			if name[i] == '/' && !yield(name[:i]) {
				return
			}
		}
		yield(name)
	}
}

// Set is a set of paths from the top of a checkout.
type Set map[string]bool

// Covers reports whether the set holds a path or a folder that leads to it.
func (s Set) Covers(name string) bool {
	for step := range Prefixes(name) {
		if s[step] {
			return true
		}
	}
	return false
}

// Lookup returns what is at a path, or else the file or link that stands where a
// folder on the way to it should be.
func Lookup(top, name string) (f File, found bool) {
	for step := range Prefixes(name) {
		var err error
		if f, err = Describe(top, step); err != nil || !f.Mode.IsDir() {
			return f, err == nil
		}
	}
	return f, true
}

// Inside returns a path from the top of a checkout, if it lies in there.
func Inside(top, absolute string) (string, bool) {
	name, err := filepath.Rel(top, absolute)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// ResolveFolders resolves the links in all of an absolute path but its last part.
func ResolveFolders(absolute string) string {
	if dir, err := filepath.EvalSymlinks(filepath.Dir(absolute)); err == nil {
		return filepath.Join(dir, filepath.Base(absolute))
	}
	return absolute
}

// Exists reports whether anything is at a path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
