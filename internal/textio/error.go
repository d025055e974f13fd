package textio

import (
	"io"

	"github.com/sonde/sonde/internal/fileio"
)

// Error is a fault in an input file.
type Error = fileio.Error

// FileError is [fileio.FileError].
func FileError(name string, err error) error { return fileio.FileError(name, err) }

// Replace is [fileio.Replace].
func Replace(path string, write func(io.Writer) error) error { return fileio.Replace(path, write) }
