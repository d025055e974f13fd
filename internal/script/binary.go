package script

import (
	"io"
	"os"
	"slices"
)

// IsBinary reports whether the file that a command runs is no text, by git's rule: a NUL near its start.
func IsBinary(args []string, dir string) bool {
	return slices.ContainsFunc(Positions(args, dir), func(at int) bool {
		file, err := os.Open(Path(dir, args[at]))
		if err != nil {
			return false
		}
		defer file.Close()
		start, _ := io.ReadAll(io.LimitReader(file, 8000))
		return slices.Contains(start, 0)
	})
}
