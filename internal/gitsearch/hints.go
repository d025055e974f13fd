package gitsearch

import (
	"bytes"
	"os"
	"slices"
	"strings"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/script"
)

const (
	// longestHint is how many bytes of one text count as a hint. A longer one is taken for a log.
	longestHint = 32 << 10
	// mostHintFiles is how many files a test may name, and still be about each.
	mostHintFiles = 10
)

// Stated returns the user's hints as one text. Of a long one, it keeps what speaks of errors.
func Stated(hints []string) string {
	var kept []string
	for _, hint := range hints {
		if len(hint) > longestHint {
			hint = strings.Join(failure.Excerpt(failure.Run{Output: hint}, nil), "\n")
		}
		kept = append(kept, failure.Plain(hint))
	}
	return strings.TrimSpace(strings.ToValidUTF8(strings.Join(kept, "\n"), " "))
}

// TestText returns what a test says of itself: its arguments and pattern, and the small
// files of text that it names or is given. Carried holds paths from the folder top.
func TestText(test command.Command, top string, carried []string) string {
	texts, files := []string{failure.WithoutFolders(strings.Join(test.Args, " ")), test.FailsWith}, []string{}
	for _, arg := range test.Args {
		files = append(files, script.Path(test.Dir, arg))
	}
	for _, path := range carried {
		texts, files = append(texts, path), append(files, script.Path(top, path))
	}
	var contents []string
	for _, file := range files {
		if text := smallText(file); text != "" && len(contents) < mostHintFiles {
			contents = append(contents, failure.WithoutFolders(text))
		}
	}
	return strings.Join(slices.Concat(texts, contents), "\n")
}

// smallText returns the content of a file, or "" if it is not a small one of text.
func smallText(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > longestHint {
		return ""
	}
	content, _ := os.ReadFile(path) // one that cannot be read is no hint
	if bytes.IndexByte(content, 0) >= 0 {
		return ""
	}
	return string(content)
}
