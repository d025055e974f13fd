// Package textio reads and writes files as people really save them. It is the
// one decoding layer beneath every reader in the project.
package textio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// maxSize is the most bytes that an input may hold, also once unzipped.
const maxSize = 512 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", maxSize>>20)

// File is a decoded input.
type File struct {
	// Name is what errors call the file.
	Name string
	// Text is UTF-8 with "\n" line ends and no byte-order mark.
	Text string
	// Notes say what a reader has had to assume, for the user to see.
	Notes []string

	workbook []Row
}

// Notef adds a note.
func (f *File) Notef(format string, args ...any) {
	f.Notes = append(f.Notes, f.Name+": "+fmt.Sprintf(format, args...))
}

// Open reads and decodes the file at path, or standard input if path is "-".
func Open(path string) (*File, error) {
	if path == "-" {
		return Read("standard input", os.Stdin)
	}
	source, err := os.Open(path)
	if err != nil {
		return nil, FileError(path, err)
	}
	defer source.Close()
	if info, err := source.Stat(); err == nil && info.Size() > maxSize {
		return nil, FileError(path, errTooLarge)
	}
	return Read(path, source)
}

// Read decodes a stream, gzipped or not, in UTF-8, UTF-16 or Windows-1252, or
// an xlsx workbook. One that holds nothing but white space is an error.
func Read(name string, source io.Reader) (*File, error) {
	data, err := readUnzipped(source)
	if err != nil {
		return nil, FileError(name, err)
	}
	file := &File{Name: name}
	if isWorkbook(data) {
		err = file.readWorkbook(data)
	} else {
		file.Text, err = decode(data)
	}
	if err != nil {
		return nil, FileError(name, err)
	}
	if strings.TrimSpace(file.Text) == "" {
		return nil, file.Errorf(0, "the file is empty")
	}
	return file, nil
}

func readUnzipped(source io.Reader) ([]byte, error) {
	buffered := bufio.NewReader(source)
	source = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
		source = unzipped
	}
	data, err := io.ReadAll(io.LimitReader(source, maxSize+1))
	if len(data) > maxSize {
		return nil, errTooLarge
	}
	return data, err
}

func decode(data []byte) (string, error) {
	data = bytes.TrimPrefix(data, []byte("\xef\xbb\xbf"))
	var from encoding.Encoding
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		from = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case !utf8.Valid(data):
		from = charmap.Windows1252
	}
	if from != nil {
		var err error
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("not a text file (it holds zero bytes); save it as UTF-8")
	}
	return unfenced(strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")), nil
}

// unfenced drops a Markdown code fence round the whole text, and keeps the
// numbers of the lines.
func unfenced(text string) string {
	body, closed := strings.CutSuffix(strings.TrimRight(text, " \n"), "\n```")
	if firstEnd := strings.IndexByte(body, '\n'); closed && strings.HasPrefix(body, "```") && firstEnd > 0 {
		return body[firstEnd:]
	}
	return text
}

// FileError returns an *Error that names the file once, where the os package
// would name it again.
func FileError(name string, err error) error { return &Error{File: name, Cause: withoutPath(err)} }

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Errorf returns an *Error at a line of the file, counted from 1; 0 means the
// file as a whole.
func (f *File) Errorf(line int, format string, args ...any) error {
	return &Error{File: f.Name, Line: line, Cause: fmt.Errorf(format, args...)}
}

// Lines yields each line, without its end, and its number from 1.
func (f *File) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(f.Text) {
			number++
			if !yield(number, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// LineAt returns the number of the line that holds a byte offset of Text.
func (f *File) LineAt(offset int) int {
	return 1 + strings.Count(f.Text[:max(0, min(offset, len(f.Text)))], "\n")
}
