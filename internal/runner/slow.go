package runner

import (
	"context"
	"fmt"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/failure"
)

// Watched returns a task that says, after some time and then at twice and four
// times that, that it still runs and what it last printed. A test that waits for
// a password in a window, or for a lock, would otherwise look like a long build.
func Watched[Q inquiry.Question, A any](task Task[Q, A], logs string, after time.Duration, say func(string)) Task[Q, A] {
	return func(ctx context.Context, slot int, asked inquiry.Asked[Q]) (A, string, error) {
		ended, quiet := make(chan struct{}), make(chan struct{})
		defer func() { close(ended); <-quiet }()
		go func() {
			defer close(quiet)
			for start, due := time.Now(), after; ; due *= 2 {
				select {
				case <-ended:
					return
				case <-time.After(due - time.Since(start)):
					say(fmt.Sprintf("%d: still running after %v; %s", asked.ID, due, lastWords(logs, asked.ID)))
				}
			}
		}()
		return task(ctx, slot, asked)
	}
}

func lastWords(logs string, id int) string {
	if lines := failure.Lines(endOfLog(logs, id)); len(lines) > 0 {
		return "its last line: " + lines[len(lines)-1]
	}
	return "it has printed nothing"
}
