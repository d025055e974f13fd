// Package journal keeps a search in a file, so that it outlives the process.
//
// A journal is JSON lines, only ever appended to. The first line holds the
// format's version and the whole problem; each later line holds settings,
// questions handed out, an answer or an undo. Every line ends in a checksum of
// itself and all before it. Files of version 1 stay readable in every later
// release.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"time"

	"github.com/sonde/sonde/internal/fileio"
)

const (
	version   = 1
	signature = `{"sonde_journal":`
)

// entry is one line.
type entry struct {
	Version  int             `json:"sonde_journal,omitempty"`
	Kind     string          `json:"kind,omitempty"`
	Created  time.Time       `json:"created,omitzero"`
	Settings json.RawMessage `json:"settings,omitempty"`
	Problem  json.RawMessage `json:"problem,omitempty"`
	Asked    json.RawMessage `json:"asked,omitempty"`
	Answer   json.RawMessage `json:"answer,omitempty"`
	Undo     int             `json:"undo,omitempty"`
}

// Contents is what a journal holds.
type Contents struct {
	// Kind says what sort of search it is, and so how to read the rest.
	Kind    string
	Problem json.RawMessage
	// Settings holds the latest settings.
	Settings json.RawMessage
	// Torn says that a last line, cut short by a crash, was left out.
	Torn bool

	path    string
	entries []entry
	sum     uint32
	size    int64 // of the lines that count
	unended bool  // the last line is whole but for its line end
}

// Read reads a journal, even one that is being written.
func Read(path string) (*Contents, error) {
	contents, err := read(path)
	if err == nil && len(contents.entries) == 0 {
		return nil, &fileio.Error{File: path, Cause: errors.New("the journal holds no search")}
	}
	return contents, err
}

func read(path string) (*Contents, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fileio.FileError(path, err)
	}
	c := &Contents{path: path}
	text := bytes.TrimPrefix(data, []byte("\xef\xbb\xbf"))
	if start := text[:min(len(text), len(signature))]; string(start) != signature[:len(start)] {
		return nil, c.damaged(0, errors.New("not a sonde journal"))
	}
	c.size = int64(len(data) - len(text))
	for line := range bytes.Lines(text) {
		ended := bytes.HasSuffix(line, []byte("\n"))
		if err := c.add(bytes.TrimRight(line, "\r\n")); err != nil {
			if ended {
				return nil, c.damaged(len(c.entries)+1, err)
			}
			c.Torn = true
			break
		}
		c.size, c.unended = c.size+int64(len(line)), !ended
	}
	return c, nil
}

func (c *Contents) damaged(line int, cause error) error {
	return &fileio.Error{File: c.path, Line: line, Cause: fmt.Errorf("%w; the file is left as it is", cause)}
}

const trailerFormat = `,"sum":"%08x"}`

var trailerSize = len(fmt.Sprintf(trailerFormat, 0))

// seal returns the checksum after a line, and how that line must end. The body
// is the line up to its checksum.
func seal(previous uint32, body []byte) (sum uint32, trailer string) {
	sum = crc32.Update(previous, crc32.IEEETable, body)
	return sum, fmt.Sprintf(trailerFormat, sum)
}

// add checks a line and takes it in.
func (c *Contents) add(line []byte) error {
	var e entry
	if len(line) > 0 {
		if err := json.Unmarshal(line, &e); err != nil {
			return fmt.Errorf("damaged line: %w", err)
		}
		if e.Version > version {
			return fmt.Errorf("journal version %d needs a newer sonde", e.Version)
		}
		body := line[:max(0, len(line)-trailerSize)]
		sum, trailer := seal(c.sum, body)
		if string(line[len(body):]) != trailer {
			return errors.New("wrong checksum: this line was changed, or one before it was removed")
		}
		c.sum = sum
	}
	if len(c.entries) == 0 {
		c.Kind, c.Problem = e.Kind, e.Problem
	}
	if e.Settings != nil {
		c.Settings = e.Settings
	}
	c.entries = append(c.entries, e)
	return nil
}
