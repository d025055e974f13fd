package prompt

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
)

// maxLine is the longest line that may be sent.
const maxLine = 1 << 20

// Lines reads standard input a line at a time, as the lines arrive.
type Lines struct {
	scanner *bufio.Scanner
	number  int
}

// NewLines returns a reader of the lines of in.
func NewLines(in io.Reader) *Lines {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, maxLine)
	return &Lines{scanner: scanner}
}

// Next returns the next line, trimmed, or io.EOF.
func (l *Lines) Next(ctx context.Context) (string, error) {
	return interruptible(ctx, func() (string, error) {
		if l.number++; l.scanner.Scan() {
			return trimLine(l.scanner.Text()), nil
		}
		if err := l.scanner.Err(); err != nil {
			return "", badReply(l.number, err)
		}
		return "", io.EOF
	})
}

// trimLine also drops the byte-order mark that PowerShell puts into a pipe.
func trimLine(line string) string { return strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) }

// badReply says what is wrong with a line.
func badReply(line int, cause error) error {
	return fmt.Errorf("standard input:%d: %w: %w", line, ErrBadReply, cause)
}
