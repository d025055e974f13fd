//go:build unix

package command

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
)

func TestMain(m *testing.M) {
	ServeIfLaunched()
	os.Exit(m.Run())
}

type fact = inquiry.Fact[cut.Question, cut.Verdict]

// shell returns a command that runs a script in a folder of its own.
func shell(t *testing.T, script string) Command {
	return Command{Args: []string{"sh", "-c", script}, Dir: t.TempDir()}
}

func newJob(t *testing.T, c Command) *Job {
	return &Job{ID: 1, pool: newShared(c, Options{Logs: t.TempDir()})}
}

// test tests the vertex "v" of a graph whose good end is "end".
func test(ctx context.Context, job *Job) (cut.Verdict, error) {
	return TestVertices(nil, "end")(ctx, job, cut.Question{Vertex: "v"})
}

func asked(vertices ...string) (open []inquiry.Asked[cut.Question]) {
	for _, vertex := range vertices {
		open = append(open, inquiry.Asked[cut.Question]{ID: int(vertex[0]-'a') + 1, Question: cut.Question{Vertex: vertex}})
	}
	return open
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(data))
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

// await reports whether something comes true within a generous time.
func await(happened func() bool) bool {
	for deadline := time.Now().Add(20 * time.Second); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func holdsData(path ...string) bool {
	info, err := os.Stat(filepath.Join(path...))
	return err == nil && info.Size() > 0
}
