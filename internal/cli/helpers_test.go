package cli

import (
	"os"
	"strings"
	"testing"
)

// enterFolder gives a test an empty folder to work in, and no earlier search.
func enterFolder(t *testing.T) (folder string) {
	folder = t.TempDir()
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Chdir(folder)
	return folder
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// sonde runs a command line, and wants some texts in its transcript.
func sonde(t *testing.T, line string, wants ...string) string {
	t.Helper()
	got := transcript(line, nil)
	holds(t, got, wants...)
	return got
}

func holds(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
