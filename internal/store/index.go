package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// indexName is the file in the state folder with a line for each Entry. It is
// only appended to, so searches that start together need no lock.
const indexName = "searches.index"

// Entry says that a search was started or resumed, and where.
type Entry struct {
	Journal string    `json:"journal"`
	Used    time.Time `json:"used"`
	// Folder is where the user was, if that is known, and Checkout the top of
	// the git checkout around it, if any.
	Folder   string `json:"folder,omitempty"`
	Checkout string `json:"checkout,omitempty"`
	History
}

// History is the repository of a search of commits. It is zero for any other search.
type History struct {
	Repository string `json:"repository,omitempty"`
	// Commit is one that the search is about. After a move, the repository
	// is known by that and by Identity, if the search has one.
	Commit   string `json:"commit,omitempty"`
	Identity string `json:"identity,omitempty"`
}

// Note makes a journal the latest that belongs where the user is.
func Note(journal string, history History) error {
	journal, err := filepath.Abs(journal)
	if err != nil {
		return err
	}
	folder := workingFolder()
	return add(Entry{journal, time.Now(), folder, checkoutAround(folder), history})
}

func add(entries ...Entry) error {
	folder, err := Folder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	lines := bytes.NewBufferString("\n") // which ends a line that a crash cut short
	for _, entry := range entries {
		if err := json.NewEncoder(lines).Encode(entry); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(filepath.Join(folder, indexName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(lines.Bytes())
	return errors.Join(err, file.Close())
}

// Describe returns what a journal itself says of where it belongs.
type Describe func(journal string) (folder string, history History)

// entries returns the index, latest first. It first takes in the journals that
// a release without an index has left.
func entries(describe Describe) ([]Entry, error) {
	folder, err := Folder()
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(filepath.Join(folder, indexName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var all []Entry
	for line := range bytes.Lines(data) {
		var entry Entry
		if json.Unmarshal(line, &entry) == nil {
			all = append(all, entry)
		}
	}
	if found := unlisted(folder, all, describe); len(found) > 0 {
		_ = add(found...) // this only saves reading them again
		all = append(all, found...)
	}
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b Entry) int { return b.Used.Compare(a.Used) })
	// A path may since have been given to another search's journal.
	latest := map[string]History{}
	return slices.DeleteFunc(all, func(entry Entry) bool {
		if _, seen := latest[entry.Journal]; !seen {
			latest[entry.Journal] = entry.History
		}
		return latest[entry.Journal] != entry.History
	}), nil
}

// unlisted returns entries for the journals in the state folder, and for the one
// that its file "latest" names, where the index has none.
func unlisted(folder string, listed []Entry, describe Describe) (found []Entry) {
	known := map[string]bool{}
	for _, entry := range listed {
		known[entry.Journal] = true
	}
	take := func(journal, datedBy string) {
		if known[journal] {
			return
		}
		if info, err := os.Stat(datedBy); err == nil && info.Size() > 0 && exists(journal) {
			place, history := describe(journal)
			known[journal], found = true, append(found, Entry{journal, info.ModTime(), place, checkoutAround(place), history})
		}
	}
	pointer := filepath.Join(folder, "latest")
	latest, _ := os.ReadFile(pointer)
	take(string(latest), pointer)
	names, _ := fs.Glob(os.DirFS(folder), "*.jsonl") // the pattern is well formed
	for _, name := range names {
		take(filepath.Join(folder, name), filepath.Join(folder, name))
	}
	if len(found) > 0 && found[0].Journal == string(latest) {
		// An answer to an older search changed that journal's time, and did not make it the latest.
		found[0].Used = slices.MaxFunc(found, func(a, b Entry) int { return a.Used.Compare(b.Used) }).Used.Add(time.Nanosecond)
	}
	return found
}
