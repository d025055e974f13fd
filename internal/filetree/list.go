package filetree

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/fileio"
	"github.com/sonde/sonde/internal/naming"
)

// WriteGob stores lists of files. JSON would mangle names that are not UTF-8.
func WriteGob[T any](path string, value T) error {
	return fileio.Replace(path, func(out io.Writer) error { return gob.NewEncoder(out).Encode(value) })
}

// ReadGob reads what WriteGob stored.
func ReadGob[T any](path string) (value T, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&value)
	}
	return value, err
}

// SomeOf lists a few paths, and counts the rest.
func SomeOf(paths []string) string {
	const most = 3
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	var names []string
	for _, name := range paths[:min(most, len(paths))] {
		names = append(names, naming.Printable(name))
	}
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(paths)-most)
	}
	return strings.Join(names, ", ")
}

// WithinLimit keeps as many items as fit in a number of bytes, the smallest first.
func WithinLimit[T any](all []T, size func(T) int64, limit int64) (kept, over []T) {
	slices.SortStableFunc(all, func(a, b T) int { return cmp.Compare(size(a), size(b)) })
	for _, item := range all {
		if limit -= size(item); limit >= 0 {
			kept = append(kept, item)
		} else {
			over = append(over, item)
		}
	}
	return kept, over
}
