package runner

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	interpreter = regexp.MustCompile(`^((ba|da|k|z|fi)?sh|python[0-9.]*|perl|ruby|node|php|lua|Rscript|pwsh)(\.exe)?$`)
	// After one of these flags an interpreter runs code or a module, not a file.
	inlineCode = regexp.MustCompile(`^(-[a-zA-Z]*[cm]|--eval|-Command)$`)
	wrappers   = []string{"env", "timeout", "nice", "time", "xvfb-run"}
)

func (c Command) path(arg string) string {
	if filepath.IsAbs(arg) {
		return arg
	}
	return filepath.Join(c.Dir, arg)
}

// Scripts returns which arguments name a file to run, as opposed to one under
// test: the program if it is given by a path, and an interpreter's file. Either
// may follow a wrapper, as in "timeout 5 ./test.sh".
func (c Command) Scripts() (positions []int) {
	isFile := func(arg string) bool {
		info, err := os.Stat(c.path(arg))
		return err == nil && info.Mode().IsRegular()
	}
	program := 0
	if slices.Contains(wrappers, c.Args[0]) {
		program = slices.IndexFunc(c.Args, func(arg string) bool {
			return interpreter.MatchString(filepath.Base(arg)) || strings.HasPrefix(arg, ".") && isFile(arg)
		})
	}
	switch {
	case program < 0:
	case interpreter.MatchString(filepath.Base(c.Args[program])):
		for i := program + 1; i < len(c.Args) && !inlineCode.MatchString(c.Args[i]); i++ {
			if isFile(c.Args[i]) {
				return []int{i}
			}
			if !strings.HasPrefix(c.Args[i], "-") && !strings.HasSuffix(c.Args[i-1], "o") { // "-o pipefail" is one option
				break
			}
		}
	case filepath.Base(c.Args[program]) != c.Args[program] && isFile(c.Args[program]):
		return []int{program}
	}
	return nil
}

// Check reports why the command cannot run, if that is known beforehand.
func (c Command) Check() error {
	if len(c.Launcher) > 0 {
		return c.checkProgram(c.Launcher[0])
	}
	// An interpreter without its file exits 2, which would pass for a failure.
	if len(c.Args) > 1 && interpreter.MatchString(filepath.Base(c.Args[0])) &&
		!strings.HasPrefix(c.Args[1], "-") && !strings.Contains(c.Args[1], "{") {
		if _, err := os.Stat(c.path(c.Args[1])); err != nil && filepath.Ext(c.Args[1]) != "" {
			return fmt.Errorf("cannot start %q: there is no file %s", c.Args[0], c.path(c.Args[1]))
		}
	}
	return c.checkProgram(c.Args[0])
}

func (c Command) checkProgram(program string) error {
	if strings.Contains(program, "{") {
		return nil // each vertex has a program of its own
	}
	path, onPath := program, filepath.Base(program) == program
	if !onPath {
		path = c.path(program)
	}
	_, err := exec.LookPath(path)
	if err == nil {
		return nil
	}
	hint := ""
	if _, statErr := os.Stat(c.path(program)); statErr == nil && onPath {
		hint = fmt.Sprintf("; for the file in this folder, write ./%s", program)
	} else if errors.Is(err, os.ErrPermission) {
		hint = "; make it executable with chmod +x"
	} else if strings.Contains(program, " ") {
		hint = "; no shell is involved, so give each argument separately, or use sh -c"
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("cannot start %q: %w%s", program, err, hint)
}
