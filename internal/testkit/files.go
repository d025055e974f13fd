package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// File saves a text for the length of a test, and returns its path.
func File(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// Refused reports whether a reader refused a file, and fails the test if its
// error does not say which file.
func Refused(t *testing.T, path string, err error) bool {
	t.Helper()
	if err != nil && !strings.HasPrefix(err.Error(), path+":") {
		t.Errorf("the error does not name the file: %v", err)
	}
	return err != nil
}
