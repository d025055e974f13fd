package testlog

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPathStaysInItsFolder(t *testing.T) {
	got := Path("logs", 7, "../a b/é"+strings.Repeat("x", 99))
	if got != filepath.Join("logs", "0007-.._a_b_"+strings.Repeat("x", 33)+".log") {
		t.Errorf("got %s", got)
	}
}

func TestALongLogKeepsBothEnds(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	path := Path(folder, 1, "v")
	log, err := Create(path)
	if err != nil {
		t.Fatal(err)
	}
	log.room, log.rest.Limit = 5, 4
	for _, part := range []string{"sta", "rt-mid", "dle-of-it", "-end"} {
		if n, err := log.Write([]byte(part)); n != len(part) || err != nil {
			t.Fatal(n, err)
		}
	}
	if End(folder, 1) != "start" || End(folder, 2) != "" {
		t.Errorf("while it runs, its end is %q", End(folder, 1))
	}
	if err := errors.Join(log.Close(), MarkOther(path)); err != nil {
		t.Fatal(err)
	}
	if output, other, err := Read(path); output != "start\n[sonde: 13 bytes left out]\n-end" || !other {
		t.Errorf("got %q, %v, %v", output, other, err)
	}
}

func TestAFailedWriteShowsOnlyAtTheEnd(t *testing.T) {
	log, err := Create(Path(t.TempDir(), 1, "v"))
	if err != nil {
		t.Fatal(err)
	}
	log.file.Close()
	if _, err := log.Write([]byte("x")); err != nil || log.err == nil || log.Close() == nil {
		t.Errorf("Write returned %v, or Close did not fail", err)
	}
}
