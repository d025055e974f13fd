package runner

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
)

// tail is a writer that keeps the last bytes written to it.
type tail struct {
	limit int
	kept  []byte
	total int64
}

func (t *tail) Write(data []byte) (int, error) {
	t.total += int64(len(data))
	if t.kept = append(t.kept, data...); len(t.kept) > 2*t.limit {
		t.kept = append(t.kept[:0], t.bytes()...)
	}
	return len(data), nil
}

func (t *tail) bytes() []byte { return t.kept[max(0, len(t.kept)-t.limit):] }

// A log keeps this much of the start of a test's output, and of its end.
const logHead, logTail = 16 << 20, 1 << 20

// logFile holds one test's output. A write to it never fails, because a broken
// pipe would change the test's verdict; Close reports what went wrong.
type logFile struct {
	mutex sync.Mutex
	file  *os.File
	room  int
	rest  tail
	err   error
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9._-]+`)

// LogPath returns the file in a folder for the output of one test.
func LogPath(folder string, id int, title string) string {
	return filepath.Join(folder, fmt.Sprintf("%04d-%.40s.log", id, unsafeInName.ReplaceAllString(title, "_")))
}

// endOfLog returns the last of what the test with an id has printed so far.
func endOfLog(folder string, id int) string {
	const enough = 4 << 10
	names, _ := fs.Glob(os.DirFS(folder), fmt.Sprintf("%04d-*.log", id)) // the pattern is well formed
	if len(names) == 0 {
		return ""
	}
	file, err := os.Open(filepath.Join(folder, names[0]))
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-enough, io.SeekEnd) // a shorter file is read from its start
	end, _ := io.ReadAll(io.LimitReader(file, enough))
	return string(end)
}

func createLog(path string) (*logFile, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return &logFile{file: file, room: logHead, rest: tail{limit: logTail}}, nil
}

func (l *logFile) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	head := min(l.room, len(data))
	l.room -= head
	l.store(data[:head])
	_, _ = l.rest.Write(data[head:])
	return len(data), nil
}

func (l *logFile) store(data []byte) {
	if l.err == nil && len(data) > 0 {
		_, l.err = l.file.Write(data)
	}
}

func (l *logFile) Close() error {
	if dropped := l.rest.total - int64(len(l.rest.bytes())); dropped > 0 {
		l.store(fmt.Appendf(nil, "\n[sonde: %d bytes left out]\n", dropped))
	}
	l.store(l.rest.bytes())
	return errors.Join(l.err, l.file.Close())
}
