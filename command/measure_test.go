//go:build unix

package command

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
)

type measuredFact = inquiry.Fact[cut.Question, cut.Reading]

// measureEach returns the fact and the run of each of some vertices, up to the first error.
func measureEach(t *testing.T, c Command, gauge Gauge, vertices ...string) (facts []measuredFact, runs []Run, err error) {
	gauge.Read = func(run Run) (float64, error) { runs = append(runs, run); return 7, nil }
	pool := NewPool(c, Options{Logs: t.TempDir()}, MeasureVertices(nil, gauge))
	defer pool.Close()
	for id, vertex := range vertices {
		told, err := pool.Answer(t.Context(), []inquiry.Asked[cut.Question]{{ID: id + 1, Question: cut.Question{Vertex: vertex}}})
		if facts = append(facts, told...); err != nil {
			return facts, runs, err
		}
	}
	return facts, runs, nil
}

func TestWarmupsFollowEachSetup(t *testing.T) {
	t.Parallel()
	c := withSetup(t, "echo build >>trace", "echo {} >>trace; sleep 0.02; wc -l <trace")
	facts, runs, err := measureEach(t, c, Gauge{Warmups: 2}, "a", "a", "b")
	if trace := strings.Fields(read(t, c.Dir, "trace")); err != nil || strings.Join(trace, " ") != "build a a a a build b b b" {
		t.Fatalf("ran %v: %v", trace, err)
	}
	for i, lines := range []string{"4", "5", "9"} {
		// A run lies within its test, which leaves out the setup and the warm-ups.
		within := runs[i].Time >= 20*time.Millisecond && runs[i].Time.Seconds() <= facts[i].Seconds+0.001
		if strings.TrimSpace(runs[i].Output) != lines || !within || facts[i].Answer.Value != 7 {
			t.Errorf("%+v, %+v", runs[i], facts[i])
		}
	}
}

func TestThePeakIsTheCommandsOwn(t *testing.T) {
	t.Parallel()
	for _, launcher := range [][]string{nil, {"env"}} {
		c := shell(t, "dd if=/dev/zero of=/dev/null count=1 bs={}; true")
		c.Launcher = launcher
		_, runs, err := measureEach(t, c, Gauge{Memory: true}, "1", "41943040")
		if err != nil || len(runs) != 2 {
			t.Fatalf("through %v: %+v, %v", launcher, runs, err)
		}
		if runs[0].PeakBytes <= 0 || runs[0].PeakBytes > 6<<20 || runs[1].PeakBytes>>20 < 40 || runs[1].PeakBytes>>20 > 46 {
			t.Errorf("through %v: %+v, %v", launcher, runs, err)
		}
	}
}

func TestWhatARunLeavesBehindIsNotTimed(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere the wait for its output counts")
	}
	facts, runs, err := measureEach(t, shell(t, "sleep 600 & true"), Gauge{}, "a")
	if err != nil || runs[0].Time.Seconds() > facts[0].Seconds-grace.Seconds()/2 {
		t.Errorf("%+v, %+v, %v", runs, facts, err)
	}
}

func TestARunThatGoesWrongGivesNoNumber(t *testing.T) {
	t.Parallel()
	for _, memory := range []bool{false, true} {
		for script, reason := range map[string]string{
			"echo 5; exit 1": "the command failed (exit status 1)", "kill -KILL $$": "the command crashed (signal: killed)",
			"exit 125": "the command failed (exit status 125)", "kill -INT $$": "the command crashed (signal: interrupt)",
		} {
			facts, runs, err := measureEach(t, shell(t, script), Gauge{Memory: memory, Warmups: 1}, "a")
			if err != nil || runs != nil || !facts[0].Answer.Skipped || facts[0].Reason != reason {
				t.Errorf("%s: %+v, %v", script, facts, err)
			}
		}
	}
}

func TestAMeasuredRunThatIgnoresItsTimeoutIsKilled(t *testing.T) {
	t.Parallel()
	c := shell(t, "trap '' TERM; sleep 600")
	c.Timeout = 100 * time.Millisecond
	if _, _, err := measureEach(t, c, Gauge{Memory: true}, "a"); !errors.Is(err, ErrNoVerdict) {
		t.Errorf("got %v", err)
	}
}
