package runner

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
)

// ScriptSum returns a checksum of the command's script, or "" if it has none.
func (c Command) ScriptSum() string {
	for _, at := range c.Scripts() {
		if file, err := os.Open(c.path(c.Args[at])); err == nil {
			defer file.Close()
			sum := sha256.New()
			if _, err := io.Copy(sum, file); err == nil {
				return fmt.Sprintf("%x", sum.Sum(nil)[:8])
			}
		}
	}
	return ""
}
