//go:build unix

package command

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sonde/sonde/cut"
)

// waiting returns a task that takes a second for each letter of its vertex, and
// counts how many run. If it is cancelled it says bad, as a killed test does.
func waiting(t *testing.T, slots int, running *atomic.Int32) Task[cut.Question, cut.Verdict] {
	taken := make([]atomic.Bool, slots)
	return func(ctx context.Context, job *Job, question cut.Question) (cut.Verdict, error) {
		if taken[job.Slot].Swap(true) {
			t.Errorf("slot %d is given twice", job.Slot)
		}
		running.Add(1)
		defer func() { running.Add(-1); taken[job.Slot].Store(false) }()
		select {
		case <-ctx.Done():
			time.Sleep(time.Millisecond)
			return cut.Bad, nil
		case <-time.After(time.Duration(len(question.Vertex)) * time.Second):
			return cut.Good, nil
		}
	}
}

func TestAPoolRunsWhatIsWantedAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running atomic.Int32
		pool, start := NewPool(Command{}, Options{Jobs: 2}, waiting(t, 2, &running)), time.Now()
		for _, step := range []struct {
			open []string
			want string
			at   time.Duration
		}{
			{[]string{"aaa", "b", "c"}, "b", 1},
			{[]string{"aaa", "cccccc"}, "aaa", 3}, // aaa goes on, and is not started again
			{[]string{"dddd", "e"}, "e", 4},       // cccccc is withdrawn, and its verdict dropped
		} {
			facts, err := pool.Answer(t.Context(), asked(step.open...))
			wanted := asked(step.want)[0]
			want := fact{ID: wanted.ID, Question: wanted.Question, Answer: cut.Good, Seconds: float64(len(step.want))}
			if !slices.Equal(facts, []fact{want}) || time.Since(start)/time.Second != step.at {
				t.Errorf("%v: got %+v, %v after %v", step.open, facts, err, time.Since(start))
			}
		}
		if pool.Close(); running.Load() != 0 {
			t.Error("a task outlives the pool")
		}
	})
}

func TestAnInterruptedPoolGivesNoVerdict(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(Command{}, Options{}, waiting(t, 1, new(atomic.Int32)))
		defer pool.Close()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if facts, err := pool.Answer(ctx, asked("aaa")); facts != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, %v", facts, err)
		}
	})
}

func TestASlowTaskIsReported(t *testing.T) {
	logs := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		var said []string
		options := Options{Logs: logs, Notify: func(line string) { said = append(said, line) }}
		pool := NewPool(Command{}, options, func(context.Context, *Job, cut.Question) (cut.Verdict, error) {
			time.Sleep(45 * time.Second)
			err := os.WriteFile(filepath.Join(logs, "0001-a.log"), []byte("building\nPassword:\n\n"), 0o600)
			time.Sleep(100 * time.Second)
			return "", errors.Join(err, ErrNoVerdict)
		})
		defer pool.Close()
		if _, err := pool.Answer(t.Context(), asked("a")); !errors.Is(err, ErrNoVerdict) {
			t.Errorf("got %v", err)
		}
		if want := []string{
			"1: still running after 30s; it has printed nothing",
			"1: still running after 1m0s; its last line: Password:",
			"1: still running after 2m0s; its last line: Password:",
		}; !slices.Equal(said, want) {
			t.Errorf("said %q", said)
		}
	})
}

func TestLogsGoToATemporaryFolderByDefault(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	pool := NewPool(shell(t, "echo $SONDE_JOB {}"), Options{}, TestVertices(nil, ""))
	defer pool.Close()
	facts, err := pool.Answer(t.Context(), asked("b/../c"))
	if err != nil || !strings.HasPrefix(facts[0].Log, temporary) || read(t, facts[0].Log) != "1 b/../c" {
		t.Errorf("got %+v, %v", facts, err)
	}
}
