package textio

import (
	"bufio"
	"crypto/rand"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
)

// Replace writes a file atomically: whoever reads path sees the old content or
// the whole of the new. It keeps an existing file's permissions.
func Replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		// A pipe or a device cannot be replaced, only written to.
		return fill(path, os.O_WRONLY, write)
	}
	draft := filepath.Join(filepath.Dir(path), ".sonde-"+rand.Text())
	defer os.Remove(draft)
	err = fill(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_SYNC, write)
	if err == nil && old != nil {
		err = os.Chmod(draft, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
	}
	return nil
}

func fill(path string, flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<20)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}

// MermaidLabel returns text for between the quotes of a Mermaid label. All that
// could be markup, or white space that would be folded, becomes an entity.
func MermaidLabel(text string) string {
	var label strings.Builder
	for at, r := range text {
		innerSpace := r == ' ' && at > 0 && at < len(text)-1 && text[at-1] != ' '
		if unicode.IsLetter(r) || unicode.IsDigit(r) || innerSpace || strings.ContainsRune("-_.,:=/@", r) {
			label.WriteRune(r)
		} else {
			label.WriteString("#" + strconv.Itoa(int(r)) + ";")
		}
	}
	return label.String()
}

// WriteCSV writes rows so that no spreadsheet takes a cell for a formula.
func WriteCSV(w io.Writer, rows [][]string) error {
	writer := csv.NewWriter(w)
	for _, row := range rows {
		safe := make([]string, len(row))
		for i, cell := range row {
			if safe[i] = cell; isFormula(cell) {
				safe[i] = "'" + cell
			}
		}
		_ = writer.Write(safe) // Error reports it
	}
	writer.Flush()
	return writer.Error()
}

func isFormula(cell string) bool {
	if cell == "" || !strings.Contains("=+-@\t\r", cell[:1]) {
		return false
	}
	_, isNumber := Number(cell)
	return !isNumber
}

// Unguarded undoes what WriteCSV does to a cell.
func Unguarded(cell string) string {
	if rest, marked := strings.CutPrefix(cell, "'"); marked && isFormula(rest) {
		return rest
	}
	return cell
}
