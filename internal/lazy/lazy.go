// Package lazy puts off compiling a pattern until it is used. A command needs few
// of the program's patterns, and compiling them all took a fifth of its start.
package lazy

import (
	"os"
	"regexp"
	"strings"
	"sync"
)

// Regexp returns a function that returns the compiled pattern. A test compiles it at once, so that a slip in it shows.
func Regexp(pattern string) func() *regexp.Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if strings.HasSuffix(os.Args[0], ".test") {
		compiled()
	}
	return compiled
}
