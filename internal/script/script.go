// Package script finds the files that a command line runs.
package script

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
)

var (
	interpreter = lazy.Regexp(`^((ba|da|k|z|fi)?sh|python[0-9.]*|perl|ruby|node|php|lua|Rscript|pwsh)(\.exe)?$`)
	// After one of these flags an interpreter runs code or a module, not a file.
	inlineCode = lazy.Regexp(`^(-[a-zA-Z]*[cm]|--eval|-Command)$`)
	wrappers   = []string{"env", "timeout", "nice", "time", "xvfb-run"}
)

// IsInterpreter reports whether a program is one that runs a script named after it.
func IsInterpreter(program string) bool { return interpreter().MatchString(filepath.Base(program)) }

// Path returns the file that an argument means in a folder.
func Path(dir, arg string) string {
	if filepath.IsAbs(arg) {
		return arg
	}
	return filepath.Join(dir, arg)
}

func isFile(dir, arg string) bool {
	info, err := os.Stat(Path(dir, arg))
	return err == nil && info.Mode().IsRegular()
}

// Program returns which argument is the program, or -1 if that is not known. It
// may follow a wrapper, as in "timeout 5 ./test.sh".
func Program(args []string, dir string) int {
	switch {
	case len(args) == 0:
		return -1
	case !slices.Contains(wrappers, args[0]):
		return 0
	}
	return slices.IndexFunc(args, func(arg string) bool { return IsInterpreter(arg) || strings.HasPrefix(arg, ".") && isFile(dir, arg) })
}

// Positions returns which arguments name a file to run, as opposed to one under
// test: the Program if it is given by a path, and an interpreter's file.
func Positions(args []string, dir string) (positions []int) {
	switch program := Program(args, dir); {
	case program < 0:
	case IsInterpreter(args[program]):
		for i := program + 1; i < len(args) && !inlineCode().MatchString(args[i]); i++ {
			if isFile(dir, args[i]) {
				return []int{i}
			}
			if !strings.HasPrefix(args[i], "-") && !strings.HasSuffix(args[i-1], "o") { // "-o pipefail" is one option
				break
			}
		}
	case filepath.Base(args[program]) != args[program] && isFile(dir, args[program]):
		return []int{program}
	}
	return nil
}

// Sum returns a checksum of a command's script, or "" if it has none.
func Sum(args []string, dir string) string {
	for _, at := range Positions(args, dir) {
		if file, err := os.Open(Path(dir, args[at])); err == nil {
			defer file.Close()
			sum := sha256.New()
			if _, err := io.Copy(sum, file); err == nil {
				return fmt.Sprintf("%x", sum.Sum(nil)[:8])
			}
		}
	}
	return ""
}
