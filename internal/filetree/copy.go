package filetree

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// ClearPath makes the folders that lead to a path, and has remove take away what
// stands there or in their place. So no link can lead a write out of the checkout.
func ClearPath(top, name string, remove func(name string) error) error {
	if f, found := Lookup(top, name); found {
		if err := remove(f.Path); err != nil {
			return err
		}
	}
	return os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o777)
}

// CopyTo makes a copy of f, whose content is in source, where nothing is yet. On
// Linux io.Copy uses copy_file_range, which shares blocks if the file system can.
func (f File) CopyTo(target, source string) error {
	switch {
	case f.IsLink():
		return os.Symlink(f.Link, target)
	case f.Mode.IsDir():
		return errors.Join(os.MkdirAll(target, 0o700), os.Chmod(target, f.Mode|0o700))
	}
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	defer in.Close()
	return f.Write(target, in)
}

// Write makes a file like f, with some content, where nothing is yet.
func (f File) Write(target string, content io.Reader) error {
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Chmod(f.Mode), out.Close(), os.Chtimes(target, time.Time{}, f.Modified))
}

// CopyAll copies a path, and all below it, to target.
func CopyAll(top, name, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	return Walk(top, name, func(f File) error {
		if f.IsSpecial() {
			return nil
		}
		return f.CopyTo(filepath.Join(target, strings.TrimPrefix(f.Path, name)), filepath.Join(top, f.Path))
	})
}

// SameContent reports whether two files can be read, and hold the same.
func SameContent(a, b string) bool {
	first, err := os.ReadFile(a)
	second, otherErr := os.ReadFile(b)
	return err == nil && otherErr == nil && bytes.Equal(first, second)
}

// RemoveAll is os.RemoveAll, also for read-only folders such as Go's module cache has.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	MakeWritable(dir)
	return os.RemoveAll(dir)
}

// MakeWritable lets the user change every folder below one, as far as it can.
func MakeWritable(dir string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
}

// Digest returns a checksum of a link or of a file's content.
func Digest(link string, content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(append([]byte(link+"\x00"), content...)))
}

// DigestAt returns the digest of the file or link at a path, or nothing if there is none.
func DigestAt(top, name string) string {
	f, found := Lookup(top, name)
	switch {
	case !found || f.Path != name:
		return ""
	case f.IsLink():
		return Digest(f.Link, nil)
	}
	content, err := os.ReadFile(filepath.Join(top, name))
	if err != nil {
		return ""
	}
	return Digest("", content)
}
