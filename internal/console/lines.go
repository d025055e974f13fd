package console

import (
	"bufio"
	"context"
	"io"
	"strings"
)

// maxLine is the longest line that may be sent.
const maxLine = 1 << 20

// Lines reads standard input a line at a time, as the lines arrive.
type Lines struct {
	scanner *bufio.Scanner
	// Number is that of the line read last.
	Number int
}

// NewLines returns a reader of the lines of in.
func NewLines(in io.Reader) *Lines {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, maxLine)
	return &Lines{scanner: scanner}
}

// Next returns the next line, trimmed, or io.EOF.
func (l *Lines) Next(ctx context.Context) (string, error) {
	return Interruptible(ctx, func() (string, error) {
		l.Number++
		if l.scanner.Scan() {
			return TrimLine(l.scanner.Text()), nil
		}
		if err := l.scanner.Err(); err != nil {
			return "", BadReply(l.Number, err)
		}
		return "", io.EOF
	})
}

// TrimLine drops the space round a line, and the byte-order mark that PowerShell puts into a pipe.
func TrimLine(line string) string { return strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) }

// BadReply says what is wrong with a line of standard input.
func BadReply(line int, cause error) error {
	return Refuse("standard input:%d: bad reply: %w", line, cause)
}

// Interruptible gives up on a read when ctx ends. A read of standard input
// cannot itself be cancelled, so the reader must not be used again after that.
func Interruptible(ctx context.Context, read func() (string, error)) (string, error) {
	type result struct {
		text string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		text, err := read()
		done <- result{text, err}
	}()
	select {
	case got := <-done:
		return got.text, got.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
