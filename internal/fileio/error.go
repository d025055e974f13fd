// Package fileio is the part of reading and writing files that knows no format: errors
// that name a line, text in any usual encoding, and atomic replacement.
package fileio

import (
	"errors"
	"fmt"
	"io/fs"
)

// Error is a fault in an input file.
type Error struct {
	File  string
	Line  int // 0 if the fault is not on one line
	Cause error
}

// Error returns "file:line: cause".
func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// FileError returns an *Error that names the file once, where the os package
// would name it again.
func FileError(name string, err error) error { return &Error{File: name, Cause: withoutPath(err)} }

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
