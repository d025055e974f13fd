package fileio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// MaxSize is the most bytes that an input may hold, also once unzipped.
const MaxSize = 512 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)

// Load returns the unzipped content of the file at path, or of standard input if
// path is "-", and what errors should call it.
func Load(path string) (name string, data []byte, err error) {
	name, source := "standard input", os.Stdin
	if path != "-" {
		name = path
		if source, err = os.Open(path); err != nil {
			return name, nil, FileError(name, err)
		}
		defer source.Close()
		if info, err := source.Stat(); err == nil && info.Size() > MaxSize {
			return name, nil, FileError(name, errTooLarge)
		}
	}
	if data, err = ReadUnzipped(source); err != nil {
		return name, nil, FileError(name, err)
	}
	return name, data, nil
}

// ReadUnzipped returns all of a stream, which may be gzipped.
func ReadUnzipped(source io.Reader) ([]byte, error) {
	buffered := bufio.NewReader(source)
	source = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
		source = unzipped
	}
	data, err := io.ReadAll(io.LimitReader(source, MaxSize+1))
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	return data, err
}

// Decode turns UTF-8, UTF-16 or Windows-1252 into UTF-8 with "\n" line ends and no byte-order mark.
func Decode(data []byte) (string, error) {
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
