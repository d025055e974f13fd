package testkit

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// rapidFlags guards rapid's settings, which are global.
var rapidFlags sync.Mutex

// Check tries a property on some cases, and shrinks one that fails. The cases are the same
// in every run, so that a failure belongs to the change that caused it. To hunt further,
// give -rapid.seed or -rapid.checks.
func Check(t *testing.T, cases int, property func(*rapid.T)) {
	t.Helper()
	rapidFlags.Lock()
	defer rapidFlags.Unlock()
	for name, value := range map[string]int{"rapid.checks": cases, "rapid.seed": 1} {
		given := os.Getenv(strings.ToUpper(strings.ReplaceAll(name, ".", "_"))) != ""
		flag.Visit(func(f *flag.Flag) { given = given || f.Name == name })
		if !given {
			_ = flag.Lookup(name).Value.Set(strconv.Itoa(value)) // it is a number
		}
	}
	rapid.Check(t, property)
}
