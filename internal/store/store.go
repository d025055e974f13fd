// Package store keeps track of the user's searches: where their journals are,
// and which of them a command means.
package store

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Folder returns where journals go unless the user says otherwise.
func Folder() (string, error) {
	if folder := os.Getenv("XDG_STATE_HOME"); folder != "" {
		return filepath.Abs(filepath.Join(folder, "sonde"))
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the journal (%w); use --journal FILE", err)
	}
	return filepath.Join(home, ".local", "state", "sonde"), nil
}

// NewJournal returns a path in the state folder that no search has used.
func NewJournal(kind string) (string, error) {
	folder, err := Folder()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("no folder for the journal (%w); use --journal FILE", err)
	}
	name := fmt.Sprintf("%s-%s-%s.jsonl", kind, time.Now().Format("20060102-150405"), strings.ToLower(rand.Text()[:6]))
	return filepath.Join(folder, name), nil
}

// Logs returns the folder beside a journal for the output of its tests.
func Logs(journal string) (string, error) {
	return filepath.Abs(strings.TrimSuffix(journal, ".jsonl") + ".logs")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// within returns a path from a folder that holds it.
func within(folder, path string) (relative string, ok bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, folder != "" && err == nil && filepath.IsLocal(relative)
}

// Moved returns where a path is once a folder that may hold it has moved.
func Moved(path, from, to string) string {
	if relative, ok := within(from, path); ok && filepath.IsAbs(path) {
		return filepath.Join(to, relative)
	}
	return path
}
