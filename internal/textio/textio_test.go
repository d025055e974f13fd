package textio

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadDecodesWhatPeopleSave(t *testing.T) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write([]byte("é€\n"))
	_ = zipper.Close()
	for name, data := range map[string]string{
		"mark and CRLF": "\xef\xbb\xbfé€\r\n", "CR": "é€\r", "Windows-1252": "\xe9\x80\n", "gzip": zipped.String(),
		"UTF-16LE": "\xff\xfe\xe9\x00\xac\x20\n\x00", "UTF-16BE": "\xfe\xff\x00\xe9\x20\xac\x00\n",
	} {
		if file, err := Read(name, strings.NewReader(data)); err != nil || file.Text != "é€\n" {
			t.Errorf("%s: %+v, %v", name, file, err)
		}
	}
	for data, want := range map[string]string{
		" \n": "f: the file is empty", "a\x00b": "f: not a text file", zipped.String()[:15]: "f: unexpected EOF",
	} {
		if _, err := Read("f", strings.NewReader(data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFailedReplaceKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	for _, failure := range []error{nil, io.ErrShortWrite} {
		err := Replace(path, func(out io.Writer) error {
			if failure != nil {
				_, _ = io.WriteString(out, "half")
				return failure
			}
			_, err := io.WriteString(out, "whole")
			return err
		})
		data, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if !errors.Is(err, failure) || string(data) != "whole" || len(files) != 1 {
			t.Errorf("%v: %q among %d files", err, data, len(files))
		}
	}
}
