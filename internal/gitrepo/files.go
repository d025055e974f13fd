package gitrepo

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/sonde/sonde/internal/textio"
)

// file is what tells whether a file, folder or link has changed.
type file struct {
	Path     string // from the top of a checkout, with slashes
	Mode     fs.FileMode
	Size     int64
	Modified time.Time
	Link     string
}

func describeFile(top, name string) (file, error) {
	info, err := os.Lstat(filepath.Join(top, name))
	if err != nil {
		return file{}, err
	}
	f := file{Path: name, Mode: info.Mode()}
	switch {
	case f.isLink():
		f.Link, err = os.Readlink(filepath.Join(top, name))
	case f.Mode.IsRegular():
		f.Size, f.Modified = info.Size(), info.ModTime()
	}
	return f, err
}

func (f file) isLink() bool { return f.Mode&fs.ModeSymlink != 0 }

// isSpecial reports a socket, pipe or device, which cannot be copied.
func (f file) isSpecial() bool { return !f.Mode.IsRegular() && !f.Mode.IsDir() && !f.isLink() }

func (f file) equal(other file) bool {
	return f.Mode == other.Mode && f.Size == other.Size && f.Modified.Equal(other.Modified) && f.Link == other.Link
}

// walk visits a path and all below it, parents first, and follows no link.
// What has gone or cannot be read is passed over.
func walk(top, name string, visit func(file) error) error {
	f, err := describeFile(top, name)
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
		if err := walk(top, path.Join(name, entry.Name()), visit); err != nil {
			return err
		}
	}
	return nil
}

// lineage yields the folders that lead to a path, from the top down, and then the path.
func lineage(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(name) {
			if name[i] == '/' && !yield(name[:i]) {
				return
			}
		}
		yield(name)
	}
}

// pathSet is a set of paths from the top of a checkout.
type pathSet map[string]bool

// covers reports whether the set holds a path or a folder that leads to it.
func (s pathSet) covers(name string) bool {
	for step := range lineage(name) {
		if s[step] {
			return true
		}
	}
	return false
}

// reach returns what is at a path, or else the file or link that stands where a
// folder on the way to it should be.
func reach(top, name string) (f file, found bool) {
	for step := range lineage(name) {
		var err error
		if f, err = describeFile(top, step); err != nil || !f.Mode.IsDir() {
			return f, err == nil
		}
	}
	return f, true
}

// makeWay makes the folders that lead to a path, and has remove take away what
// stands there or in their place. So no link can lead a write out of the checkout.
func makeWay(top, name string, remove func(name string) error) error {
	if f, found := reach(top, name); found {
		if err := remove(f.Path); err != nil {
			return err
		}
	}
	return os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o777)
}

// inside returns a path from the top of a checkout, if it lies in there.
func inside(top, absolute string) (string, bool) {
	name, err := filepath.Rel(top, absolute)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// resolveFolders resolves the links in all of an absolute path but its last part.
func resolveFolders(absolute string) string {
	if dir, err := filepath.EvalSymlinks(filepath.Dir(absolute)); err == nil {
		return filepath.Join(dir, filepath.Base(absolute))
	}
	return absolute
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// copyTo makes a copy of f, whose content is in source, where nothing is yet. On
// Linux io.Copy uses copy_file_range, which shares blocks if the file system can.
func (f file) copyTo(target, source string) error {
	switch {
	case f.isLink():
		return os.Symlink(f.Link, target)
	case f.Mode.IsDir():
		return errors.Join(os.MkdirAll(target, 0o700), os.Chmod(target, f.Mode|0o700))
	}
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	defer in.Close()
	return f.write(target, in)
}

func (f file) write(target string, content io.Reader) error {
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Chmod(f.Mode), out.Close(), os.Chtimes(target, time.Time{}, f.Modified))
}

// copyAll copies a path, and all below it, to target.
func copyAll(top, name, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	return walk(top, name, func(f file) error {
		if f.isSpecial() {
			return nil
		}
		return f.copyTo(filepath.Join(target, strings.TrimPrefix(f.Path, name)), filepath.Join(top, f.Path))
	})
}

func sameContent(a, b string) bool {
	first, err := os.ReadFile(a)
	second, otherErr := os.ReadFile(b)
	return err == nil && otherErr == nil && bytes.Equal(first, second)
}

// removeAll is os.RemoveAll, also for read-only folders such as Go's module cache has.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	makeWritable(dir)
	return os.RemoveAll(dir)
}

func makeWritable(dir string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
}

// writeGob stores lists of files. JSON would mangle names that are not UTF-8.
func writeGob[T any](path string, value T) error {
	return textio.Replace(path, func(out io.Writer) error { return gob.NewEncoder(out).Encode(value) })
}

func readGob[T any](path string) (value T, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&value)
	}
	return value, err
}
