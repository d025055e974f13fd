package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/fileio"
)

// ErrLocked means that another process is writing the journal.
var ErrLocked = errors.New("another sonde is writing this journal")

// Writer appends to a journal, and holds its lock until Close. Each line is on
// the disk before the call that wrote it returns.
type Writer struct {
	contents *Contents
	lock     *flock.Flock
	file     *os.File
}

// Open locks a journal for writing, creating the file if there is none. It
// changes nothing in an existing file until something is appended.
func Open(path string) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fileio.FileError(path, err)
	}
	lockPath := path
	if runtime.GOOS == "windows" {
		lockPath += ".lock" // a lock on the file itself would shut out its readers
	}
	w := &Writer{lock: flock.New(lockPath), file: file}
	locked, err := w.lock.TryLock()
	switch {
	case err != nil:
		err = fmt.Errorf("%s: %w", path, err)
	case !locked:
		err = fmt.Errorf("%s: %w", path, ErrLocked)
	default:
		w.contents, err = read(path)
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close releases the journal.
func (w *Writer) Close() error { return errors.Join(w.file.Close(), w.lock.Close()) }

// Contents returns what the journal holds, or nil before Start.
func (w *Writer) Contents() *Contents {
	if len(w.contents.entries) == 0 {
		return nil
	}
	return w.contents
}

// Start writes the first line of a new journal.
func (w *Writer) Start(kind string, problem, settings json.RawMessage) error {
	if w.Contents() != nil {
		return fmt.Errorf("%s already holds a search", w.contents.path)
	}
	created := time.Now().UTC().Truncate(time.Second)
	if err := w.append(entry{Version: version, Kind: kind, Created: created, Problem: problem, Settings: settings}); err != nil {
		return err
	}
	// The file's name must last too. Not every system can sync a folder.
	if folder, err := os.Open(filepath.Dir(w.contents.path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// Configure records new settings.
func (w *Writer) Configure(settings json.RawMessage) error {
	return w.append(entry{Settings: settings})
}

func (w *Writer) append(e entry) error {
	c := w.contents
	if len(c.entries) == 0 && e.Version == 0 {
		return fmt.Errorf("%s has not been started", c.path)
	}
	object, err := json.Marshal(e)
	if err != nil {
		return err
	}
	body := object[:len(object)-1]
	_, trailer := seal(c.sum, body)
	line := append(body, trailer...)
	written := append(line, '\n')
	if c.unended {
		written = append([]byte("\n"), written...)
	}
	if err := w.writeAt(written, c.size); err != nil {
		// A line that was reported as failed must not count later.
		_ = w.file.Truncate(c.size)
		return fmt.Errorf("cannot write the journal: %w", err)
	}
	c.size, c.unended, c.Torn = c.size+int64(len(written)), false, false
	return c.add(line)
}

func (w *Writer) writeAt(data []byte, offset int64) error {
	if w.contents.Torn {
		if err := w.file.Truncate(offset); err != nil {
			return err
		}
	}
	if _, err := w.file.WriteAt(data, offset); err != nil {
		return err
	}
	return w.file.Sync()
}

// For returns the writer as the journal of an inquiry.
func For[Q inquiry.Question, A any](w *Writer) inquiry.Journal[Q, A] { return recorder[Q, A]{w} }

type recorder[Q inquiry.Question, A any] struct{ writer *Writer }

func (r recorder[Q, A]) Asked(open []inquiry.Asked[Q]) error {
	encoded, err := json.Marshal(append([]inquiry.Asked[Q]{}, open...)) // none is [], not null
	if err != nil {
		return err
	}
	return r.writer.append(entry{Asked: encoded})
}

func (r recorder[Q, A]) Answered(fact inquiry.Fact[Q, A]) error {
	encoded, err := json.Marshal(fact)
	if err != nil {
		return err
	}
	return r.writer.append(entry{Answer: encoded})
}

func (r recorder[Q, A]) Undone(id int) error { return r.writer.append(entry{Undo: id}) }
