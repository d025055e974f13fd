package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sonde/sonde/internal/textio"
)

// stateFolder returns where journals go unless the user says otherwise.
func stateFolder() (string, error) {
	if folder := os.Getenv("XDG_STATE_HOME"); folder != "" {
		return filepath.Abs(filepath.Join(folder, "sonde"))
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the journal (%w); use --journal FILE", err)
	}
	return filepath.Join(home, ".local", "state", "sonde"), nil
}

// newJournalPath returns a path in the state folder that no search has used.
func newJournalPath(kind kind) (string, error) {
	folder, err := stateFolder()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("no folder for the journal (%w); use --journal FILE", err)
	}
	name := fmt.Sprintf("%s-%s-%s.jsonl", kind, time.Now().Format("20060102-150405"), strings.ToLower(rand.Text()[:6]))
	return filepath.Join(folder, name), nil
}

// latestName is the file in the state folder that holds the latest journal's path.
const latestName = "latest"

// markLatest makes a journal the one that commands use by default.
func markLatest(path string) error {
	folder, err := stateFolder()
	if err != nil {
		return err
	}
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return textio.Replace(filepath.Join(folder, latestName), func(out io.Writer) error {
		_, err := io.WriteString(out, path)
		return err
	})
}

// existingJournal returns path or, if that is empty, the latest journal's.
func existingJournal(path string) (string, error) {
	if path == "" {
		folder, err := stateFolder()
		if err != nil {
			return "", err
		}
		latest, err := os.ReadFile(filepath.Join(folder, latestName))
		if errors.Is(err, fs.ErrNotExist) {
			return "", badInput(errors.New("no search has been started; start one, or name its journal with --journal FILE"))
		}
		if err != nil {
			return "", err
		}
		path = string(latest)
	}
	if _, err := os.Stat(path); err != nil {
		return "", textio.FileError(path, err)
	}
	return path, nil
}

// besideJournal returns the path of something that belongs with a journal,
// such as its folder of logs.
func besideJournal(journal, suffix string) (string, error) {
	return filepath.Abs(strings.TrimSuffix(journal, ".jsonl") + suffix)
}
